"""The players of a play-test, and the handicaps that make an experiment of one."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from math import log
from random import Random

import attrs

from kingdoms.bots.learning.learned import Learned
from kingdoms.core.action import Action
from kingdoms.core.chance import shuffled
from kingdoms.core.game import sampled
from kingdoms.core.protocol import AnyRuleset, Bot
from kingdoms.core.view import View
from kingdoms.running.uses import MOST_ACTIONS, kind_name, kinds_of_action
from kingdoms.search.narrowing import narrowed

NOISE = 0.05  # of the usual gap between two actions, so that close choices vary from game to game
FEW_WAYS = 12
WEIGHED = 3  # of each new kind of action, by a hasty player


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
        # Drawn in the order of the actions, so that two players with one generator share it.
        return max(
            view.legal_actions, key=lambda a: rated[a] - noise * log(rng.expovariate(1) + 1e-12)
        )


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
        return chosen_from(self._allowed(view), self.player, view, rng)

    def allows(self, view: View, action: Action) -> bool:
        """Whether it may play what its player would."""
        return action in self._allowed(view)

    def _allowed(self, view: View) -> Sequence[Action]:
        within = habits(view.rules, view.legal_actions).get(self.habit)
        return [a for a in view.legal_actions if not within or (a in within) == self.always]


@attrs.frozen
class Ignorant:
    """Thinks that it is playing the old rules. It declines a new question, or answers at random."""

    player: Bot
    old: AnyRuleset

    def __call__(self, view: View, rng: Random) -> Action:
        legal, new = view.legal_actions, kinds_of_action(view.rules) - kinds_of_action(self.old)
        kinds = {kind for kind in {*map(type, legal)} if kind_name(kind) not in new}
        known = [each for each in legal if type(each) in kinds]
        if len(known) == 1:
            return known[0]
        if not known:
            return rng.choice(legal)
        # The guess takes none of the player's luck, which it shares with one who knows the rules.
        guess = View.guess(view, Random(hash(rng.getstate()[1])))
        old = sampled(self.old, guess, None).view(view.seat)
        if old.legal_actions == legal:
            return self.player(old, rng)
        spelt = {str(each): each for each in known}
        allowed = [each for each in old.legal_actions if str(each) in spelt]
        return (
            spelt[str(chosen_from(allowed, self.player, old, rng))]
            if allowed
            else rng.choice(known)
        )


@attrs.frozen
class Hasty:
    """Thinks by the new rules only where they offer new actions, and then weighs only a few."""

    player: Bot
    ignorant: Ignorant

    def __call__(self, view: View, rng: Random) -> Action:
        legal, known = view.legal_actions, kinds_of_action(self.ignorant.old)
        if not (
            new := [
                kind for kind in dict.fromkeys(map(type, legal)) if kind_name(kind) not in known
            ]
        ):
            return self.ignorant(view, rng)
        unseen: set[Action] = set()
        for kind in new:
            unseen.update(shuffled([a for a in legal if type(a) is kind], rng)[WEIGHED:])
        return chosen_from([each for each in legal if each not in unseen], self.player, view, rng)


def chosen_from(allowed: Sequence[Action], player: Bot, view: View, rng: Random) -> Action:
    if len(allowed) == 1:
        return allowed[0]
    choice = player(
        narrowed(view, allowed) if len(allowed) < len(view.legal_actions) else view, rng
    )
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
