"""Dealing cards whose ranges are too tangled for the deals to be counted."""

from collections.abc import Mapping, Sequence
from random import Random

from kingdoms.pieces.box import members
from kingdoms.pieces.ranges import fitted

CHAINS = 6  # for each card
LINKS = 8  # for each zone. A longer chain may have no way home, and is undone.


class Stirred:
    """Starts from one deal that fits, and stirs it until every deal is about as likely.

    A card is lifted and put on any spot that it may have. The card that lay there does the same,
    and so on until one comes to the first zone. Such a chain is as likely as its reverse, so no
    deal is favoured. Swaps of two cards would not do, since some deals differ only by a circle.

    Args:
        groups: The set of cards for each range.
        room: How many each zone must get.
    """

    def __init__(self, groups: Mapping[int, int], room: Sequence[int]) -> None:
        counts = {zones: cards.bit_count() for zones, cards in groups.items()}
        left = {zones: members(cards) for zones, cards in groups.items()}
        spots = [
            (zone, next(left[zones]), zones)
            for (zones, zone), count in fitted(counts, room).items()
            for _ in range(count)
        ]
        self._zones = [zone for zone, _, _ in spots]
        allowed = {z: [n for n, zone in enumerate(self._zones) if z >> zone & 1] for z in groups}
        self._first = [(card, allowed[zones], len(allowed[zones])) for _, card, zones in spots]

    def deal(self, dealt: list[list[int]], rng: Random) -> None:
        """Add its cards to each zone's."""
        zones, lying, random = self._zones, [*self._first], rng.random
        size = len(lying)
        longest = range(LINKS * len({*zones}))
        for _ in range(CHAINS * size):
            gap = int(random() * size)
            home, lifted, chain = zones[gap], lying[gap], []
            for _ in longest:
                spot = lifted[1][int(random() * lifted[2])]
                if zones[spot] == home:
                    lying[gap] = lifted
                    break
                lifted, lying[spot] = lying[spot], lifted
                chain.append(spot)
            else:
                for spot in reversed(chain):
                    lifted, lying[spot] = lying[spot], lifted
        for zone, (card, _, _) in zip(zones, lying, strict=True):
            dealt[zone].append(card)
