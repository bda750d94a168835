"""Why an action is not on offer, in the players' words."""

from kingdoms.core.action import Action
from kingdoms.core.errors import IllegalAction
from kingdoms.core.support.words import listing
from kingdoms.games.kingdomino.actions import Claim, Discard, Place
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.state import State


def explain(state: State, seat: int, action: Action) -> IllegalAction | None:
    """The first printed rule that the action breaks."""
    domino = state.domino
    if isinstance(action, Claim):
        if domino:
            then = " first" if state.upcoming else ": the last round has no claims"
            return IllegalAction(
                "place-first", f"Place or discard domino {domino}{then}.", domino=domino
            )
        return _bad_claim(state, action.number)
    if not isinstance(action, Place | Discard):
        return None
    if not domino:
        return IllegalAction("must-claim", "There is no domino to place now: claim the next one.")
    if isinstance(action, Discard):
        return IllegalAction(
            "must-place", f"Domino {domino} fits, so it must be placed.", domino=domino
        )
    return _bad_placement(state.kingdoms[seat], domino, action)


def _bad_claim(state: State, number: int) -> IllegalAction | None:
    kings = {slot.domino.number: slot.king for slot in state.upcoming}
    free = [number for number, king in kings.items() if king is None]
    advice = f"claim {listing(free, 'or')}"
    if number not in kings:
        return IllegalAction(
            "next-column",
            f"Domino {number} is not in the next column: {advice}.",
            number=number,
            free=free,
        )
    if kings[number] is not None:
        return IllegalAction(
            "free-domino",
            f"Seat {kings[number]} has claimed domino {number}: {advice}.",
            number=number,
            seat=kings[number],
            free=free,
        )
    return None


def _bad_placement(kingdom: Kingdom, domino: Domino, action: Place) -> IllegalAction | None:
    (a_row, a_column), (b_row, b_column) = action.a, action.b
    if abs(a_row - b_row) + abs(a_column - b_column) != 1:
        return IllegalAction(
            "side-by-side",
            "A domino covers two squares that share an edge.",
            a=action.a,
            b=action.b,
        )
    for row, column in action.a, action.b:
        if (row, column) == (0, 0):
            return IllegalAction(
                "empty-squares", "The castle stands on 0,0.", square=(0, 0), terrain=None
            )
        if square := kingdom.squares.get((row, column)):
            return IllegalAction(
                "empty-squares",
                f"There is {square.terrain} on {row},{column} already.",
                square=(row, column),
                terrain=square.terrain,
            )
    if action not in kingdom.spaces(domino):
        size = kingdom.size
        return IllegalAction(
            "must-fit", f"The kingdom would no longer fit in {size}×{size}.", size=size
        )
    if action in kingdom.placements(domino):
        return None
    a, b = domino.a.terrain, domino.b.terrain
    needs = f"touch the castle or {a}"
    if a != b:
        needs = f"touch the castle, or have its {a} touch {a} or its {b} touch {b}"
    return IllegalAction("must-connect", f"Domino {domino} must {needs}.", domino=domino)
