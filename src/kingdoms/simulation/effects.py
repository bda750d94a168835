"""What new rules did to a game, found by making its moves again under the old ones."""

from itertools import pairwise
from typing import Any

import attrs

from kingdoms.core.game import sampled
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.view import View
from kingdoms.simulation.deals import AnyGame

SHOWN, OFFERED, PLAY, SCORES, PLACES = "shown", "offered", "play", "scores", "places"


def runs_alike(game: AnyGame, old: AnyRuleset) -> bool:
    """Whether the old rules, given this game's first position, do and show all that it had."""
    try:
        twin = sampled(old, game.moments()[0].state, None)
        for before, action in game.steps():
            seat = before.to_move
            if (twin.to_move, twin.legal_actions) != (seat, before.legal_actions):
                return False
            if _sight(twin.view(seat)) != _sight(before.view(seat)):
                return False
            twin = twin.play(action)
    except Exception:  # the old rules were never meant for this position
        return False
    return bool(twin.outcome == game.outcome and twin.state == game.state)


def effects(game: AnyGame, twin: AnyGame) -> set[str]:
    """The same moves under the old rules show what the new did, whatever the players knew."""
    found = set[str]()
    for before, after in pairwise(game.moments()):
        action, seat = after.last_action, after.last_mover
        if action is None or seat not in twin.waiting:
            return found | {PLAY}
        # People give their sealed answers in any order.
        before, twin = before.turned_to(seat), twin.turned_to(seat)
        if action not in twin.legal_actions:
            return found | {PLAY}
        if twin.legal_actions != before.legal_actions:
            is_barred = not {*twin.legal_actions} <= {*before.legal_actions}
            found.add(PLAY if is_barred else OFFERED)
        if not found and _sight(twin.view(seat)) != _sight(before.view(seat)):
            found.add(SHOWN)
        twin = twin.play(action)
    if twin.outcome and game.outcome:
        if twin.outcome.scores != game.outcome.scores:
            found.add(SCORES)
        if twin.outcome.ranks != game.outcome.ranks:
            found.add(PLACES)
    elif twin.is_over != game.is_over:
        found.add(PLAY)
    return found


def _sight(view: View) -> list[Any]:
    names = [field.name for field in attrs.fields(type(view))]
    return [getattr(view, name) for name in names if name != "rules" and name[0] != "_"]
