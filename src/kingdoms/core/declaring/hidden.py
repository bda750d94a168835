"""Declared secrets and sealed answers: dealing them, showing each seat its own, and guessing."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING, Any

from kingdoms.core.chance import below, shuffled
from kingdoms.core.declaring import lasting
from kingdoms.core.declaring.key import REVEALED, Key
from kingdoms.core.declaring.question import Asked, asked, with_asked
from kingdoms.core.setup import Setup

if TYPE_CHECKING:
    from kingdoms.core.protocol import AnyRuleset
    from kingdoms.core.view import View

FACE_DOWN = Key[frozenset[str]]("_face-down", frozenset())
"""In a view, the secrets that are known to have a value, though not which."""

WHOLE = Key[Any]("_whole", None)
"""In a view of a revealed replay, the position itself, so that nothing is guessed."""


def deal(rules: AnyRuleset, state: Any, setup: Setup) -> Any:
    """The state with a value under each key that is dealt. The set-up has their places."""
    for key in rules.makeup.described_keys:
        owns = key.each(range(rules.players)) if key.dealt else []
        if owns and owns[0].name not in lasting.given(rules, setup):
            deck = key.among or ()
            if len(deck) < len(owns):
                raise key.fault(f"has {len(deck)} values to deal to {len(owns)} seats")
            for own, place in zip(owns, setup.shuffled(key.name, range(len(deck))), strict=False):
                state = state.put(own, deck[place])
    return state


def is_seen(view: View, key: Key[Any]) -> bool:
    """Whether the view has the true value of a key, or of one seat's."""
    return is_seen_by(view, key, view.seat)


def is_seen_by(view: View, key: Key[Any], seat: int | None) -> bool:
    """Whether a seat can see it. That much is public."""
    if not key.secret:
        return key.public
    is_own = seat is not None and seat == key.seat
    revealed = view.get(REVEALED)
    return (
        is_own or bool(view.outcome) or (key.name, None) in revealed or (key.name, seat) in revealed
    )


def show(view: View, state: Any) -> Any:
    """The view with its seat's share of the secrets, and without the others' sealed answers."""
    face_down = set()
    for key, value in state.extras:
        if key.secret and is_seen(view, key):
            view = view.put(key, value)
        elif key.secret and shows_presence(key):
            face_down.add(key.name)
    for piece in view.rules.makeup.pieces:
        view = piece.in_view(view, state)
    if (now := asked(view)) and now.given:
        given = tuple((seat, answer if seat == view.seat else None) for seat, answer in now.given)
        view = with_asked(view, now._replace(given=given))
    return view.put(FACE_DOWN, frozenset(face_down)) if face_down else view


def guess(view: View, state: Any, rng: Random) -> Any:
    """The state with the secrets that the view shows, and a guess at each that `redeal` left."""
    rules = view.rules
    for key in rules.makeup.described_keys:
        if key.secret or (key.dealt and not key.public):
            state = _with_guesses(view, state, key, rng)
    for piece in rules.makeup.pieces:
        state = piece.in_sample(view, state, rng)
    if (now := asked(state)) and now.given:
        state = with_asked(state, now._replace(given=(*_answers(rules, state, now, rng),)))
    return state


def shows_presence(key: Key[Any]) -> bool:
    """Whether all can see if this secret has a value."""
    if key.dealt and key.default in (key.among or ()):
        return False  # to show that a seat was not dealt the default would give it away
    return key.secret and (key.face_down or key.dealt)


def is_pile(key: Key[Any]) -> bool:
    """Whether it holds several values. How many is not declared, so only `redeal` can guess it."""
    return isinstance(key.default, tuple | frozenset) and key.default not in (key.among or ())


def _with_guesses(view: View, state: Any, key: Key[Any], rng: Random) -> Any:
    owns = key.each(range(view.rules.players))
    unknown = []
    for own in owns:
        if is_seen(view, own) or (shows_presence(own) and own.name not in view.get(FACE_DOWN)):
            if state.get(own) != view.get(own):  # `redeal` need not ask who can see what it guesses
                state = state.put(own, view.get(own))
        elif state.get(own) == own.default:
            unknown.append(own)
    if is_pile(key):
        return state
    values: Any = range(key.between[0], key.between[1] + 1) if key.between else key.among
    values = values or ((False, True) if isinstance(key.default, bool) else ())
    if shows_presence(key) and not key.dealt and key.default in values:
        values = [value for value in values if value != key.default]
    elif values and not (shows_presence(key) or key.dealt) and key.default not in values:
        values = [*values, key.default]
    left = []
    if key.dealt and unknown:
        left = shuffled(values, rng)
        for own in owns:
            if own not in unknown and state.get(own) in left:
                left.remove(state.get(own))
    for own in unknown if values else ():
        state = state.put(own, left.pop() if left else values[below(len(values), rng)])
    return state


def _answers(rules: AnyRuleset, state: Any, now: Asked, rng: Random) -> Iterator[tuple[int, Any]]:
    for seat, answer in now.given:
        if answer is None:
            legal = rules.legal_actions(with_asked(state, now.put_to((seat,))))
            answer = legal[below(len(legal), rng)] if legal else None
        yield seat, answer
