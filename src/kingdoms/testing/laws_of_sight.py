"""Laws about what players know: views, samples, events and secrets."""

from collections.abc import Iterator
from random import Random
from typing import Any
from xml.etree.ElementTree import fromstring

import attrs

from kingdoms.core.chance import Chance
from kingdoms.core.event import Event
from kingdoms.core.game import Game, sampled
from kingdoms.core.state import State
from kingdoms.core.view import View
from kingdoms.core.words import listing
from kingdoms.testing.law import When, law, require, require_json
from kingdoms.testing.laws_of_play import wrong_attempts
from kingdoms.testing.playouts import AnyGame, moments, play_out


def _seats(game: AnyGame, rng: Random) -> list[int | None]:
    """The seat to move, and one other pair of eyes."""
    others = [seat for seat in (None, *range(game.rules.players)) if seat != game.to_move]
    return [game.to_move, rng.choice(others)]


def _who(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


def _differences(one: View, other: View) -> str:
    fields = [field.name for field in attrs.fields(type(one)) if field.name != "extras"]
    names = [name for name in fields if getattr(one, name) != getattr(other, name)]
    names += sorted({key.name for key, _ in {*one.extras} ^ {*other.extras}})
    return listing(f"`{name}`" for name in names)


@law(When.OFTEN)
def views(game: AnyGame, rng: Random) -> None:
    """A view is a hashable, JSON-ready value that can be drawn.

    A view field or a public Key holds a list, a Chance or an object of another kind. Use numbers,
    text, tuples, enums and frozen attrs classes.
    """
    seat = rng.choice(_seats(game, rng))
    view = game.view(seat)
    hash(view)
    require(view == game.view(seat), f"Asked twice, {_who(seat)} gets two different views.")
    require_json(view.to_dict(), "The view")
    if game.is_over or rng.random() < 0.1:
        require(str(view).strip(), "The view's text is empty.")
        fromstring(view.svg())


@law(When.OFTEN)
def secrecy(game: AnyGame, rng: Random) -> None:
    """Nothing that a seat is told depends on what is hidden from it.

    The view, a refusal, an event or the choice of who moves next reads another hand or the deck.
    Hide an event's secrets in its `seen_by`. To reveal something on purpose, `tell` it, show it in
    the view, and keep it in `redeal`.
    """
    for seat in _seats(game, rng):
        view = game.view(seat)
        holds_all = any(isinstance(part, State | Game) for part in _parts(view))
        require(not holds_all, f"The view of {_who(seat)} holds a whole state.")
        one, other = _two_worlds(view, rng)
        if (first := one.view(seat)) != (second := other.view(seat)):
            leak = _differences(first, second)
            require(False, f"In the view of {_who(seat)}, {leak} changes with what is hidden.")
        if view.legal_actions and one.state != other.state and first == view:
            _compare_play(game, one, other, rng)


def _parts(value: Any) -> Iterator[object]:
    yield value
    if attrs.has(type(value)):
        value = [getattr(value, field.name) for field in attrs.fields(type(value))]
    if isinstance(value, tuple | list | frozenset):
        for part in value:
            if not isinstance(part, int | str):
                yield from _parts(part)


def _two_worlds(view: View, rng: Random) -> tuple[AnyGame, AnyGame]:
    """Two games that differ in their secrets alone: dice that have yet to roll will roll alike."""
    one, other = view.sample(rng), view.sample(rng)
    return one, sampled(view.rules, _with_luck_of(one.state, other.state), other.outcome)


def _with_luck_of(model: Any, value: Any) -> Any:
    if isinstance(value, Chance) and isinstance(model, Chance):
        return model
    if type(value) is type(model) is tuple and len(value) == len(model):
        return tuple(map(_with_luck_of, model, value))
    if type(value) is type(model) and isinstance(value, State):
        fields = attrs.fields(type(value))
        return value.replace(
            **{
                f.alias: _with_luck_of(getattr(model, f.name), getattr(value, f.name))
                for f in fields
            }
        )
    return value


def _compare_play(game: AnyGame, one: AnyGame, other: AnyGame, rng: Random) -> None:
    mover = game.to_move
    for attempt in wrong_attempts(game, rng):
        this, that = str(one.why_not(attempt)), str(other.why_not(attempt))
        require(this == that, f"'{attempt}' is refused as {this!r} or {that!r}, by what is hidden.")
    actions = rng.sample(game.legal_actions, len(game.legal_actions))
    for action in {type(action): action for action in actions}.values():
        first, second = one.play(action), other.play(action)
        for seat in mover, None:
            told = [
                (a, b)
                for a, b in zip(first.events(seat), second.events(seat), strict=False)
                if a != b
            ]
            if told and first.view(seat) == second.view(seat):
                require(False, f"After '{action}', {_who(seat)} is told a secret: '{told[0][0]}'")
            require(
                told or first.to_move == second.to_move or first.is_over or second.is_over,
                f"After '{action}', who moves next changes with what is hidden.",
            )


@law(When.OFTEN)
def samples(game: AnyGame, rng: Random) -> None:
    """A sample has the view that it came from, keeps the variant's state, and plays to an end.

    State is kept under a Key that no view shows and `redeal` does not rebuild. Declare it with
    `public=True`, or if it is secret, deal it anew in `redeal`, by `rng` alone.
    """
    for seat in _seats(game, rng):
        view, luck = game.view(seat), rng.random()
        sample = view.sample(Random(luck))
        if (seen := sample.view(seat)) != view:
            require(False, f"A sample for {_who(seat)} has another {_differences(view, seen)}.")
        require(sample.state == view.sample(Random(luck)).state, "One rng gives two samples.")
        facts = game.rules.invariants(sample.state)
        for fact, holds in game.rules.invariants(game.state).items():
            is_kept = facts.get(fact, True) or not holds
            require(is_kept, f"In a sample for {_who(seat)}, it is not true that {fact}.")
    everyone = [*range(game.rules.players)] * 20
    for key, _ in game.state.extras:
        kept = (game.view(seat).sample(rng).state.get(key) != key.default for seat in everyone)
        require(any(kept), f"Every sample forgets {key.name!r}.")
    if rng.random() < 0.1:
        *_, last = play_out(sample, rng.choice)
        require(last.is_over or not _always_ends(game, rng), "A sample does not play to an end.")


def _always_ends(game: AnyGame, rng: Random) -> bool:
    """If the game itself can get stuck, the fault is for another law to name."""
    return all([*play_out(game, rng.choice)][-1].is_over for _ in range(20))


@law(When.LAST)
def events(game: AnyGame, rng: Random) -> None:
    """Events are readable and JSON-ready, and those that are past never change.

    An event holds something that changes, or `narrate` or `tell` depends on more than the state
    and the action. Make each event a frozen attrs subclass of Event.
    """
    seat = rng.choice(_seats(game, rng))
    told = game.events(seat)
    for event in {type(event): event for event in told}.values():
        require(isinstance(event, Event) and str(event).strip(), f"{event!r} has no text.")
        require_json(event.to_dict(), f"The event '{event}'")
        hash(event)
    for earlier in game, rng.choice(moments(game)):
        for then, now in zip(earlier.events(seat), told, strict=False):
            require(then == now, f"The event '{then}' has become '{now}'.")
