"""A network that learns, in NumPy, and writes itself as `kingdoms.search.network` reads it."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kingdoms.search.network import LANE, LEVEL_BITS, WEIGHT_BITS

Array = NDArray[Any]

DECAY = 0.05  # of the weights, for each unit of the learning rate
SMOOTHING = 0.997  # the network that plays is a running average of the one that learns
OUTLIERS = 0.0002


class Trainee:
    """Layers of rectified units over standard scores, which learn by Adam."""

    def __init__(self, rows: Array, units: Sequence[int], rng: np.random.Generator) -> None:
        self.mean: Array = rows.mean(axis=0)
        self.spread: Array = rows.std(axis=0)
        self.spread += 0.03 * np.ptp(rows, axis=0) + (self.spread < 1e-4)
        self.low, self.high = self.mean, self.mean
        self.widen(rows)
        self.parts: list[Array] = []
        for inputs, outputs in pairwise([rows.shape[1], *units, 1]):
            size = inputs**-0.5 * (0.1 if outputs == 1 else 0.7)
            weights = rng.normal(0, size, (inputs, outputs)).astype(np.float32)
            self.parts += [weights, np.zeros(outputs, np.float32)]
        self.average = [part.copy() for part in self.parts]
        self.moments = [[np.zeros_like(part), np.zeros_like(part)] for part in self.parts]
        self.steps = 0

    def widen(self, rows: Array) -> None:
        """Let the range of each input take in these rows."""
        low, high = np.quantile(rows[-50_000:], [OUTLIERS, 1 - OUTLIERS], axis=0).astype(np.float32)
        self.low, self.high = np.minimum(self.low, low), np.maximum(self.high, high)

    def standard(self, rows: Array) -> Array:
        """The rows as standard scores, once each input is held to its range."""
        scores: Array = (rows.clip(self.low, self.high) - self.mean) / self.spread
        return scores

    def values(self, standard: Array) -> Array:
        """What the network that plays makes of these standard scores."""
        pieces = np.array_split(standard, len(standard) // 4096 + 1)
        return np.concatenate([_levels(self.average, piece)[-1][:, 0] for piece in pieces])

    def step(self, standard: Array, slope: Callable[[Array], Array], rate: float) -> None:
        """Learn from one batch. `slope` gives the gradient of the loss at the batch's values."""
        *levels, values = _levels(self.parts, standard)
        back = slope(values[:, 0]).astype(np.float32)[:, None]
        gradients: list[Array] = []
        for level, weights in zip(levels[::-1], self.parts[-2::-2], strict=True):
            gradients = [level.T @ back, back.sum(axis=0), *gradients]
            if level is not standard:
                back = (back @ weights.T) * (level > 0)
        self.steps += 1
        pace = rate * (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        share = max(1 - SMOOTHING, 5 / (self.steps + 4))
        for part, average, gradient, (first, second) in zip(
            self.parts, self.average, gradients, self.moments, strict=True
        ):
            # The constants keep idle units clear of subnormal numbers, which are very slow.
            first += 0.1 * (gradient - first) + 1e-20
            second += 0.01 * (gradient**2 - second) + 1e-16
            part -= pace * first / np.sqrt(second) + rate * DECAY * part
            average += share * (part - average)

    def text(self, unit: float = 1.0) -> str:
        """The network's file, with its result multiplied by the unit."""
        parts = [part.astype(float) for part in self.average]
        parts[1] = parts[1] + (self.low - self.mean) / self.spread @ parts[0]
        parts[0] = parts[0] * ((self.high - self.low) / self.spread)[:, None]
        parts[-2:] = [unit * part for part in parts[-2:]]
        layers = [np.vstack([b, w]) for w, b in zip(parts[::2], parts[1::2], strict=True)]
        most = np.ones(len(self.low))
        for layer in layers[:-1]:
            least = layer[0] + most @ layer[1:].clip(max=0)
            most = (layer[0] + most @ layer[1:].clip(min=0)).clip(min=0)
            room = 2 ** (LANE - 1 - LEVEL_BITS - WEIGHT_BITS)
            assert max(most.max(), -least.min()) < room, "a unit could overflow"
        tables = [
            "\n".join(" ".join(f"{round(x, 3) + 0:g}" for x in row) for row in table.tolist())
            for table in (np.vstack([self.low, self.high]), *layers)
        ]
        return "# Made by src/trainers.\n" + "\n\n".join(tables) + "\n"


def _levels(parts: list[Array], standard: Array) -> list[Array]:
    levels = [standard]
    for weights, biases in zip(parts[::2], parts[1::2], strict=True):
        level = levels[-1] @ weights + biases
        levels.append(level if weights is parts[-2] else np.maximum(level, 0, out=level))
    return levels
