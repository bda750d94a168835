"""Starting a game and making a move loads nothing that a move does not need."""

import subprocess
import sys

from kingdoms.games import conquest

PROGRAM = """
import sys, kingdoms
game = kingdoms.new_game("conquest", players=3)
game.play(game.legal_actions[0])
print(*[name for name in sys.modules if name.startswith("kingdoms.games.conquest.")])
"""


def test_a_move_loads_no_readers_refusals_narration_pictures_or_bots():
    loaded = subprocess.check_output([sys.executable, "-c", PROGRAM], text=True)
    parts = {part for module in loaded.split() for part in module.split(".")}
    assert "hexagons" in parts
    assert not parts & {"files", "homes", "refusals", "narration", "variants", "drawing", "bots"}


def test_what_is_loaded_on_first_use_is_listed_and_nothing_else_is_found():
    assert {*conquest.__all__} <= {*dir(conquest)}
    assert not hasattr(conquest, "narrate")
