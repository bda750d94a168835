"""The Court's resources and tiles, and where they lie in a kingdom."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kingdoms.games.kingdomino import Bonus, Kingdom, Position, Square, Terrain, Token

RESOURCES = {
    Terrain.WHEAT: Token("wheat"),
    Terrain.FOREST: Token("wood"),
    Terrain.LAKE: Token("fish"),
    Terrain.GRASS: Token("sheep"),
}
KINDS = [token.name for token in RESOURCES.values()]
WARRIORS = ["captain", "light-archer", "heavy-archer", "axe-warrior", "sword-warrior"]
CHARACTERS = ["farmer", "lumberjack", "fisherman", "shepherdess", "merchant", "king", "queen"]


class _Tile(NamedTuple):
    """A building, which has a terrain, or else a character."""

    token: Token
    copies: int = 1
    terrain: Terrain | None = None
    points: int = 0
    for_neighbour: Callable[[Square], int] = lambda square: 0


def _character(
    name: str, emblem: str, points: int, each: int = 0, what: str = "", kinds: Iterable[str] = ()
) -> _Tile:
    """It gains `each` for every `what` around it: a crown, or a token of that name or `kinds`."""
    names = {what, *kinds}

    @lru_cache(maxsize=256)
    def for_neighbour(square: Square) -> int:
        tokens = sum([token.name in names for token in square.tokens])
        return each * (square.crowns if what == "crown" else tokens)

    facts = ["warrior"] if name in WARRIORS else []
    if points:
        facts.append(f"worth {points}")
    if each:
        facts.append(f"+{each} a {what} around it")
    return _Tile(Token(name, emblem, text=", ".join(facts)), 1, None, points, for_neighbour)


def _building(terrain: Terrain, crowns: int, copies: int = 1) -> _Tile:
    name = f"{terrain}-building-{crowns}" if crowns > 1 else f"{terrain}-building"
    text = f"{crowns} crowns on {terrain}" if crowns > 1 else f"1 crown on {terrain}"
    return _Tile(
        Token(name, "house" + " crown" * crowns, terrain.colour, crowns, text), copies, terrain
    )


TILES = {
    tile.token.name: tile
    for tile in [
        _character("farmer", "person wheat", 3, 3, "wheat"),
        _character("lumberjack", "person wood", 3, 3, "wood"),
        _character("fisherman", "person fish", 3, 3, "fish"),
        _character("shepherdess", "person sheep", 3, 3, "sheep"),
        _character("merchant", "person coin", 2, 2, "resource", KINDS),
        _character("king", "king", 0, 1, "crown"),
        _character("queen", "queen", 2, 2, "character", CHARACTERS + WARRIORS),
        _character("captain", "person flag shield", 1, 3, "warrior", WARRIORS),
        _character("light-archer", "person bow", 4),
        _character("heavy-archer", "person bow shield", 4),
        _character("axe-warrior", "person axe shield", 3),
        _character("sword-warrior", "person sword shield", 3),
        *(_building(t, 1, copies=3) for t in (Terrain.WHEAT, Terrain.FOREST, Terrain.LAKE)),
        *(_building(t, crowns) for t in (Terrain.GRASS, Terrain.SWAMP) for crowns in (1, 2)),
    ]
}


def resources_of(kingdom: Kingdom) -> dict[Position, Token]:
    """The resource on each square that has one."""
    held = kingdom.tokens.items()
    return {at: token for at, tokens in held for token in tokens if token.name in KINDS}


@lru_cache(maxsize=256)
def tiles_of(kingdom: Kingdom) -> Sequence[tuple[Position, str]]:
    """Each tile's square and name."""
    held = kingdom.tokens.items()
    return [(at, token.name) for at, tokens in held for token in tokens if token.name in TILES]


@lru_cache(maxsize=256)
def characters(kingdom: Kingdom) -> Sequence[Bonus]:
    """What each character scores."""
    found = []
    for at, name in tiles_of(kingdom):
        if (tile := TILES[name]).terrain is None:
            around = kingdom.neighbours(at, diagonals=True).values()
            found.append(Bonus(name, tile.points + sum(map(tile.for_neighbour, around))))
    return found


def stocked(square: Square) -> Square:
    """The square as it is dealt."""
    has_resource = square.terrain in RESOURCES and not square.crowns
    return square.put(RESOURCES[square.terrain]) if has_resource else square


def misplaced(kingdoms: Sequence[Kingdom]) -> Iterator[str]:
    """Whatever lies where no game could have put it."""
    for kingdom in kingdoms:
        squares, tiles = kingdom.squares, tiles_of(kingdom)
        for at, name in [*tiles, *((at, t.name) for at, t in resources_of(kingdom).items())]:
            square = squares[at]
            own = TILES[name].terrain if name in TILES else [*RESOURCES][KINDS.index(name)]
            if own not in (None, square.terrain):
                yield f"{square}: {name} goes only on {own}"
            if square.printed.crowns:
                yield f"{square}: {name} goes only where no crown is printed"
            if sum([token.name in (*TILES, *KINDS) for token in square.tokens]) > 1:
                yield f"{square}: a square holds one tile or one resource"
    built = Counter(name for kingdom in kingdoms for _, name in tiles_of(kingdom))
    for name, count in built.items():
        if count > TILES[name].copies:
            yield f"{count} of {name}: the box has {TILES[name].copies}"
