"""Where a deck's cards truly lie, with what each seat knows of that."""

from __future__ import annotations

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from kingdoms.core.chance import Chance
from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.value import put
from kingdoms.pieces.box import EVERYONE, Box, as_set
from kingdoms.pieces.knowledge import (
    Knowledge,
    are_alike,
    can_find,
    deduced,
    following,
    lacking,
    mixing,
    new,
    seeing,
)

Piles = tuple[tuple[int, ...], ...]


class Spread(NamedTuple):
    """A state holds one for each deck. Its methods take zones and cards by number, unchecked.

    Attributes:
        box: The cards and the zones.
        piles: Each zone's cards: a pile's from the bottom up, and a hand's in the box's order.
        held: The same as sets.
        knowledge: Each seat's, and then a spectator's.
        chance: For shuffles and blind draws.
    """

    box: Box
    piles: Piles
    held: tuple[int, ...]
    knowledge: tuple[Knowledge, ...]
    chance: Chance

    @classmethod
    def unopened(cls, box: Box, deck: Sequence[int], chance: Chance) -> Spread:
        """Every card in the deck, face down."""
        empty = len(box.zones) - 1
        everything = (1 << len(deck)) - 1
        known = Knowledge(everything, 0, (0,) * len(box.zones))
        piles, held = ((*deck,), *[()] * empty), (everything, *[0] * empty)
        return cls(box, piles, held, (known,) * (box.players + 1), chance)

    def moved(
        self, source: int, to: int, cards: Sequence[int], seers: int, at: int | None = None
    ) -> Spread:
        """After these cards have gone on top of a zone, or in at that position.

        The seats in `seers` see them, and the others see only from which positions they come.
        """
        box, piles, held, knowledge, chance = self
        moving = 1 << cards[0] if len(cards) == 1 else as_set(cards)
        is_to_hand = box.zones[to].is_hand
        if box.has_copies or box.zones[to].seers != EVERYONE:  # else `deduced` will see them
            pins, unpins = (0, ~moving) if is_to_hand else (moving, -1)
            after, last = [], None
            for known in knowledge:
                if seers & 1:
                    seen = seeing(known, box, held, source, cards) if box.has_copies else known
                    located, pinned, may = seen
                    after.append(new(Knowledge, (located | moving, pinned & unpins | pins, may)))
                elif moving != held[source] and are_alike(known, held, source, to):
                    after.append(known)
                else:
                    if known is not last:  # seats that have seen nothing yet know the same
                        last, followed = known, following(known, box, held, source, to, moving)
                    after.append(followed)
                seers >>= 1
            knowledge = tuple(after)
        lists, sets = [*piles], [*held]
        sets[source] ^= moving
        left = [*piles[source]] if sets[source] else []
        for card in cards if left else ():
            left.remove(card)
        lists[source] = tuple(left)
        sets[to] |= moving
        pile = lists[to]
        if is_to_hand:
            lists[to] = tuple(sorted([*pile, *cards]))
        else:
            lists[to] = (*pile, *cards) if at is None else (*pile[:at], *cards, *pile[at:])
        return new(Spread, (box, tuple(lists), tuple(sets), knowledge, chance))

    def seen(self, zone: int, cards: Sequence[int], seers: int) -> Spread:
        """After these seats have looked at some cards where they lie."""
        knowledge = [
            seeing(known, self.box, self.held, zone, cards) if seers >> seat & 1 else known
            for seat, known in enumerate(self.knowledge)
        ]
        return self._replace(knowledge=tuple(knowledge))

    def searched(self, zone: int, cards: Sequence[int], seers: int) -> Spread:
        """When these are about to be picked out of a face-down pile, and not by position.

        Only a seat that sees them, and knew where they lay, keeps track of the others' order.
        """
        box, pile, knowledge = self.box, self.piles[zone], []
        for seat, known in enumerate(self.knowledge):
            known = deduced(known, box, self.held)
            if not (seers >> seat & 1 and all(can_find(known, box, pile, zone, c) for c in cards)):
                known = mixing(known, self.held[zone])
            knowledge.append(known)
        return self._replace(knowledge=tuple(knowledge))

    def shuffled(self, zone: int) -> Spread:
        """After a shuffle of one pile."""
        pile, chance = self.chance.shuffle(self.piles[zone])
        knowledge = tuple([mixing(known, self.held[zone]) for known in self.knowledge])
        return self._replace(piles=put(self.piles, zone, pile), knowledge=knowledge, chance=chance)

    def drawn_blind(self, zone: int, count: int) -> tuple[list[int], Spread]:
        """So many cards of a hand at random, which stay where they are for now."""
        left, chance, drawn = [*self.piles[zone]], self.chance, []
        for _ in range(count):
            roll, chance = chance.roll(len(left))
            drawn.append(left.pop(roll - 1))
        return drawn, self._replace(chance=chance)

    def passed(self, sources: dict[int, int]) -> Spread:
        """After each of these zones has got all that its source had, and has been looked at."""
        box = self.box
        passing = itemgetter(*[sources.get(zone, zone) for zone in range(len(self.piles))])
        piles, held = passing(self.piles), passing(self.held)
        knowledge = [
            Knowledge(located, pinned, passing(may)) for located, pinned, may in self.knowledge
        ]
        for zone in sources:
            for seat, known in enumerate(knowledge):
                if box.zones[zone].seers >> seat & 1:
                    knowledge[seat] = seeing(known, box, held, zone, piles[zone])
        return Spread(box, piles, held, tuple(knowledge), self.chance)

    def lacking(self, zone: int, cards: int) -> Spread:
        """After all have learned that a zone has none of these."""
        if not self.knowledge[-1].may[zone] & cards and not self.box.has_copies:
            return self  # a spectator knew it, and so everyone did
        knowledge = tuple([lacking(known, zone, cards) for known in self.knowledge])
        return new(Spread, (self.box, self.piles, self.held, knowledge, self.chance))

    def is_complete(self) -> bool:
        """Whether each card is in just one zone."""
        return sorted(card for pile in self.piles for card in pile) == [*range(len(self.box.cards))]

    def is_true(self) -> bool:
        """Whether no seat rules out the zone that a card is in."""
        return not any(
            held & ~(known.located | able)
            for known in self.knowledge
            for zone, held, able in zip(self.box.zones, self.held, known.may, strict=True)
            if zone.seers != EVERYONE
        )

    def to_json(self) -> None:
        raise KingdomsError("A deck's true order must stay out of views and events.")

    def __repr__(self) -> str:
        box = self.box
        zones = zip(box.zones, self.piles, strict=True)
        return f"<Spread { ({zone.name: box.named(pile) for zone, pile in zones if pile}) }>"
