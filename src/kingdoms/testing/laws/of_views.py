"""Laws about what players know: views, samples and events."""

from itertools import cycle, islice
from random import Random
from typing import Any
from xml.etree.ElementTree import fromstring

import attrs

from kingdoms.core.declaring.hidden import is_pile, is_seen
from kingdoms.core.declaring.key import Key
from kingdoms.core.event import Event
from kingdoms.core.support.words import listing
from kingdoms.core.view import View
from kingdoms.testing.law import Broken, When, law, require, require_json
from kingdoms.testing.matches import finished
from kingdoms.testing.playouts import AnyGame, moments, play_out

TRIES = 120  # samples, of which one must keep a key


def some_viewers(game: AnyGame, rng: Random) -> list[int | None]:
    """The seat to move, and one other seat or a spectator."""
    others = [seat for seat in (None, *range(game.rules.players)) if seat != game.to_move]
    return [game.to_move, rng.choice(others)]


def who(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


def differences(one: View, other: View) -> str:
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
    seat = rng.choice(some_viewers(game, rng))
    view = game.view(seat)
    hash(view)
    require(view == game.view(seat), f"Asked twice, {who(seat)} gets two different views.")
    require_json(view.to_dict(), "The view")
    if game.is_over or rng.random() < 0.1:
        require(str(view).strip(), "The view's text is empty.")
        fromstring(view.svg())


@law(When.OFTEN)
def samples(game: AnyGame, rng: Random) -> None:
    """A sample has the view that it came from, keeps the variant's state, and plays to an end.

    `redeal` leaves out or changes something that the view shows, guesses what can no longer be
    true, or takes its chance from anything but `rng`.
    """
    for key, _ in game.state.extras:
        _require_kept(game, key, rng)
    for seat in some_viewers(game, rng):
        view, luck = game.view(seat), rng.random()
        sample = view.sample(Random(luck))
        if (seen := sample.view(seat)) != view:
            require(False, f"A sample for {who(seat)} has another {differences(view, seen)}.")
        require(sample.state == view.sample(Random(luck)).state, "One rng gives two samples.")
        facts = game.rules.invariants(sample.state)
        for fact, holds in game.rules.invariants(game.state).items():
            is_kept = facts.get(fact, True) or not holds
            require(is_kept, f"In a sample for {who(seat)}, it is not true that {fact}.")
    if rng.random() < 0.1 and not _ends(sample, rng):
        # If the game itself can get stuck, the fault is for another law to name.
        require(not all(_ends(game, rng) for _ in range(20)), "A sample does not play to an end.")


def _require_kept(game: AnyGame, key: Key[Any], rng: Random) -> None:
    """Some sample has a value under the key. For a secret, that must be a guess."""
    seats = [*range(game.rules.players)]
    blind = [seat for seat in seats if key.secret and not is_seen(game.view(seat), key)]
    tried = (game.view(seat).sample(rng) for seat in islice(cycle(blind or seats), TRIES))
    if all(sample.state.get(key) == key.default for sample in tried):
        whose = " by a seat that cannot see it" if blind else ""
        raise Broken(f"Every sample{whose} forgets {key.name!r}.", _why_forgotten(key))


def _why_forgotten(key: Key[Any]) -> str:
    cure = "a guess of your own under it in `redeal`, by `rng` alone."
    if not key.secret:
        return (
            "No view shows this key. If all may see it, declare it with `public=True`. If not, "
            f"declare it with `secret=True` and its range, or put {cure}"
        )
    if is_pile(key):
        kind = type(key.default).__name__
        return f"Nothing says how many values this secret {kind} holds, so put {cure}"
    return f"This secret has no values to guess from. Give it `among` or `between`, or put {cure}"


def _ends(game: AnyGame, rng: Random) -> bool:
    """Whether random play ends the game under way, and in a match deals the next."""
    before = finished(game)
    return any(now.is_over or finished(now) > before for now in play_out(game, rng.choice))


@law(When.LAST)
def events(game: AnyGame, rng: Random) -> None:
    """Events are readable and JSON-ready, and those that are past never change.

    An event holds something that changes, or `narrate` or `tell` depends on more than the state
    and the action. Make each event a frozen attrs subclass of Event.
    """
    seat = rng.choice(some_viewers(game, rng))
    told = game.events(seat)
    for event in {type(event): event for event in told}.values():
        require(isinstance(event, Event) and str(event).strip(), f"{event!r} has no text.")
        require_json(event.to_dict(), f"The event '{event}'")
        hash(event)
    for earlier in game, rng.choice(moments(game)):
        for then, now in zip(earlier.events(seat), told, strict=False):
            require(then == now, f"The event '{then}' has become '{now}'.")
