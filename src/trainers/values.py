"""Learn the values of positions from what followed them, by TD(λ)."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from trainers.training import Array, Trainee

BATCH = 256
RIVALRY = 0.85  # at 1 only a lead would count, and values would drift away from scores


class Course(NamedTuple):
    """One seat's positions through one game.

    Attributes:
        rows: The features of each position.
        known: The part of each position's value that needs no network, such as the score so far.
        slips: For each position, whether the action after it was tried for the sake of variety.
            What followed then says nothing of its value.
        result: What the game came to.
        against: For each position, how many rows on a rival's position lies, or 0 for none. The
            seat gets credit for whatever that rival falls short of its own value.
    """

    rows: Array
    known: Array
    slips: Array
    result: float
    against: Array


class Subject(NamedTuple):
    """A network that gives values, and how to fit it.

    Attributes:
        file: Where it is shipped.
        play: Gives the courses of one game, from a `Random` and the text of the file, if any yet.
        value: Gives the values of positions from what is known of them and the network's results.
        units: The size of each hidden layer.
        unit: About how large its results are.
        trace: The λ: how far a position's target is the next one's target, and not its value.
        rounds: How many rounds to play.
        games: How many games make a round.
        memory: How many of the latest rounds to learn from.
        passes: How many times to go through them after each round.
    """

    file: Path
    play: Callable[[Random, str | None], list[Course]]
    value: Callable[[Array, Array], Array]
    units: tuple[int, ...]
    unit: float
    trace: float
    rounds: int
    games: int
    memory: int
    passes: int


def learn(
    trainee: Trainee,
    courses: list[Course],
    subject: Subject,
    passes: int,
    rate: float,
    rng: np.random.Generator,
) -> float:
    """Move the network's values towards those of the later positions, and report its error."""
    rows = np.concatenate([course.rows for course in courses])
    known = np.concatenate([course.known for course in courses]).astype(np.float32)
    slips = np.concatenate([course.slips for course in courses]).tolist()
    ends = np.cumsum([len(course.rows) for course in courses]) - 1
    results = dict(zip(ends.tolist(), [float(course.result) for course in courses], strict=True))
    against = np.concatenate([course.against for course in courses])
    trainee.widen(rows)
    rows, usable = trainee.standard(rows), np.flatnonzero(~np.array(slips))
    for _ in range(passes):
        values = subject.value(known, subject.unit * trainee.values(rows)).tolist()
        returns, later = values[:], 0.0
        for at in reversed(range(len(values))):
            if not slips[at]:
                returns[at] = results.get(at, later)
            later = subject.trace * returns[at] + (1 - subject.trace) * values[at]
        targets = np.array(returns, np.float32)
        targets -= RIVALRY * (against != 0) * (targets - values)[np.arange(len(rows)) + against]
        for some in np.array_split(rng.permutation(usable), len(usable) // BATCH + 1):

            def slope(outputs: Array, some: Array = some, targets: Array = targets) -> Array:
                values = subject.value(known[some], subject.unit * outputs)
                errors: Array = values - targets[some]
                return errors / len(some)

            trainee.step(rows[some], slope, rate)
    return float(np.std(targets - values))
