"""Income for holding the whole of a region."""

from collections.abc import Iterable
from colorsys import hls_to_rgb
from functools import lru_cache, partial

import kingdoms
from kingdoms import Mark
from kingdoms.drawing.looks import spellings, told_apart
from kingdoms.games.conquest import Conquest, Map, Region, State, View


@lru_cache(maxsize=256)  # few moves change an owner
def _holders(map: Map, owners: tuple[int | None, ...]) -> list[tuple[Region, int | None]]:
    """Each region, with the seat that holds every territory of it, if one does."""
    found = []
    for region in map.regions.values():
        first, *others = {owners[map.numbers[name]] for name in region.territories}
        found.append((region, None if others else first))
    return found


def _colour(number: int) -> str:
    """Hues that are far apart for any few numbers in a row."""
    parts = hls_to_rgb(number * 0.382 % 1, (0.42, 0.62)[number // 5 % 2], 0.7)
    return "#" + bytes(round(255 * part) for part in parts).hex()


@kingdoms.variant("regions")
class Regions(Conquest):
    """Gather more for each region, such as a continent, that you hold all of."""

    def validate(self) -> None:
        super().validate()
        if not self.map().regions:
            raise kingdoms.RulesetError("regions needs a map that has some: see Map.parse.")

    def income(self, state: State, seat: int) -> int:
        holders = _holders(state.board.map, state.board.owners)
        bonus = sum([region.value for region, holder in holders if holder == seat])
        return max(super().income(state, seat) + bonus, 0)

    def marks_to_draw(self, view: View) -> Iterable[Mark]:
        letters = told_apart(view.map.regions, partial(spellings, most=2))
        for number, (name, region) in enumerate(view.map.regions.items()):
            mark = Mark(name, emblem=letters[name], colour=_colour(number))
            yield from (mark.replace(on=territory) for territory in region.territories)
            _, seat = _holders(view.map, view.board.owners)[number]
            held = "" if seat is None else f"seat {seat} holds it"
            yield mark.replace(value=region.value, row="Regions", text=held)
