"""What the rules in play would make of a domino that is not yet due."""

from kingdoms.core.errors import KingdomsError
from kingdoms.core.value import put
from kingdoms.games.kingdomino.actions import Claim
from kingdoms.games.kingdomino.bots.land import Land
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


def with_domino(
    rules: Kingdomino, state: State, seat: int, land: Land, domino: Domino
) -> list[tuple[State, Land]]:
    """The position and the seat's land for each legal place of the domino, or else a discard."""
    due = state.replace(current=(Slot(domino, seat),), claiming=())
    kingdoms, kingdom, index = state.kingdoms, state.kingdoms[seat], land.board.index
    results = []
    for place in rules.placements(kingdom, domino):
        if rules.forbids(due, place) is None:
            try:
                after = state.replace(kingdoms=put(kingdoms, seat, kingdom.place(domino, place)))
            except KingdomsError:
                continue  # a variant makes room for it in some way of its own
            results.append((after, land.placed(domino, index[place.a], index[place.b])))
    return results or [(with_discard(state, seat), land.discarded())]


def total(rules: Kingdomino, state: State, seat: int, land: Land | None = None) -> int:
    """The seat's score by the rules in play. Its land, if at hand, saves counting the areas."""
    if type(rules).scores is not Kingdomino.scores:
        return rules.scores(state)[seat]
    if land is None or type(rules).areas is not Kingdomino.areas:
        return rules.score(state, seat).total
    return land.score + sum([bonus.points for bonus in rules.bonuses(state, seat)])


def with_discard(state: State, seat: int) -> State:
    """The position with one more discard against the seat."""
    return state.replace(discards=put(state.discards, seat, state.discards[seat] + 1))
