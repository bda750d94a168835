"""The law that holds a variant to the symmetries that it declares."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from random import Random

from kingdoms.core.errors import KingdomsError
from kingdoms.core.game import new_game
from kingdoms.encoding.mirror import Mirror, Rows, kept_mirrors
from kingdoms.testing.law import Broken, When, law, require
from kingdoms.testing.playouts import AnyGame, moments


@law(When.LAST)
def symmetry(game: AnyGame, rng: Random) -> None:
    """A game that is turned or recoloured plays the same, if its variants declare so.

    A rule, or a row of its encoding, favours a direction or a colour. Name only the symmetries
    that it keeps in `@symmetric`, or declare none.
    """
    if len(game.rules.makeup.parts) > 1 and not game.is_sample:
        _, *declared = kept_mirrors(game.rules)
        if declared:
            # The deal chooses, so that each moment of one game is held to the same symmetry.
            keep_step(game, Random(json.dumps(game.setup)).choice(declared))


def keep_step(game: AnyGame, mirror: Mirror) -> None:
    """Play the changed game beside this one, and raise `Broken` where they part."""
    if (setup := mirror.setup(game.setup)) is None:
        return
    rules, places, under = game.rules, cache(mirror.row), f"Under {mirror.name!r},"
    try:
        twin = new_game(rules, setup=setup)
    except KingdomsError as refusal:
        raise Broken(f"{under} the set-up is refused: {refusal}") from None
    history = game.history
    for number, now in enumerate(moments(game)):
        seat = number % rules.players
        rows = _rows(now, seat)
        case = mirror.case(rows)
        changed = {action: mirror.action(action, case) for action in now.legal_actions}
        agree = {
            "turns": twin.to_move == now.to_move,
            "scores": rules.scores(twin.state) == rules.scores(now.state),
            "outcomes": twin.outcome == now.outcome,
            "legal actions": {*twin.legal_actions} == {*changed.values()},
            "observations": mirror.gist(_rows(twin, seat)) == mirror.gist(_moved(rows, places)),
        }
        for what, holds in agree.items():
            require(holds, f"{under} the {what} differ.")
        mover, action = history[number] if number < len(history) else (None, None)
        if mover != now.to_move or action not in changed:
            return  # the end, or a move out of turn such as resigning
        twin = twin.play(changed[action])


def _rows(game: AnyGame, seat: int) -> Rows:
    return {name: bytes([*row]) for name, row in game.rules.encode(game.view(seat)).items()}


def _moved(rows: Rows, places: Callable[[str, int], Sequence[int]]) -> Rows:
    moved = {}
    for name, row in rows.items():
        line = bytearray(len(row))
        for place, number in zip(places(name, len(row)), row, strict=True):
            line[place] = number
        moved[name] = bytes(line)
    return moved
