"""What the rules in play would make of a domino that is not yet due."""

from kingdoms.core.value import put
from kingdoms.games.kingdomino.actions import Claim, Place
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.rules import Kingdomino
from kingdoms.games.kingdomino.state import Slot, State


def claims(rules: Kingdomino, state: State, seat: int) -> dict[Claim, Domino]:
    """The dominoes that the seat may claim now; none unless it is that seat's turn to."""
    if state.claiming[:1] != (seat,):
        return {}
    column = {domino.number: domino for domino, _ in state.upcoming}
    return {
        action: column[action.number]
        for action in rules.legal_actions(state)
        if isinstance(action, Claim) and action.number in column
    }


def with_domino(rules: Kingdomino, state: State, seat: int, domino: Domino) -> list[State]:
    """The position with the domino in each of its legal places, or else discarded."""
    due = state.replace(current=(Slot(domino, seat), *state.current), claiming=())
    kingdoms = state.kingdoms
    return [
        state.replace(kingdoms=put(kingdoms, seat, kingdoms[seat].place(domino, action)))
        for action in rules.legal_actions(due)
        if isinstance(action, Place)
    ] or [with_discard(state, seat)]


def with_discard(state: State, seat: int) -> State:
    """The position with one more discard against the seat."""
    return state.replace(discards=put(state.discards, seat, state.discards[seat] + 1))
