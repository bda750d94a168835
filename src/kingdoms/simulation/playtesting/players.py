"""The players of a play-test, and the handicaps that make an experiment of one."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from math import log
from random import Random

import attrs

from kingdoms.bots.learning.learned import Learned
from kingdoms.core.action import Action
from kingdoms.core.declaring.question import Decline
from kingdoms.core.game import sampled
from kingdoms.core.protocol import AnyRuleset, Bot
from kingdoms.core.view import View
from kingdoms.running.uses import MOST_ACTIONS, kind_name, kinds_of_action
from kingdoms.search.narrowing import narrowed

NOISE = 0.05  # of the usual gap between two actions, so that close choices vary from game to game
FEW_WAYS = 12


def _for_any_rules(learned: Learned) -> Learned:
    return learned.for_any_rules()


@attrs.frozen
class Learner:
    """A learned bot without its search, so that it can play many more games, of any rules."""

    learned: Learned = attrs.field(converter=_for_any_rules)

    def __call__(self, view: View, rng: Random) -> Action:
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        rated = self.learned.quick_ratings(view, rng)
        noise = NOISE * self.learned.usual_gap
        return max(rated, key=lambda each: rated[each] - noise * log(rng.expovariate(1) + 1e-12))


@attrs.frozen
class Careless:
    """Makes half of its moves at random."""

    player: Bot

    def __call__(self, view: View, rng: Random) -> Action:
        return rng.choice(view.legal_actions) if rng.random() < 0.5 else self.player(view, rng)


@attrs.frozen
class Stubborn:
    """Keeps to a habit whenever it can, or else shuns it, and plays as usual otherwise."""

    player: Bot
    habit: str
    always: bool

    def __call__(self, view: View, rng: Random) -> Action:
        if not (within := habits(view.rules, view.legal_actions).get(self.habit)):
            return self.player(view, rng)
        allowed = [each for each in view.legal_actions if (each in within) == self.always]
        return _among(allowed, self.player, view, rng)


@attrs.frozen
class Ignorant:
    """Thinks that it is playing the old rules. It declines a new question, or answers at random."""

    player: Bot
    old: AnyRuleset

    def __call__(self, view: View, rng: Random) -> Action:
        legal, new = view.legal_actions, kinds_of_action(view.rules) - kinds_of_action(self.old)
        known = [each for each in legal if kind_name(type(each)) not in new]
        if not known or all(isinstance(each, Decline) for each in known):
            return rng.choice(known or legal)
        spelt = {str(each): each for each in known}
        old = sampled(self.old, View.guess(view, rng), None).view(view.seat)
        allowed = [each for each in old.legal_actions if str(each) in spelt]
        return spelt[str(_among(allowed, self.player, old, rng))] if allowed else rng.choice(known)


def _among(allowed: Sequence[Action], player: Bot, view: View, rng: Random) -> Action:
    if len(allowed) == 1:
        return allowed[0]
    choice = player(narrowed(view, allowed), rng)
    if choice in allowed:
        return choice
    spelt = (each for each in allowed if str(each) == str(choice))
    return next(spelt, None) or rng.choice(allowed)


def habits(rules: AnyRuleset, legal: Sequence[Action]) -> dict[str, list[Action]]:
    """The simple ways to narrow this choice: to a kind of action, to one action, or to an end."""
    kinds: dict[type, list[Action]] = {}
    for action in legal:
        kinds.setdefault(type(action), []).append(action)
    found = {}
    for kind, ways in kinds.items():
        name = kind_name(kind)
        if len(kinds) > 1:
            found[f"'{name}'"] = ways
        if len(ways) == 1:
            continue
        if _ways_ever(rules).get(kind, len(ways)) <= FEW_WAYS:
            found |= {f"'{way}'": [way] for way in ways}
        found[f"the first '{name}' on offer"] = ways[:1]
        found[f"the last '{name}' on offer"] = ways[-1:]
    return found


@lru_cache(maxsize=16)
def _ways_ever(rules: AnyRuleset) -> dict[type, int]:
    counts: dict[type, int] = {}
    for action in islice(rules.all_actions(), MOST_ACTIONS):
        counts[type(action)] = counts.get(type(action), 0) + 1
    return counts
