"""A bot saved by a release plays the same in every later one. A file's number is its format."""

import json
from pathlib import Path

import pytest

from kingdoms.bots import bot
from tests.promises.bots.games import RULES, moves

FOLDER = Path(__file__).with_name("bots")
KEPT = json.loads((FOLDER / "moves.json").read_text(encoding="utf-8"))
SLOW = {"kingdomino-1", "cards-1", "cards-2", "conquest-2"}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.slow) if name in SLOW else name for name in KEPT]
)
def test_a_kept_bot_makes_the_moves_that_it_made(name):
    player = bot(FOLDER / f"{name}.json")
    assert str(player) == KEPT[name]["name"]  # by which the logs of simulations know it
    assert moves(player, RULES[name.partition("-")[0]]) == KEPT[name]["moves"]
