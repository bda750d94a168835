"""A small fitted network, quick enough for a search in plain Python.

All the units of a layer lie side by side in one long integer, 32 bits to each, so that one
multiplication does the work of a whole row of weights. `src/trainers/` writes the files.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from operator import mul
from struct import Struct

LANE = 32
LEVEL_BITS, WEIGHT_BITS = 10, 12  # after the binary point, which leaves a unit room for ±512
ZERO = 1 << LANE - 1  # is added to every unit, so that a negative one borrows from no neighbour


class Layer:
    """Rectified units, from a row of biases and then a row of weights for each input."""

    def __init__(self, rows: Sequence[Sequence[float]]) -> None:
        biases, *weights = rows
        self.ones, self.format = _packed([1] * len(biases), 0), Struct(f"<{len(biases)}I")
        self.biases = _packed(biases, LEVEL_BITS + WEIGHT_BITS) + ZERO * self.ones
        self.weights = [_packed(row, WEIGHT_BITS) for row in weights]

    def __call__(self, levels: Sequence[int]) -> Sequence[int]:
        total = sum(map(mul, levels, self.weights), self.biases)
        positive = total >> LANE - 1 & self.ones
        total = total >> WEIGHT_BITS & positive * ((ZERO >> WEIGHT_BITS) - 1)
        return self.format.unpack(total.to_bytes(self.format.size, "little"))


class Network:
    """A function from a row of numbers to one. Each input is held to the range that was fitted.

    Args:
        text: Tables of numbers, with an empty line between them. The first has the lowest and the
            highest value of each input, which count as 0 and 1. Each of the others is a layer, and
            the last has one unit, which is not rectified. A line that begins with # is a comment.
    """

    def __init__(self, text: str) -> None:
        (lows, highs), *hidden, last = (
            [[*map(float, line.split())] for line in table.splitlines() if line[0] != "#"]
            for table in text.strip().split("\n\n")
        )
        self.ranges = [
            (low, high, (1 << LEVEL_BITS) / (high - low or 1))
            for low, high in zip(lows, highs, strict=True)
        ]
        self.layers = [*map(Layer, hidden)]
        self.bias, self.weights = last[0][0], [weight / (1 << LEVEL_BITS) for [weight] in last[1:]]

    def __call__(self, row: Sequence[float]) -> float:
        levels: Sequence[int] = [
            0 if x <= low else int(((x if x < high else high) - low) * scale)
            for x, (low, high, scale) in zip(row, self.ranges, strict=True)
        ]
        for layer in self.layers:
            levels = layer(levels)
        return sum(map(mul, levels, self.weights), self.bias)


@cache
def shipped(package: str, name: str = "weights.txt") -> Network:
    """The network in a file of this package."""
    return Network(files(package).joinpath(name).read_text(encoding="utf-8"))


def _packed(values: Sequence[float], bits: int) -> int:
    return sum([round(value * (1 << bits)) << LANE * place for place, value in enumerate(values)])
