"""The kinds of row that count the seats clockwise from the viewer."""

from collections.abc import Iterable
from itertools import repeat
from typing import Any

from kingdoms.encoding.kinds import AtSight, Kind, Mark, Pack, Places, remembering
from kingdoms.encoding.numbers import one_hot


class Seated(Kind):
    """A kind whose row depends on who is looking."""

    def __init__(self, players: int, length: int, *, is_hashed: bool = False) -> None:
        self.players, self.length = players, length
        super().__init__(length, self._packer(0), is_hashed=is_hashed)

    def seen_from(self, seat: int) -> Pack:
        pack = self._packer(seat)
        return remembering(pack) if self.is_hashed else pack

    def _packer(self, seat: int) -> Pack:
        raise NotImplementedError


class Owners(Seated):
    """For a sequence of owners, and for each seat, a flag for each that is that seat."""

    def __init__(self, players: int, count: int) -> None:
        super().__init__(players, players * count, is_hashed=True)

    def _packer(self, seat: int) -> Pack:
        places = {(seat + n) % self.players: n for n in range(self.players)}
        nobody = repeat(self.players)
        flags = [one_hot(each, 256) for each in range(self.players)]
        return lambda owners: b"".join(map(bytes(map(places.get, owners, nobody)).translate, flags))


class Clockwise(Seated):
    """A row of another kind, which has a block for each seat: the viewer's block comes first."""

    def __init__(self, players: int, kind: Kind) -> None:
        self.kind = kind
        super().__init__(players, kind.length, is_hashed=kind.is_hashed)

    def _packer(self, seat: int) -> Pack:
        pack, cut = self.kind.pack, seat * self.length // self.players

        def turned(value: Any) -> bytes:
            row = pack(value)
            return row[cut:] + row[:cut]

        return turned if cut else pack


class EachSeat(Seated):
    """A row of another kind for each seat's value, the viewer's first."""

    def __init__(self, players: int, kind: Kind) -> None:
        self.kind = kind
        super().__init__(players, players * kind.length, is_hashed=kind.is_hashed)

    def _packer(self, seat: int) -> Pack:
        pack, empty = self.kind.pack, bytes(self.length)

        def each(values: tuple[Any, ...] | None) -> bytes:
            return b"".join(map(pack, values[seat:] + values[:seat])) if values else empty

        return each


class Slots(Seated):
    """Up to `count` pieces, each with a seat or none: the piece's row, and a mark for that seat."""

    def __init__(self, players: int, count: int, piece: AtSight) -> None:
        self.count, self.piece = count, piece
        super().__init__(players, count * (piece.length + players))

    def _packer(self, seat: int) -> Pack:
        known, meet = self.piece.known.get, self.piece.meet
        mark, length = seat_mark(self.players).seen_from(seat), self.length
        marks = {each: mark(each) for each in (*range(self.players), None)}

        def slots(pairs: Iterable[tuple[Any, int | None]]) -> bytes:
            row = b""
            for pair in pairs:
                row += (known(id(pair[0])) or meet(pair[0]))[1] + marks[pair[1]]
            return row.ljust(length, b"\0")

        return slots


class SeatQueue(Seated):
    """A mark for each seat in a queue of up to `count`."""

    def __init__(self, players: int, count: int) -> None:
        super().__init__(players, count * players, is_hashed=True)

    def _packer(self, seat: int) -> Pack:
        mark = seat_mark(self.players).seen_from(seat)
        return lambda queue: b"".join(map(mark, queue)).ljust(self.length, b"\0")


def seat_mark(players: int) -> Kind:
    """A 1 for one seat."""
    return Clockwise(players, Mark(Places(range(players))))
