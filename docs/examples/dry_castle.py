import kingdoms
from kingdoms import Action, IllegalAction
from kingdoms.games.kingdomino import Kingdomino, Place, State, Terrain


@kingdoms.variant("dry-castle")
class DryCastle(Kingdomino):
    """No lake may touch the castle."""

    def forbids(self, state: State, action: Action) -> IllegalAction | None:
        if isinstance(action, Place) and state.domino:
            for half, (row, column) in (state.domino.a, action.a), (state.domino.b, action.b):
                if half.terrain is Terrain.LAKE and abs(row) + abs(column) == 1:
                    return IllegalAction("dry-castle", "A lake may not touch the castle.")
        return None
