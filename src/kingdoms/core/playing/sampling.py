"""Guessing the whole position from a view, and telling whether a guess fits it."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, Any

from kingdoms.core.declaring import hidden
from kingdoms.core.declaring.question import DECLINE, asked

if TYPE_CHECKING:
    from kingdoms.core.game import Game
    from kingdoms.core.view import View


def misfit(view: View, game: Game[Any, Any]) -> str | None:
    """How this seat could tell a game from its own, if it could."""
    if view.outcome is not None:
        return None
    if game.outcome is not None:
        return "the game is over"
    if game.to_move != view.to_move:
        return f"seat {game.to_move} is to move"
    now, theirs = (asked(view), asked(game.state)) if view.extras else (None, None)
    if (now and now.seats) != (theirs and theirs.seats):
        return "other seats are waiting"
    if theirs and any(answer is None for _, answer in theirs.given):
        return "a seat that has chosen had nothing to choose"
    for seat in now.seats if now else (game.to_move,):
        legal = game.turned_to(seat).legal_actions
        if seat == view.seat:
            if legal != view.legal_actions and {*legal} != {*view.legal_actions}:
                return f"seat {seat} has other legal actions"
        elif not legal or (now and legal == (DECLINE,)):
            return f"seat {seat} is asked, but has nothing to play"
    return None


def redealt(view: View, rng: Random) -> Any:
    """A state with the secrets dealt anew, which the view may yet rule out."""
    state = view.rules.redeal(view, rng)
    if not (view.extras or view.rules.makeup.described_keys):
        return state
    for key, value in view.extras:
        if all(key != held for held, _ in state.extras) and key != hidden.FACE_DOWN:
            state = state.put(key, value)
    return hidden.guess(view, state, rng)
