"""The law that no seat is told a secret.

It sets games side by side that a seat cannot tell apart by its view: they differ in the hidden
cards, in a hidden choice, in a hidden roll or in the deal. That seat must hear the same in each.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from random import Random
from typing import Any

import attrs

from kingdoms.core.action import Action
from kingdoms.core.chance import Chance
from kingdoms.core.common_events import Declined
from kingdoms.core.declaring.question import DECLINE, asked
from kingdoms.core.errors import KingdomsError
from kingdoms.core.event import Event
from kingdoms.core.game import Game, begin, sampled
from kingdoms.core.matches.keys import Deals
from kingdoms.core.playing.sampling import redealt
from kingdoms.core.setup import Setup, seeded
from kingdoms.core.state import State
from kingdoms.core.view import MOST_DEALS
from kingdoms.testing.cards import lying, seen_of_cards, without_decks
from kingdoms.testing.law import When, law, require
from kingdoms.testing.laws.of_play import one_of_each_kind, wrong_attempts
from kingdoms.testing.laws.of_views import differences, some_viewers, who
from kingdoms.testing.matches import has_just_ended, just_dealt
from kingdoms.testing.playouts import AnyGame

MOST_CHOICES = 12  # of one kind of action, side by side


@law(When.OFTEN)
def secrecy(game: AnyGame, rng: Random) -> None:
    """Whatever a seat is told, on any seat's move, follows from what it may see.

    A view, a refusal, an event or the choice of who moves next gives away another hand, the deck or
    a hidden choice. Leave a secret field out of its action's sentence, or hide the event in
    `witness` or its own `seen_by`. To reveal something on purpose, show it in the view too, or
    move the cards or counters with `show=True`.
    """
    viewers = some_viewers(game, rng)
    for seat in viewers:
        _compare_worlds(game, seat, rng)
    if not game.is_over:
        _compare_choices(game, viewers[1], rng)
    if start := just_dealt(game):
        _compare_deals(start, rng)


def _compare_worlds(game: AnyGame, seat: int | None, rng: Random) -> None:
    """The same action, in games that differ in what is hidden from the seat, or in their dice."""
    view = game.view(seat)
    holds_all = any(isinstance(part, State | Game) for part in _parts(view))
    require(not holds_all, f"The view of {who(seat)} holds a whole state.")
    # Samples would do, but they are chosen to agree on the very things that might leak.
    deals = (sampled(game.rules, redealt(view, rng), view.outcome) for _ in range(MOST_DEALS))
    worlds = [*islice((world for world in deals if world.is_over == game.is_over), 2)]
    if len(worlds) < 2:
        return  # which is for the law of samples to name
    one, lucky = worlds
    other = sampled(game.rules, _with_luck_of(one.state, lucky.state), lucky.outcome)
    if other.is_over != game.is_over:
        return
    if (first := one.view(seat)) != (second := other.view(seat)):
        leak = differences(first, second)
        require(False, f"In the view of {who(seat)}, {leak} changes with what is hidden.")
    if first != view or game.is_over:
        return
    if (now := asked(game.state)) and now.question.optional:
        require(
            all(world.legal_actions != (DECLINE,) for world in worlds),
            f"Seat {game.to_move} is asked to {now.prompt} only if it can, which gives away what "
            "it hides. Add an answer with no condition, so that it is always asked.",
        )
    if one.state != other.state:
        for attempt in wrong_attempts(game, rng) if view.legal_actions else ():
            this, that = str(one.why_not(attempt, by=seat)), str(other.why_not(attempt, by=seat))
            require(
                this == that, f"'{attempt}' is refused as {this!r} or {that!r}, by what is hidden."
            )
        for action in one_of_each_kind([*{*one.legal_actions} & {*other.legal_actions}], rng):
            _compare_play(one, other, action, [*dict.fromkeys([seat, None])], seat == game.to_move)
    if lucky.state != other.state:
        for action in one_of_each_kind(other.legal_actions, rng):
            if action in lucky.legal_actions:
                _compare(seat, lucky.play(action), other.play(action), f"After '{action}'")


def _compare_play(
    one: AnyGame, other: AnyGame, action: Action, seats: list[int | None], is_mover: bool
) -> None:
    first, second = one.play(action), other.play(action)
    has_ended = has_just_ended(first) or has_just_ended(second)
    for seat in seats:
        _compare(seat, first, second, f"After '{action}'")
        if is_mover and first.to_move != second.to_move and not has_ended:
            heard = zip(first.events(seat), second.events(seat), strict=False)
            require(
                any(a != b for a, b in heard)
                or seen_of_cards(first, seat) != seen_of_cards(second, seat),
                f"After '{action}', who moves next changes with what is hidden.",
            )


def _compare_choices(game: AnyGame, seat: int | None, rng: Random) -> None:
    """Different actions in one game, which leave a seat other than the mover with the same view."""
    kinds: dict[type, list[Action]] = {}
    for action in game.legal_actions:
        kinds.setdefault(type(action), []).append(action)
    seen: dict[object, AnyGame] = {}
    for actions in kinds.values():
        # Neighbours in the list tend to differ in one field, which may be the only secret one.
        first = rng.randint(0, max(0, len(actions) - MOST_CHOICES))
        for action in actions[first : first + MOST_CHOICES]:
            after = game.play(action)
            if (twin := seen.setdefault(after.view(seat), after)) is not after:
                _compare(
                    seat,
                    after,
                    twin,
                    f"After '{action}', which looks just like '{twin.last_action}'",
                )


def _compare_deals(game: AnyGame, rng: Random) -> None:
    """Starts that differ in one key of the set-up."""
    setup = game.settled
    for key in setup:
        kept = {name: value for name, value in setup.items() if name != key}
        with suppress(KingdomsError):  # the other keys may not stand without it
            other = begin(game.rules, Setup(kept, seeded(rng.getrandbits(32))))
            for seat in None, *range(game.rules.players):
                _compare(seat, game, other, "At the start")


def _compare(seat: int | None, one: AnyGame, other: AnyGame, when: str) -> None:
    """If the games still differ in a way that the seat cannot see, it must have heard the same."""
    if one.view(seat) != other.view(seat):
        return
    if any(has_just_ended(game) and not game.is_over for game in (one, other)):
        return  # these views are of the next game, and so not of what the last one showed
    rest = without_decks(one)
    is_same = lying(one) == lying(other) and rest == _with_luck_of(rest, without_decks(other))
    if not is_same and seen_of_cards(one, seat) == seen_of_cards(other, seat):
        for this, that in zip_longest(_heard(one, seat), _heard(other, seat)):
            require(this == that, f"{when}, {who(seat)} is told a secret: '{this or that}'")


def _heard(game: AnyGame, seat: int | None) -> list[Event]:
    """The last action's events, less the sealed answers that it is meant to reveal."""
    events = [*game.events(seat, since=game.number)]
    now = game.previous and asked(game.previous.state)
    if now and now.question.sealed and not now.seats[1:]:
        answers = game.rules.makeup.answers[now.question].actions
        kinds = (Declined, *(each.event for each in answers if hasattr(each, "event")))
        return [each for each in events if not isinstance(each, kinds)]
    return events


def _parts(value: Any) -> Iterator[object]:
    yield value
    if attrs.has(type(value)):
        value = [getattr(value, field.name) for field in attrs.fields(type(value))]
    if isinstance(value, tuple | list | frozenset):
        for part in value:
            if not isinstance(part, int | str):
                yield from _parts(part)


def _with_luck_of(model: Any, value: Any) -> Any:
    if value == model:
        return value
    if isinstance(value, Chance) and isinstance(model, Chance):
        return model
    if isinstance(value, Deals) and isinstance(model, Deals):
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
