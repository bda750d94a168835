"""A deck that lasts for a match, as the next game's set-up holds it."""

from typing import Any

from kingdoms.core.chance import Chance
from kingdoms.pieces.box import Box, as_set
from kingdoms.pieces.knowledge import Knowledge
from kingdoms.pieces.spread import Spread


def written(spread: Spread) -> dict[str, Any]:
    """Each zone's cards by number, and each seat's knowledge, with its sets in hexadecimal."""
    names = [zone.name for zone in spread.box.zones]
    return {
        "piles": {name: [*pile] for name, pile in zip(names, spread.piles, strict=True) if pile},
        "knowledge": [
            {
                "located": f"{known.located:x}",
                "pinned": f"{known.pinned:x}",
                "may": {n: f"{may:x}" for n, may in zip(names, known.may, strict=True) if may},
            }
            for known in spread.knowledge
        ],
    }


def read(data: Any, box: Box, chance: Chance) -> Spread:
    """The spread again.

    Raises:
        ValueError: It is of other cards, places or seats.
    """
    piles = tuple(tuple(data["piles"].get(zone.name, ())) for zone in box.zones)
    knowledge = tuple(
        Knowledge(
            int(known["located"], 16),
            int(known["pinned"], 16),
            tuple(int(known["may"].get(zone.name, "0"), 16) for zone in box.zones),
        )
        for known in data["knowledge"]
    )
    spread = Spread(box, piles, tuple(map(as_set, piles)), knowledge, chance)
    if not (spread.is_complete() and len(knowledge) == box.players + 1 and spread.is_true()):
        raise ValueError(f"{box.zones[0].name} has other cards, places or seats")
    return spread
