"""The expansion in which resources buy buildings and characters."""

from collections import Counter
from collections.abc import Iterator
from random import Random

import attrs

import kingdoms
from kingdoms import Chance, Key, Mark, Question, RulesetError, action, among, need, option
from kingdoms.games.kingdomino import (
    Bonus,
    Kingdom,
    Kingdomino,
    Pieces,
    Position,
    State,
    Terrain,
    View,
)
from kingdoms.games.kingdomino.variants._court_tiles import (
    KINDS,
    RESOURCES,
    TILES,
    characters,
    misplaced,
    resources_of,
    stocked,
    tiles_of,
)

FOR_SALE = Key[tuple[str, ...]]("the-court.for-sale", (), public=True, among=TILES)
"""The names of the tiles that lie face up."""

_BOUGHT = Key[str | None]("the-court.bought", None, public=True, among=TILES)
_PAID = Key[frozenset[str]]("the-court.paid", frozenset(), public=True, among=KINDS, label="Paid")
_PILE = Key[tuple[str, ...]]("the-court.pile", ())
_CHANCE = Key[Chance | None]("the-court.chance", None)

BUY = Question("the-court.buy", "buy a tile, or decline", optional=True)
BUILD = Question("the-court.build", "choose a square for the {tile}", tile=TILES, owed=range(1, 5))
PAY = Question("the-court.pay", "pay with a resource ({owed} to go)", owed=range(1, 5))


@attrs.frozen
class TurnedUp(kingdoms.Event):
    """These `tiles` were put up for sale."""

    tiles: tuple[str, ...]

    def __str__(self) -> str:
        return f"Now for sale: {', '.join(self.tiles)}."


def _pile(table: State | View) -> list[str]:
    """The tiles that are not for sale, in hand or in a kingdom, which everyone can work out."""
    left = Counter({name: tile.copies for name, tile in TILES.items()})
    left.subtract([*table.get(FOR_SALE), table.get(_BOUGHT) or ""])
    left.subtract(name for kingdom in table.kingdoms for _, name in tiles_of(kingdom))
    return [*left.elements()]


def _sites(state: State, seat: int) -> dict[Position, Terrain]:
    kingdom = state.kingdoms[seat]
    taken = dict(tiles_of(kingdom))
    return {
        at: square.terrain
        for at, square in kingdom.squares.items()
        if not (square.crowns or at in taken or square.printed.crowns)
    }


def _kinds(state: State, seat: int) -> int:
    return len({token.name for token in resources_of(state.kingdoms[seat]).values()})


AFFORDABLE = need(
    "tile-price",
    "That takes {price} different resources, and you have {kinds}.",
    lambda price, kinds: kinds >= price,
)
PLACEABLE = need(
    "room-for-tile",
    "You have no square for the {tile}.",
    lambda tile, sites: any(TILES[tile].terrain in (None, each) for each in sites.values()),
)


@kingdoms.symmetric()
@kingdoms.variant("the-court")
class TheCourt(Kingdomino):
    """Resources on your land buy buildings, which add crowns, and characters, who score."""

    tiles_for_sale: int = option(3, "How many tiles lie face up", between=(0, 25))
    tile_price: int = option(2, "The different resources for a face-up tile", between=(1, 4))
    pile_price: int = option(4, "The different resources for a tile of the pile", between=(1, 4))
    court_pieces = Pieces(*RESOURCES.values(), *(tile.token for tile in TILES.values()))

    def validate(self) -> None:
        super().validate()
        if not any(stocked(half) != half for domino in self.dominoes() for half in domino[1:]):
            raise RulesetError(
                f"No domino of {self} gives a resource: the-court needs Kingdomino's own wheat, "
                "forest, lake or grass."
            )

    def lay_out(self, setup: kingdoms.Setup) -> State:
        state = super().lay_out(setup)
        for fault in misplaced(state.kingdoms):
            raise RulesetError(f"No kingdom can have {fault}.")
        state = state.put(_PILE, tuple(setup.shuffled("tiles", _pile(state))))
        return state.put(_CHANCE, setup.chance("tile-shuffles"))

    def deal(self, state: State) -> State:
        state = super().deal(state)
        column = []
        for slot in state.upcoming:
            _, a, b = slot.domino
            column.append(slot._replace(domino=slot.domino._replace(a=stocked(a), b=stocked(b))))
        for_sale, pile = state.get(FOR_SALE), state.get(_PILE)
        if column and (turned := pile[: self.tiles_for_sale - len(for_sale)]):
            self.tell(TurnedUp(turned))
            state = state.put(FOR_SALE, for_sale + turned).put(_PILE, pile[len(turned) :])
        return state.replace(upcoming=tuple(column))

    def end_turn(self, state: State, seat: int) -> State:
        return super().end_turn(BUY.ask(state, seat), seat)

    @action(
        "Seat {seat} buys the {tile}.",
        AFFORDABLE,
        need(
            "tile-for-sale",
            "No {tile} is face up.",
            lambda state, tile: tile in state.get(FOR_SALE),
        ),
        PLACEABLE,
        tile=TILES,
        price=lambda self: self.tile_price,
        kinds=_kinds,
        sites=_sites,
        answers=BUY,
        event="bought",
    )
    def buy(self, state: State, seat: int, tile: str, *, price: int) -> State:
        state = state.put(FOR_SALE, _without(state.get(FOR_SALE), tile))
        return BUILD.ask(state.put(_BOUGHT, tile), seat, tile=tile, owed=price)

    @action(
        "Seat {seat} fetches the {tile} from the pile.",
        AFFORDABLE,
        need(
            "tile-in-pile", "The pile has no {tile}.", lambda state, tile: tile in state.get(_PILE)
        ),
        PLACEABLE,
        tile=TILES,
        price=lambda self: self.pile_price,
        kinds=_kinds,
        sites=_sites,
        answers=BUY,
        event="fetched",
    )
    def fetch(self, state: State, seat: int, tile: str, *, price: int) -> State:
        chance = state.get(_CHANCE)
        assert chance
        pile, chance = chance.shuffle(_without(state.get(_PILE), tile))
        state = state.put(_PILE, pile).put(_CHANCE, chance)
        return BUILD.ask(state.put(_BOUGHT, tile), seat, tile=tile, owed=price)

    @action(
        "Seat {seat} puts the {tile} on {square}.",
        among(
            "tile-site",
            "{square} is no square of yours without a crown or a tile.",
            square=lambda sites: sites,
        ),
        need(
            "building-terrain",
            lambda tile: f"The {tile} goes only on {TILES[tile].terrain}.",
            lambda tile, square, sites: TILES[tile].terrain in (None, sites[square]),
        ),
        square=lambda self: Kingdom(size=self.size).reach,
        sites=_sites,
        answers=BUILD,
        event="built",
        label="Put it on {square}",
    )
    def put(self, state: State, seat: int, tile: str, owed: int, square: Position) -> State:
        kingdom = state.kingdoms[seat].put(square, TILES[tile].token)
        state = state.with_kingdom(seat, kingdom).put(_BOUGHT, None).put(_PAID, frozenset())
        # A resource on the square pays first, so the tile's place never depends on the payment.
        if square in resources_of(kingdom):
            return _spend(state, seat, square, owed)
        return PAY.ask(state, seat, owed=owed)

    @action(
        "Seat {seat} pays with the {kind} at {square}.",
        among("pay-a-resource", "You have no resource at {square}.", square=lambda held: held),
        need(
            "different-resources",
            "You have paid with {kind} already.",
            lambda state, kind: kind not in state.get(_PAID),
        ),
        square=lambda self: Kingdom(size=self.size).reach,
        held=lambda state, seat: resources_of(state.kingdoms[seat]),
        kind=lambda held, square: held[square].name,
        answers=PAY,
        event="paid",
        label="Pay from {square}",
    )
    def pay(self, state: State, seat: int, owed: int, square: Position) -> State:
        return _spend(state, seat, square, owed)

    def bonuses(self, state: State, seat: int) -> Iterator[Bonus]:
        yield from characters(state.kingdoms[seat])

    def redeal(self, view: View, rng: Random) -> State:
        pile, chance = Chance.fresh(rng).shuffle(_pile(view))
        return super().redeal(view, rng).put(_PILE, pile).put(_CHANCE, chance)

    def marks_to_draw(self, view: View) -> Iterator[Mark]:
        rows = {f"For sale, at {self.tile_price} different resources": view.get(FOR_SALE)}
        if any(isinstance(each, TheCourt.fetch.action) for each in view.legal_actions):
            rows[f"In the pile, at {self.pile_price}"] = tuple(dict.fromkeys(_pile(view)))
        if bought := view.get(_BOUGHT):
            rows["Bought"] = (bought,)
        for row, names in rows.items():
            for token in (TILES[name].token for name in names):
                yield Mark(
                    token.name, row=row, text=token.text, emblem=token.emblem, colour=token.colour
                )

    def invariants(self, state: State) -> dict[str, bool]:
        return {
            "tiles and resources lie where they may": not any(misplaced(state.kingdoms)),
            "no tile is lost": sorted(state.get(_PILE)) == sorted(_pile(state)),
        }


def _without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return names[: names.index(name)] + names[names.index(name) + 1 :]


def _spend(state: State, seat: int, square: Position, owed: int) -> State:
    token = resources_of(state.kingdoms[seat])[square]
    state = state.with_kingdom(seat, state.kingdoms[seat].take(square, token))
    if owed == 1:
        return state.put(_PAID, frozenset())
    return PAY.ask(state.put(_PAID, state.get(_PAID) | {token.name}), seat, owed=owed - 1)
