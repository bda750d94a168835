"""The kinds of place for cards: a deck, and its piles, hands and rows."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any, Literal

import attrs

from kingdoms.core.action import tidy
from kingdoms.core.chance import Chance
from kingdoms.core.declaring.hidden import WHOLE
from kingdoms.core.declaring.key import H
from kingdoms.core.messages.phrases import spelt
from kingdoms.core.support.words import quote
from kingdoms.pieces import choosing, keeping, moving
from kingdoms.pieces.box import ASIDE, EVERYONE, Box, Zone
from kingdoms.pieces.declaring import under
from kingdoms.pieces.guessing import guessed
from kingdoms.pieces.place import C, Place
from kingdoms.pieces.sight import sight_of, whole_sight
from kingdoms.pieces.spread import Spread

if TYPE_CHECKING:
    from kingdoms.core.protocol import AnyRuleset
    from kingdoms.core.setup import Setup
    from kingdoms.core.view import View

Face = Literal["down", "up", "top"]

MOST_CARDS = 2_000
LONGEST_CARD = 90  # characters, so that two fit in an action's notation

_sight_of = lru_cache(maxsize=64)(sight_of)  # most moves leave a deck alone


@attrs.frozen(init=False, eq=False, repr=False)
class Deck(Place[C]):
    """Some cards or tiles, and the pile in which they all start: `DECK = Deck("deck", CARDS)`.

    The set-up shuffles it, unless it lies face up. `setup={"deck": [...]}` gives its order, by
    notation from the top down.

    Args:
        name: Unique to the variant. Its last word is what players call it.
        cards: Strings, numbers, enums or frozen values, with copies listed again, or a function of
            `self` that lists them. `str(card)` is a card's notation.
        face: `down`, `up`, or `top` if only the top card shows.
        noun: What players call one of them, such as `tile`.
        label: What players call the pile, if not that word.
        lasts: Whether each game of a match finds the cards where the last one left them, in all
            their places, with what the seats knew.
    """

    cards: Any = attrs.field(default=(), kw_only=True)
    noun: str = attrs.field(default="", kw_only=True)

    def __init__(
        self,
        name: str,
        cards: Iterable[C] | Callable[[Any], Iterable[C]],
        *,
        face: Face = "down",
        noun: str = "card",
        label: str = "",
        lasts: bool = False,
    ) -> None:
        listed = _in_order(cards) if isinstance(cards, Iterable) else cards
        self._declare(name, self, face, label, cards=listed, noun=noun, lasts=lasts)
        if not (isinstance(listed, tuple) or callable(listed)):
            raise self.fault(f"needs its cards listed, not {quote(cards)}")

    def box(self, rules: AnyRuleset) -> Box:
        return _box(self.name, rules)

    def every_value(self, rules: AnyRuleset) -> Iterable[C]:
        return self.box(rules).numbers

    def laid_out(self, rules: AnyRuleset, setup: Setup, state: H) -> H:
        box = self.box(rules)
        order: Iterable[int] = range(len(box.cards))
        if self.face != "up":
            order = box.numbered(setup.shuffled(self.name, box.notations))
        spread = Spread.unopened(box, [*order][::-1], self._chance(setup))
        if self.face == "up":
            spread = spread.seen(0, spread.piles[0], EVERYONE)
        return state.put(self.store, moving.settled(spread))

    def kept(self, state: Any) -> Any:
        return keeping.written(self._find(state)[0])

    def restored(self, rules: AnyRuleset, setup: Setup, data: Any, state: H) -> H:
        return state.put(self.store, keeping.read(data, self.box(rules), self._chance(setup)))

    def _chance(self, setup: Setup) -> Chance:
        return setup.chance(f"{self.name}-shuffles")

    def in_view(self, view: Any, state: Any) -> Any:
        spread, _ = self._find(state)
        is_open = view.outcome is not None or view.get(WHOLE) is not None
        return view.put(
            self.store, whole_sight(spread) if is_open else _sight_of(spread, view.seat)
        )

    def in_sample(self, view: View, state: H, rng: Random) -> H:
        return state.put(self.store, guessed(view.get(self.store), view.seat, rng))

    def hides_any(self, view: View) -> bool:
        return any(view.get(self.store).may)

    def facts(self, state: Any) -> dict[str, bool]:
        spread: Spread = self._find(state)[0]
        return {
            f"each {self.noun} of {self.name} is in one place": spread.is_complete(),
            f"what the seats know of {self.name} is true": spread.is_true(),
        }


def _in_order(cards: Iterable[C]) -> tuple[C, ...]:
    """A set's order differs from run to run, and a seed's deal must not."""
    return tuple(sorted(cards, key=spelt) if isinstance(cards, set | frozenset) else cards)


@lru_cache(maxsize=64)
def _box(name: str, rules: AnyRuleset) -> Box:
    pieces = rules.makeup.pieces
    places = [each for each in pieces if isinstance(each, Place) and each.deck.name == name]
    deck = next(each for each in places if isinstance(each, Deck))
    copies: dict[Any, list[Any]] = {}
    written: dict[str, Any] = {}
    for card in _in_order(under(rules, deck.cards)):
        if card is None or not card.__hash__:
            raise deck.fault(f"cannot hold {quote(card)}: use strings, numbers or frozen values")
        is_passing = isinstance(card, frozenset) or str(card) == object.__repr__(card)
        if is_passing or len(spelt(card)) > LONGEST_CARD:  # a record could not be read back
            raise deck.fault(
                f"needs each {deck.noun}'s notation: give {type(card).__name__} a short __str__"
            )
        if (other := written.setdefault(tidy(spelt(card)), card)) != card:
            raise deck.fault(f"has two cards that are written alike: {quote(other)}, {quote(card)}")
        copies.setdefault(card, []).append(card)
        if spelt(first := copies[card][0]) != spelt(card):
            raise deck.fault(
                f"has {spelt(first)} and {spelt(card)}, which are equal. Tuples of two classes "
                "can be, so make them with @attrs.frozen"
            )
    cards = [card for each in copies.values() for card in each]
    if len(cards) > MOST_CARDS:
        raise deck.fault(f"has {len(cards):,} cards, and {MOST_CARDS:,} is the most")
    others = [zone for each in places if each is not deck for zone in each.zones(rules)]
    return Box(cards, [*deck.zones(rules), *others, ASIDE], rules.players, deck.noun)


@attrs.frozen(init=False, eq=False, repr=False)
class Pile(Place[C]):
    """A further place for a deck's cards, which starts empty: `Pile("trick", DECK, face="up")`.

    Args:
        name: Unique to the variant. Its last word is what players call it.
        deck: Whose cards it holds.
        face: `down`, `up`, or `top` if only the top card shows.
        per_seat: Whether each seat has one of its own, which is `PILE[seat]`.
        label: What players call it, if not that word.
    """

    def __init__(
        self,
        name: str,
        deck: Deck[C],
        *,
        face: Face = "down",
        per_seat: bool = False,
        label: str = "",
    ) -> None:
        self._declare(name, deck, face, label, per_seat=per_seat)


@attrs.frozen(init=False, eq=False, repr=False)
class Hands(Place[C]):
    """Cards that only their own seat sees, in no order: `HAND = Hands("hand", DECK)`.

    Args:
        name: Unique to the variant. Its last word is what players call one.
        deck: Whose cards they hold.
        label: What players call one, if not that word.
    """

    def __init__(self, name: str, deck: Deck[C], *, label: str = "") -> None:
        self._declare(name, deck, "down", label, per_seat=True)

    def play(
        self,
        state: H,
        cards: C | Iterable[C],
        to: Place[C],
        *,
        show: bool = False,
        under: bool = False,
    ) -> H:
        """Put cards of this hand on a pile or into another hand. Whoever sees there sees them.

        Args:
            state: The position.
            cards: Which.
            to: Where they go.
            show: Whether everyone sees them on the way.
            under: Whether they go to the bottom of that pile.
        """
        if cards is None:
            raise self.fault("plays the cards that you name, and cannot play None")
        return self._hand_over(state, "play", cards, to, show, under)

    def absence(self, value: C) -> str:
        if not self.per_seat:
            return super().absence(value)
        where = "" if self.label == "hand" else f" in your {self._spoken}"
        return f"You have no {spelt(value)}{where}."

    def candidates(self, state: Any, seat: int) -> tuple[C, ...]:
        return self.missing(state) if seat == self.seat else super().candidates(state, seat)

    def zones(self, rules: AnyRuleset) -> list[Zone]:
        zones = enumerate(super().zones(rules))
        return [zone.replace(seers=1 << seat, is_hand=True) for seat, zone in zones]


@attrs.frozen(init=False, eq=False, repr=False)
class Row(Place[C]):
    """Face-up cards that the deck keeps topped up: `MARKET = Row("market", DECK, 4)`.

    It is filled at the start. When a card is taken the others slide down, and a new one comes last.
    One that the deck has left short is filled again at the next shuffle.

    Args:
        name: Unique to the variant. Its last word is what players call it.
        deck: Where its cards come from, as long as there are any.
        size: How many it has, or a function of `self` that gives that.
        label: What players call it, if not that word.
    """

    size: Any = attrs.field(default=0, kw_only=True)

    def __init__(
        self, name: str, deck: Deck[C], size: int | Callable[[Any], int], *, label: str = ""
    ) -> None:
        self._declare(name, deck, "up", label, size=size)

    def zones(self, rules: AnyRuleset) -> list[Zone]:
        size = choosing.count(self.name, under(rules, self.size))
        return [zone.replace(size=size) for zone in super().zones(rules)]
