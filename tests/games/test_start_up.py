"""Starting a game and making a move loads nothing that a move does not need."""

import subprocess
import sys

PROGRAM = """
import sys, kingdoms
for spec in "kingdomino+centre-castle+no-discard", "game-of-kingdoms+ruthless":
    game = kingdoms.new_game(spec, players=4)
    game.play(game.legal_actions[0])
print(*[name for name in sys.modules if name.startswith("kingdoms.games.")])
"""


def test_a_move_loads_no_readers_refusals_pictures_or_bots():
    loaded = subprocess.check_output([sys.executable, "-c", PROGRAM], text=True)
    parts = {part for module in loaded.split() for part in module.split(".")}
    assert {"kingdomino", "game_of_kingdoms"} <= parts
    assert not parts & {"reading", "spelling", "refusals", "narration", "scoring"}
    assert not parts & {"encoding", "mirrors", "drawing", "bots"}
