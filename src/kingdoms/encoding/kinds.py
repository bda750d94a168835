"""The kinds of row: each says how a value becomes numbers.

In every kind, `None` stands for nothing or for what the seat does not know, and gives zeros.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from kingdoms.core.errors import RulesetError
from kingdoms.encoding.numbers import digits, one_hot

Pack = Callable[[Any], bytes]
Key = Callable[[Any], Hashable]

MOST_REMEMBERED = 4096
remembering = lru_cache(maxsize=MOST_REMEMBERED)  # a move changes few of a view's values
_FLAGS = bytes.maketrans(b"01", b"\0\1")


class Kind:
    """How a value becomes a row. A game may make one of its own from a length and a function.

    Attributes:
        length: How many numbers the row has.
        pack: What gives a value's row, as seat 0 sees it.
        is_hashed: Whether its values recur, and are so quick to hash that rows are looked up.
    """

    def __init__(self, length: int, pack: Pack, *, is_hashed: bool = False) -> None:
        self.length, self.is_hashed = length, is_hashed
        self.pack: Pack = remembering(pack) if is_hashed else pack

    def seen_from(self, seat: int) -> Pack:
        """What gives a value's row, as that seat sees it."""
        return self.pack


class Places:
    """The place in a row of each value that it can show.

    Attributes:
        length: How many values there are.
        of: Each value's place. `None` has the place after the last.
    """

    def __init__(self, values: Iterable[Hashable], lacking: str = "No row has a place for {!r}."):
        self.of = {value: place for place, value in enumerate([*values, None])}
        self.length, self._lacking = self.of[None], lacking

    def refusal(self, error: KeyError) -> RulesetError:
        """What to raise for a value that `of` lacks."""
        return RulesetError(self._lacking.format(*error.args))

    def find(self, value: Hashable) -> int:
        """A value's place."""
        try:
            return self.of[value]
        except KeyError as error:
            raise self.refusal(error) from None


class Count(Kind):
    """A number, in as many digits of base 256 as `most` needs."""

    def __init__(self, most: int = 255) -> None:
        super().__init__(len(digits(0, most)), lambda n: digits(n or 0, most), is_hashed=True)


class Numbers(Kind):
    """A sequence of numbers under 256, as they are."""

    def __init__(self, length: int) -> None:
        super().__init__(length, self._row)

    def _row(self, numbers: Sequence[Any]) -> bytes:
        try:
            return bytes(numbers)
        except TypeError:
            return bytes([number or 0 for number in numbers])


class Mark(Kind):
    """A 1 at the place of the value."""

    def __init__(self, places: Places) -> None:
        self.places = places
        super().__init__(places.length, self._row, is_hashed=True)

    def _row(self, value: Hashable) -> bytes:
        return one_hot(None if value is None else self.places.find(value), self.length)


class Items(Kind):
    """A number at the place of each item of a sequence, or at the place of its `key`."""

    def __init__(self, places: Places, key: Key | None = None) -> None:
        self.places, self.key = places, key
        super().__init__(places.length, self._packer(), is_hashed=key is None)

    def _packer(self) -> Pack:
        raise NotImplementedError


class Flags(Items):
    """A 1 for each item."""

    def _packer(self) -> Pack:
        places, key, empty = self.places.of, self.key or _itself, bytes(self.places.length)
        new_row = bytearray(empty).copy

        def flags(items: Sequence[Any]) -> bytes:
            if not items:
                return empty
            row = new_row()
            try:
                for item in items:
                    if (value := key(item)) is not None:
                        row[places[value]] = 1
            except KeyError as error:
                raise self.places.refusal(error) from None
            return bytes(row)

        return flags


class LongFlags(Flags):
    """The same for a long sequence that seldom changes. Its row is looked up by its keys."""

    def _packer(self) -> Pack:
        by_keys, key = Flags(self.places).pack, self.key or _itself
        last: tuple[Sequence[Any], bytes] = (), by_keys(())

        def flags(items: Sequence[Any]) -> bytes:
            nonlocal last
            if (found := last)[0] != items:
                last = found = items, by_keys((*map(key, items),))
            return found[1]

        return flags


class Queue(Items):
    """Each item's first place in the sequence, from 1."""

    def _packer(self) -> Pack:
        places, key, empty = self.places.of, self.key or _itself, bytes(self.places.length)
        new_row = bytearray(empty).copy

        def numbers(items: Sequence[Any]) -> bytes:
            if not items:
                return empty
            row, number = new_row(), 0
            try:
                for item in items:
                    number += 1
                    if (value := key(item)) is not None and not row[place := places[value]]:
                        row[place] = number
            except KeyError as error:
                raise self.places.refusal(error) from None
            return bytes(row)

        return numbers


class AtSight(Kind):
    """A piece's row by a function of the game's own, which is asked once for each object.

    Attributes:
        known: By `id`, each piece that has been met, with its row.
    """

    def __init__(self, length: int, face: Pack) -> None:
        self._face = face
        self.known: dict[int, tuple[object, bytes]] = {}
        super().__init__(length, lambda piece: (self.known.get(id(piece)) or self.meet(piece))[1])

    def meet(self, piece: object) -> tuple[object, bytes]:
        """Note a piece. It is kept alive, so that nothing else gets its `id`."""
        if len(self.known) >= MOST_REMEMBERED:
            self.known.clear()
        row = bytes(self.length) if piece is None else self._face(piece)
        return self.known.setdefault(id(piece), (piece, row))


class Tally(Kind):
    """How many of each piece a pile has, each in as many digits as all its copies need."""

    def __init__(self, copies: Mapping[Any, int]) -> None:
        self.copies = copies
        super().__init__(len(self._row(())), self._row, is_hashed=True)

    def _row(self, pile: Sequence[Hashable] | None) -> bytes:
        count = (pile or ()).count
        return b"".join([digits(count(piece), most) for piece, most in self.copies.items()])


class Bits(Kind):
    """A flag for each of these bits of a set, which holds them in the integer `bits`."""

    def __init__(self, bits: Sequence[int]) -> None:
        # The lowest bits, as far as they are all there and in order, can be read off at once.
        self.run = next((n for n, bit in enumerate(bits) if bit != 1 << n), len(bits))
        self._top, self._others = 1 << self.run, bits[self.run :]
        flags = remembering(self._row)
        super().__init__(len(bits), lambda members: flags(members.bits))

    def _row(self, number: int) -> bytes:
        lowest = bin(number | self._top)[: -1 - self.run : -1].encode().translate(_FLAGS)
        if self._others:
            return lowest + bytes([bool(number & bit) for bit in self._others])
        return lowest


class Planes(Kind):
    """Square grids, from planes of bits that lie end to end in one integer.

    A plane goes row by row from its highest bit down, and a spare bit ends each row.

    Args:
        side: How many squares a grid has each way.
        grids: For each grid, the planes that are its binary digits, the ones first. Plane 0 is the
            integer's lowest.
        read: What gives a value's integer, and its side.
    """

    def __init__(
        self, side: int, grids: Sequence[Sequence[int]], read: Callable[[Any], tuple[int, int]]
    ) -> None:
        self.side, self.grids, self.read = side, grids, read
        self.planes = 1 + max(map(max, grids))
        row, self._slices = remembering(self._row), cache(self._slices_at)
        super().__init__(len(grids) * side**2, lambda value: row(*read(value)))

    def _row(self, number: int, side: int) -> bytes:
        cells = bytearray(bin(number | 1 << self.planes * side * (side + 1)), "ascii")
        del cells[:3], cells[side :: side + 1]  # "0b1", and the spare bits
        flags, rows = bytes(cells).translate(_FLAGS), []
        for ones, higher in self._slices(side):
            row = flags[ones]
            for worth, plane in higher:
                if 1 in (digit := flags[plane]):
                    row = (int.from_bytes(row) + worth * int.from_bytes(digit)).to_bytes(len(row))
            rows.append(row)
        return b"".join(rows)

    def _slices_at(self, side: int) -> list[tuple[slice, list[tuple[int, slice]]]]:
        """For each grid, where the flags have its ones, and its higher digits with their worth."""
        area = side**2
        at = [slice(end - area, end) for end in range(self.planes * area, 0, -area)]
        return [
            (at[ones], [(2**digit, at[plane]) for digit, plane in enumerate(higher, 1)])
            for ones, *higher in self.grids
        ]


def _itself(item: Hashable) -> Hashable:
    return item
