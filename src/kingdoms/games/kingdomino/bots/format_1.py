"""The foresight of bots that were saved in format 1, which only their loader applies.

Their lessons were fitted to sketches of their own variants, and they play as they were saved.
"""

from contextlib import suppress

from kingdoms.core.errors import KingdomsError
from kingdoms.games.kingdomino.actions import Place
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.bots.foresight import Promise
from kingdoms.games.kingdomino.bots.sketch import Sketch
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.state import State


class Format1Sketch(Sketch):
    """Counts nothing for what a variant cannot do in a sketch."""

    def _grown(self, kingdom: Kingdom, domino: Domino, place: Place) -> Kingdom | None:
        with suppress(KingdomsError):
            return super()._grown(kingdom, domino, place)
        return None

    def _side_effect(self, state: State, seat: int, domino: Domino, promise: Promise) -> float:
        with suppress(Exception):
            return super()._side_effect(state, seat, domino, promise)
        return 0.0
