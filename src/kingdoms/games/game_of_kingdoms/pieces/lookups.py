"""What every move, view or encoding asks of a set of cards, from tables that fill with use."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations, groupby
from operator import attrgetter
from typing import TypeVar

from kingdoms.games.game_of_kingdoms.pieces.card import BY_NOTATION, Card, no_card
from kingdoms.games.game_of_kingdoms.pieces.cards import PRINTED, PRINTED_BITS, Cards, from_bits

T = TypeVar("T")

LARGEST_GROUP = 4
_bits_of = attrgetter("bits")


def _groups(cards: Cards, room: int) -> Iterator[Cards]:
    for _, of_rank in groupby(cards, key=lambda card: card.rank):
        alike = [*of_rank]
        for count in range(1, min(room, LARGEST_GROUP) + 1):
            yield from map(Cards, combinations(alike, count))


def by_groups(make: Callable[[Cards], T]) -> Callable[[Cards, int], tuple[T, ...]]:
    """What lists `make` of each group of one rank that has room, by rank and then smaller first."""
    make = lru_cache(maxsize=4096)(make)

    def listed(bits: int, room: int) -> tuple[T, ...]:
        return tuple(map(make, _groups(from_bits(bits), room)))

    # For each room, a table for each byte of a set of printed cards, which is two ranks.
    tables: list[list[dict[int, tuple[T, ...]]]] = [[{} for _ in range(7)] for _ in range(4)]

    def groups(cards: Cards, room: int) -> tuple[T, ...]:
        if room <= 0:
            return ()
        if (bits := cards.bits) > PRINTED_BITS:
            return listed(bits, room)
        t0, t1, t2, t3, t4, t5, t6 = by_place = tables[room - 1 if room < 4 else 3]
        b0, b1, b2, b3, b4, b5, b6 = parts = bits.to_bytes(7, "little")
        try:
            return t0[b0] + t1[b1] + t2[b2] + t3[b3] + t4[b4] + t5[b5] + t6[b6]
        except KeyError:
            for place, byte in enumerate(parts):
                if byte not in by_place[place]:
                    by_place[place][byte] = listed(byte << 8 * place, room)
            return groups(cards, room)

    return groups


def by_pairs(make: Callable[[Card, Card], T]) -> Callable[[Card, Cards], list[T]]:
    """What lists `make` of one card with each of some others, in their order."""
    make = lru_cache(maxsize=8192)(make)
    tables: dict[Card, dict[int, T]] = {card: {} for card in PRINTED}

    def pairs(card: Card, others: Cards) -> list[T]:
        bits, found = others.bits, []
        if bits > PRINTED_BITS or card.face:
            return [make(card, other) for other in others]
        table = tables[card]
        while bits:
            if (lowest := bits & -bits) not in table:
                table[lowest] = make(card, *from_bits(lowest))
            found.append(table[lowest])
            bits ^= lowest
        return found

    return pairs


def any_empty(hands: Iterable[Cards]) -> bool:
    """Whether some hand has no cards."""
    return 0 in map(_bits_of, hands)


def hidden(hands: Iterable[Cards], stock: Iterable[Card], *, seen: Cards) -> Cards:
    """The cards of these hands and this stock, but for those that are seen."""
    bits = 0
    for hand in hands:
        bits |= hand.bits
    for card in stock:
        bits |= card.bit
    return from_bits(bits & ~seen.bits)


@lru_cache(maxsize=64)
def by_notation(deck: Cards) -> dict[str, Card]:
    """The printed cards, and those that this deck adds, by their notation in lower case."""
    return BY_NOTATION | {str(card).lower(): card for card in deck}


def read_card(word: object, deck: Cards) -> Card:
    """The card that a word stands for in a game with this deck.

    Raises:
        KingdomsError: It stands for none.
    """
    if isinstance(word, str) and (card := by_notation(deck).get(word.strip().lower())):
        return card
    raise no_card(word, [*deck - PRINTED])
