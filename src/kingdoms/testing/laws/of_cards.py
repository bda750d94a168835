"""The law that seats learn of declared cards only through the cards' own verbs.

Those verbs say what each seat sees. So two games in which they have shown a seat the same, and that
differ only in the cards, must look the same to it in every other way too.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, zip_longest
from random import Random

from kingdoms.core.action import Action
from kingdoms.core.declaring.question import asked
from kingdoms.core.errors import KingdomsError
from kingdoms.core.game import begin, sampled
from kingdoms.core.playing.sampling import misfit, redealt
from kingdoms.core.setup import Setup, seeded
from kingdoms.testing.cards import decks, lying, seen_of_cards, with_other_cards
from kingdoms.testing.law import Broken, When, law, require
from kingdoms.testing.laws.of_play import one_of_each_kind, wrong_attempts
from kingdoms.testing.laws.of_views import differences, some_viewers, who
from kingdoms.testing.matches import has_just_ended, just_dealt
from kingdoms.testing.playouts import AnyGame

DEALS = 3  # to set beside one, since two often agree by luck
MOST_CHOICES = 64  # of one kind of action


@law(When.OFTEN)
def cards(game: AnyGame, rng: Random) -> None:
    """Nothing that a seat is told depends on a declared card that it has not been shown.

    A sentence, a public field, `view`, a condition or the turn reads a hidden card. If it is
    secret, leave it out: views show each seat its own. If the rule gives it away, say so with
    `show`, `peek` or `lacks`, or else with skip="cards".
    """
    if game.is_over or not decks(game.rules):
        return
    viewers = some_viewers(game, rng)
    for seat in viewers:
        _compare_worlds(game, seat, rng)
    _compare_choices(game, viewers[1])
    if start := just_dealt(game):
        _compare_deals(start, rng)


def _compare_worlds(game: AnyGame, seat: int | None, rng: Random) -> None:
    """One position and one action, with the cards that the seat does not know dealt again."""
    view = game.view(seat)
    if not any(deck.hides_any(view) for deck in decks(game.rules)):
        return
    one = sampled(game.rules, redealt(view, rng), None)
    for other in (with_other_cards(view, one.state, rng) for _ in range(DEALS)):
        if one.is_over or other.is_over:
            continue
        for change in _changes_of_view(one, other, seat):
            raise Broken(f"{change} changes with cards that {who(seat)} does not know.")
        if misfit(view, one) or misfit(view, other):
            continue
        for attempt in wrong_attempts(game, rng) if view.legal_actions else ():
            this, that = str(one.why_not(attempt, by=seat)), str(other.why_not(attempt, by=seat))
            require(
                this == that,
                f"'{attempt}' is refused as {this!r} or {that!r}, by cards that {who(seat)} does "
                "not know.",
            )
        for action in one_of_each_kind([*{*one.legal_actions} & {*other.legal_actions}], rng):
            _compare(one.play(action), other.play(action), seat, f"After '{action}'")


def _compare_choices(game: AnyGame, seat: int | None) -> None:
    """Actions that move different cards unseen. A bluff goes with any card, and a leak does not."""
    kinds: dict[type, list[Action]] = {}
    for action in game.legal_actions:
        kinds.setdefault(type(action), []).append(action)
    for actions in (each for each in kinds.values() if 1 < len(each) <= MOST_CHOICES):
        alike: dict[object, dict[object, dict[object, AnyGame]]] = {}
        results = [*map(game.play, actions)]
        if len({*map(lying, results)}) == 1:
            continue  # this choice moves no card
        for after in results:
            if not has_just_ended(after):
                told = after.view(seat), *after.events(seat, since=after.number)
                by_told = alike.setdefault(seen_of_cards(after, seat), {})
                by_told.setdefault(told, {})[lying(after)] = after
        for by_told in alike.values():
            for these, those in combinations(by_told.values(), 2):
                if these.keys() != those.keys():
                    one, other = (_unlike(these, those), _unlike(those, these))
                    when = f"After '{one.last_action}' in place of '{other.last_action}'"
                    _compare(one, other, seat, when)


def _unlike(these: dict[object, AnyGame], those: dict[object, AnyGame]) -> AnyGame:
    return these[min(these, key=those.__contains__)]


def _compare_deals(game: AnyGame, rng: Random) -> None:
    """Starts that differ in the order of one deck."""
    for deck in decks(game.rules) * DEALS:
        kept = {name: value for name, value in game.settled.items() if name != deck.name}
        with suppress(KingdomsError):  # the other keys may not stand without it
            other = begin(game.rules, Setup(kept, seeded(rng.getrandbits(32))))
            for seat in None, *range(game.rules.players):
                _compare(game, other, seat, "At the start")


def _compare(one: AnyGame, other: AnyGame, seat: int | None, when: str) -> None:
    if has_just_ended(one) or has_just_ended(other):
        return
    if seen_of_cards(one, seat) != seen_of_cards(other, seat):
        return
    unseen = f"cards that {who(seat)} has not been shown"
    heard = (game.events(seat, since=game.number) for game in (one, other))
    for this, that in zip_longest(*heard):
        require(this == that, f"{when}, an event tells of {unseen}: '{this or that}'")
    for change in _changes_of_view(one, other, seat):
        raise Broken(f"{when}, {change[0].lower()}{change[1:]} changes with {unseen}.")


def _changes_of_view(one: AnyGame, other: AnyGame, seat: int | None) -> Iterator[str]:
    """What differs for the seat, the nearest cause first."""
    first, second = one.view(seat), other.view(seat)
    if first.waiting != second.waiting or bool(asked(first)) != bool(asked(second)):
        yield "Who is to act"
    if first.legal_actions != second.legal_actions:
        yield "Which actions are legal"
    if first != second:
        yield f"The view's {differences(first, second)}"
