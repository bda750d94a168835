"""Laws about playing: actions, endings and purity."""

import re
from collections.abc import Sequence
from math import isfinite
from random import Random

from kingdoms.core.action import Action, tidy
from kingdoms.core.game import Game, begin, sampled
from kingdoms.core.makeup import one_game
from kingdoms.core.outcome import Outcome
from kingdoms.core.setup import Setup, recorded
from kingdoms.core.state import State
from kingdoms.core.support.words import is_name, listing, quote
from kingdoms.testing.law import When, law, require, require_json
from kingdoms.testing.playouts import AnyGame, longest, moments

MOST_TRIED = 100


@law(When.ALWAYS)
def immutable(game: AnyGame, rng: Random) -> None:
    """States are hashable, and neither they nor the rules ever change.

    A list, dict or set is kept in the state, or a hook changes `self` or its arguments. Keep
    tuples and frozen values under a Key, and return `state.put(KEY, value)`.
    """
    rules, state = game.rules, game.state
    if not isinstance(state, State):
        require(False, f"`start` or `apply` returned {quote(state)}, not a state.")
    before = hash(state)
    if game.legal_actions:
        action = rng.choice(game.legal_actions)
        rules.apply(state, action)
        require(hash(state) == before, f"Playing '{action}' changes the earlier state.")
    kept = vars(one_game(rules)).keys() - rules.options.keys()
    require(not kept, f"The rules keep {listing(sorted(kept))} on self.")


@law(When.ALWAYS)
def progress(game: AnyGame, rng: Random) -> None:
    """Until the end, one seat is to move and has an action.

    `offers` gives nothing in some position, or `outcome` misses an ending. To take actions away,
    override `forbids`: the game's last resort then applies when none is left.
    """
    if game.is_over:
        return
    seat = game.to_move
    require(type(seat) is int and 0 <= seat < game.rules.players, f"{quote(seat)} is to move.")
    require(game.legal_actions, f"Seat {seat} has no action, but the game is not over.")
    for action in game.legal_actions:
        require(isinstance(action, Action), f"{quote(action)} is offered, but is no Action.")


@law(When.LAST)
def ending(game: AnyGame, rng: Random) -> None:
    """Every game ends, however it is played.

    An action can be repeated without using anything up, so count its uses under a Key. If games
    may rightly be this long, override `longest_game`.
    """
    first: dict[object, int] = {}
    for number, moment in enumerate(moments(game)):
        earlier = first.setdefault(moment.state, number)
        require(
            earlier == number or moment.is_over,
            f"The position after action {number} is that after action {earlier}: play can cycle.",
        )
    most = longest(game.rules)
    require(number <= most, f"The game goes on past {most:,} actions.")


@law(When.LAST)
def repeatable(game: AnyGame, rng: Random) -> None:
    """The same start and the same actions give the same game.

    A hook uses the `random` module, the clock, or something kept in a class or global variable.
    Take chance from `setup` or from a Chance in the state, and keep all else in the state.
    """
    first, *later = moments(game)
    if first.is_sample:
        again = sampled(game.rules, first.state, first.outcome)
    else:
        again = begin(game.rules, Setup(first.settled, recorded))
    _require_alike(first, again, "the start")
    for number, (moment, played) in enumerate(zip(later, game.history, strict=True), 1):
        again = again.replayed(*played)
        _require_alike(moment, again, f"action {number}")


def _require_alike(game: AnyGame, again: AnyGame, where: str) -> None:
    for field in "state", "to_move", "legal_actions", "outcome":
        same = getattr(game, field) == getattr(again, field)
        require(same, f"Played again, {where} gives another `{field}`.")


@law(When.OFTEN)
def legality(game: AnyGame, rng: Random) -> None:
    """`play` accepts exactly the legal actions, and refuses others with a reason.

    `offers` lists an action twice or one that `apply` cannot play, `read` takes text for what it
    is not, or `explain` fails on an action that it does not expect.
    """
    legal = game.legal_actions
    for action in legal if len(legal) <= MOST_TRIED else rng.sample(legal, MOST_TRIED):
        require(legal.count(action) == 1, f"'{action}' is offered twice.")
        game.play(action, by=game.to_move)
    for attempt in wrong_attempts(game, rng):
        refusal = game.why_not(attempt)
        if refusal is None:
            # The same words in another order may be another way to write a legal action.
            played = game.play(attempt).history[-1][1]
            same_words = sorted(tidy(str(played)).split()) == sorted(tidy(str(attempt)).split())
            require(same_words, f"'{attempt}' is not legal, but is played as '{played}'.")
        else:
            rule = refusal.rule
            require(is_name(rule), f"{quote(rule)} is no rule id, such as 'must-connect'.")
            require(str(refusal).strip(), f"'{attempt}' is refused without a reason.")


def wrong_attempts(game: AnyGame, rng: Random) -> list[Action | str]:
    """Nonsense, forbidden actions, and a few of each kind that was legal earlier."""
    kinds: dict[type, list[Action]] = {}
    offered = () if game.is_over else game.rules.offers(game.state)
    earlier = [before.legal_actions for before, _ in game.steps(game.number - 12)]
    legal = set(game.legal_actions)
    for action in (action for actions in (offered, *earlier) for action in actions):
        if action not in legal:
            kinds.setdefault(type(action), []).append(action)
    return [
        "no such action",
        *(action for kind in kinds.values() for action in (kind[0], rng.choice(kind))),
    ]


def one_of_each_kind(actions: Sequence[Action], rng: Random) -> list[Action]:
    mixed = rng.sample(sorted(actions, key=str), len(actions))
    return [*{type(action): action for action in mixed}.values()]


@law(When.OFTEN)
def notation(game: AnyGame, rng: Random) -> None:
    """Each action has notation of its own, which plays it.

    An action's `__str__` leaves out a field, or two kinds of action are written alike. Letter case
    and spacing do not tell actions apart.
    """
    meanings: dict[str, Action] = {}
    for action in game.legal_actions:
        other = meanings.setdefault(tidy(str(action)), action)
        require(other == action, f"{other!r} and {action!r} are both written '{action}'.")
        require(not re.fullmatch(r"resign \d+", tidy(str(action))), f"'{action}' means resigning.")
    for action in {type(action): action for action in game.legal_actions}.values():
        played = Game.judge(game, f" {action}  ")
        require(played == action, f"'{action}' plays {played!r}, not {action!r}.")
        require_json(action.to_dict(), f"The dict of '{action}'")


@law(When.OFTEN)
def outcomes(game: AnyGame, rng: Random) -> None:
    """An outcome has a rank and a score for each seat, and a reason.

    It was built field by field. `Outcome.ranked(scores, reason)` gets ties right.
    """
    outcome, players = game.outcome or game.resign(game.waiting[0]).outcome, game.rules.players
    require(isinstance(outcome, Outcome), f"`outcome` returned {quote(outcome)}.")
    assert outcome
    for name, row in ("ranks", outcome.ranks), ("scores", outcome.scores):
        is_row = type(row) is tuple and all(type(n) in (int, float) and isfinite(n) for n in row)
        require(is_row and len(row) == players, f"The {name} are {row!r}, not {players} numbers.")
    proper = Outcome.ranked([-rank for rank in outcome.ranks], outcome.reason).ranks
    require(outcome.ranks == proper, f"The ranks are {outcome.ranks}, not {proper}.")
    require(isinstance(outcome.reason, str) and outcome.reason, "The outcome has no reason.")


@law(When.ALWAYS)
def invariants(game: AnyGame, rng: Random) -> None:
    """The game's own invariants hold.

    A piece was taken from one place and not put in another. If the variant means to change this
    fact, override `invariants` and replace or drop that entry.
    """
    for fact, holds in game.rules.invariants(game.state).items():
        require(holds, f"It is not true that {fact}.")
