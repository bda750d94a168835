"""The network in long integers gives what the fitted one gives."""

import numpy as np
import pytest

from kingdoms.search.network import Network
from trainers.training import Trainee

# Two inputs from 0 to 10, units for max(a - b, 0) and max(b - a, 0), and 1 + twice their sum.
DISTANCE = "# A comment\n0 0\n10 10\n\n0 0\n10 -10\n-10 10\n\n1\n2\n2\n"


@pytest.mark.parametrize(
    ("row", "value"), [([3, 3], 1), ([7, 2], 11), ([2, 7.5], 12), ([1e9, -4], 21)]
)
def test_it_rectifies_its_units_and_holds_its_inputs_to_their_range(row, value):
    assert Network(DISTANCE)(row) == pytest.approx(value, abs=0.03)


def test_a_trainee_learns_and_its_file_agrees_with_it():
    rng = np.random.default_rng(0)
    rows = rng.normal([0, 50, -3], [1, 20, 0.1], (256, 3)).astype(np.float32)
    wanted, trainee = np.abs(rows[:, 0]) - rows[:, 1] / 50, Trainee(rows, (16, 8), rng)
    for _ in range(300):
        trainee.step(trainee.standard(rows), lambda values: (values - wanted) / len(rows), 0.01)
    found = np.array([*map(Network(trainee.text(unit=3)), rows.tolist())]) / 3
    assert found == pytest.approx(trainee.values(trainee.standard(rows)), abs=0.03)
    assert np.std(found - wanted) < 0.1
