"""The quests of Age of Giants, which can be played without its giants."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

import kingdoms
from kingdoms.games.kingdomino import Bonus, Kingdomino, Pieces, State, Terrain, View
from kingdoms.games.kingdomino.variants.centre_castle import CentreCastle
from kingdoms.games.kingdomino.variants.no_discard import NoDiscard

QUESTS = kingdoms.Key[tuple[str, ...]]("quests.cards", (), public=True)
"""The names of the quests that lie face up."""

POINTS = (0, 1000)
BLEAK = {Terrain.WHEAT, Terrain.FOREST, Terrain.LAKE, Terrain.GRASS}
EMBLEMS = dict(zip(Terrain, ["wheat", "tree", "drop", "leaf", "reeds", "mountain"], strict=True))
VARIANTS = {"harmony": NoDiscard, "middle-kingdom": CentreCastle}
OTHER_NAMES = {
    "no-discard": "harmony",
    "centre-castle": "middle-kingdom",
    "center-castle": "middle-kingdom",
    "delusions-of-grandeur": "folie-des-grandeurs",
}
LITTLE_WORDS = {"the", "la", "of", "des"}


class Quest(NamedTuple):
    """A way to earn points.

    Attributes:
        points: What it pays each time that it is met.
        text: What its card says.
        emblem: What its card shows, as for a `Mark`.
        times: How many times a seat meets it, given the state and the seat.
    """

    points: int
    text: str
    emblem: str
    times: Callable[[State, int], int]


@kingdoms.symmetric()
@kingdoms.variant("quests")
class Quests(Kingdomino):
    """Two quests lie face up, and everyone scores for them."""

    quest_count: int = kingdoms.option(2, "How many quests are drawn", between=(0, 17))
    quest_names: str = kingdoms.option("", "The quests to play in place of those, parted by commas")
    local_business_points: int = kingdoms.option(5, "For each square", between=POINTS)
    four_corners_points: int = kingdoms.option(5, "For each corner", between=POINTS)
    harmony_points: int = kingdoms.option(5, "For no discard", between=POINTS)
    middle_kingdom_points: int = kingdoms.option(10, "For a castle in the middle", between=POINTS)
    lost_corner_points: int = kingdoms.option(20, "For a castle in a corner", between=POINTS)
    folie_points: int = kingdoms.option(10, "For each line of three", between=POINTS)
    bleak_king_points: int = kingdoms.option(10, "For each bleak area", between=POINTS)
    bleak_king_squares: int = kingdoms.option(5, "The least size of such an area", between=(1, 80))

    def quest_deck(self) -> dict[str, Quest]:
        """Every quest by name. Called once for a ruleset; override it to add your own."""
        deck, terrains, castle = {}, Pieces.of(self).terrains, Pieces.of(self).castle
        for terrain in terrains:
            emblem = EMBLEMS.get(terrain, terrain.letter)
            deck[f"local-business-{terrain}"] = Quest(
                self.local_business_points,
                f"Each {terrain} around the {castle}",
                f"castle {emblem}",
                partial(_around_the_castle, terrain),
            )
            deck[f"four-corners-{terrain}"] = Quest(
                self.four_corners_points,
                f"Each {terrain} in a corner",
                f"corners {emblem}",
                partial(_in_corners, terrain),
            )
        harmony = self.no_discard_points if isinstance(self, NoDiscard) else self.harmony_points
        deck["harmony"] = Quest(harmony, "No discard", "heart", _never_discarded)
        if self.size % 2:
            points = self.middle_kingdom_points
            if isinstance(self, CentreCastle):
                points = self.centre_castle_points
            deck["middle-kingdom"] = Quest(points, "Castle in the middle", "castle", _centred)
        deck["lost-corner"] = Quest(
            self.lost_corner_points, "Castle in a corner", "corners castle", _cornered
        )
        deck["folie-des-grandeurs"] = Quest(
            self.folie_points, "Each line of three crowned squares", "line", _lines
        )
        if BLEAK.intersection(terrains):
            deck["bleak-king"] = Quest(
                self.bleak_king_points,
                f"Each crownless wheat, forest, lake or grass of {self.bleak_king_squares}+",
                "crown cross",
                partial(_bleak_areas, self.bleak_king_squares),
            )
        return deck

    def validate(self) -> None:
        super().validate()
        names = _chosen(self, self.quest_names.split(",") if self.quest_names else [])
        # In one spelling, so that rules with the same quests are equal.
        object.__setattr__(self, "quest_names", ",".join(names))
        if self.quest_count > len(_deck(self)):
            raise kingdoms.RulesetError(f"{self} has only {len(_deck(self))} quests to draw.")

    def lay_out(self, setup: kingdoms.Setup) -> State:
        if self.quest_names:
            names = setup.get("quests", self.quest_names.split(","))
        else:
            count = self.quest_count
            names = setup.draw("quests", lambda rng: kingdoms.shuffled(_deck(self), rng)[:count])
        names[:] = chosen = _chosen(self, names)  # the set-up keeps that spelling too
        return super().lay_out(setup).put(QUESTS, chosen)

    def bonuses(self, state: State, seat: int) -> Iterator[Bonus]:
        yield from super().bonuses(state, seat)
        deck = _deck(self)
        for name in state.get(QUESTS):
            # A quest that is also stacked as a variant is paid by that variant alone.
            if not isinstance(self, VARIANTS.get(name, ())):
                yield Bonus(name, deck[name].points * deck[name].times(state, seat))

    def marks_to_draw(self, view: View) -> Iterator[kingdoms.Mark]:
        yield from super().marks_to_draw(view)
        for name in view.get(QUESTS):
            points, text, emblem, _ = _deck(self)[name]
            title = name.replace("-", " ").capitalize()
            yield kingdoms.Mark(title, points, row="Quests", text=text, emblem=emblem)

    def encode(self, view: View) -> dict[str, Sequence[int]]:
        drawn = view.get(QUESTS)
        return super().encode(view) | {QUESTS.name: bytes([name in drawn for name in _deck(self)])}


@lru_cache(maxsize=64)
def _deck(rules: Quests) -> dict[str, Quest]:
    return rules.quest_deck()


def _chosen(rules: Quests, names: object) -> tuple[str, ...]:
    """The quests of these names, as their cards or players spell them."""
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise kingdoms.RulesetError("setup['quests'] must be a list of quests' names.")
    chosen: list[str] = []
    for written in names:
        name = written if written in _deck(rules) else _meant(rules, written)
        if name in chosen:
            raise kingdoms.RulesetError(f"The quest {name} is named twice.")
        chosen.append(name)
    return tuple(chosen)


def _meant(rules: Quests, written: str) -> str:
    deck, words = _deck(rules), _words(written)
    if (name := "-".join(words)) in deck:
        return name
    names = {name: name for name in deck} | {k: v for k, v in OTHER_NAMES.items() if v in deck}
    known = {_gist(_words(spelt)): name for spelt, name in names.items()}
    readings = [words]
    for cut in range(1, len(words)):  # a terrain's word may come last or first
        for quest, land in (words[:cut], words[cut:]), (words[cut:], words[:cut]):
            if terrain := Pieces.of(rules).terrain("".join(land)):
                readings.append([*quest, *_words(terrain)])
    for reading in readings:
        if _gist(reading) in known:
            return known[_gist(reading)]
    raise kingdoms.RulesetError(f"{rules} has no quest {name!r}. Choose from {', '.join(deck)}.")


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name[:80].lower())


def _gist(words: list[str]) -> str:
    return "".join(["four" if word == "4" else word for word in words if word not in LITTLE_WORDS])


def _around_the_castle(terrain: Terrain, state: State, seat: int) -> int:
    around = state.kingdoms[seat].neighbours((0, 0), diagonals=True)
    return sum([square.terrain == terrain for square in around.values()])


def _in_corners(terrain: Terrain, state: State, seat: int) -> int:
    kingdom = state.kingdoms[seat]
    squares = kingdom.squares if (corners := kingdom.corners) else {}
    return sum([squares[corner].terrain == terrain for corner in corners if corner in squares])


def _never_discarded(state: State, seat: int) -> int:
    return state.discards[seat] == 0


def _centred(state: State, seat: int) -> int:
    kingdom = state.kingdoms[seat]
    return max(map(abs, kingdom.bounds)) <= kingdom.size // 2


def _cornered(state: State, seat: int) -> int:
    return (0, 0) in state.kingdoms[seat].corners


def _lines(state: State, seat: int) -> int:
    """Lines that cross share one square at most, so each straight run is counted by itself."""
    crowned = {at for at, square in state.kingdoms[seat].squares.items() if square.crowns}
    lines = 0
    for (row, column), (down, right) in product(crowned, [(0, 1), (1, 0), (1, 1), (1, -1)]):
        if (row - down, column - right) not in crowned:
            length = 1
            while (row + length * down, column + length * right) in crowned:
                length += 1
            lines += (length - 1) // 2
    return lines


def _bleak_areas(least: int, state: State, seat: int) -> int:
    areas = state.kingdoms[seat].areas
    return sum([a.terrain in BLEAK and a.squares >= least and not a.crowns for a in areas])
