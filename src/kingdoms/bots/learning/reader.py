"""What a learner sees of a view: its teacher's summary, and the facts that any game has."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from operator import sub
from random import Random
from typing import Any, NamedTuple

from kingdoms.bots.learning import facts
from kingdoms.core.action import Action
from kingdoms.core.chance import below
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.state import Extensible
from kingdoms.core.view import View
from kingdoms.search.thinking import Bonuses, LearningInputs, guessed_game, guessed_state, lead

TEACHERS = "strong", "greedy"
FEW_FACTS = 48  # of each sort, beside a teacher's own numbers
MANY_FACTS = 160
SAMPLES = 12
TRIES = 60  # of all the actions in all the samples


class Names(NamedTuple):
    """The facts that a learner looks at, in the order of its numbers."""

    position: tuple[str, ...]
    action: tuple[str, ...]


def teacher_of(rules: AnyRuleset) -> str:
    """The name of the bot that a learner starts from."""
    return next((name for name in TEACHERS if name in rules.bots()), "random")


def is_printed(action: Action, rules: AnyRuleset) -> bool:
    """Whether an action is one of a shipped game's own."""
    return type(action).__module__ == f"{rules.makeup.game.__module__.rpartition('.')[0]}.actions"


class Reader:
    """Turns the views of one ruleset into numbers.

    Attributes:
        teacher: The game's best bot, or `None`.
        is_taught: Whether that bot has `learning_inputs`, which replace the game's own fields.
        bonuses: How those count bonuses, if they do.
    """

    def __init__(self, rules: AnyRuleset, names: Names, *, is_format_1: bool = False) -> None:
        bots, name = rules.bots(), teacher_of(rules)
        teacher: Any = bots[name]() if name in TEACHERS else None
        has_changed = is_format_1 and hasattr(teacher, "for_format_1")
        self.teacher: Any = teacher.for_format_1() if has_changed else teacher
        self.is_taught, self.names = hasattr(self.teacher, "learning_inputs"), names
        self.bonuses: Bonuses | None = getattr(self.teacher, "bonuses", None)
        self._action = lru_cache(maxsize=4096)(self._action_row)

    @classmethod
    def for_views(cls, rules: AnyRuleset, views: Sequence[View]) -> "Reader":
        """A reader for whatever facts vary among these views and their actions."""
        is_taught = cls(rules, Names((), ())).is_taught
        most = FEW_FACTS if is_taught else MANY_FACTS
        positions = [
            facts.of_variants(view, rules, view.seat) if is_taught else facts.of_view(view)
            for view in views
        ]
        actions = [action for view in views for action in view.legal_actions[:200]]
        known = {action: facts.of_action(action) for action in dict.fromkeys(actions)}
        if is_taught:  # its own numbers say more about the game's actions than their fields do
            for action, found in known.items():
                if is_printed(action, rules):
                    known[action] = dict([*found.items()][:1])
        names = positions, [known[action] for action in actions]
        return cls(rules, Names(*[facts.commonest(seen, most) for seen in names]))

    def __call__(self, view: View, rng: Random) -> LearningInputs:
        """The numbers for a view whose seat is to move."""
        position, ratings, rows = (self._taught if self.is_taught else self._unaided)(view, rng)
        rows = [row + self._action(a) for row, a in zip(rows, view.legal_actions, strict=True)]
        return LearningInputs(position, ratings, rows)

    def favourite(self, view: View, rng: Random) -> int:
        """The place among the legal actions of the one that the teacher likes without searching."""
        if self.teacher is None:
            return below(len(view.legal_actions), rng)
        if not self.is_taught:
            return view.legal_actions.index(self.teacher(view, rng))
        ratings: list[float] = self.teacher.learning_inputs(view, rng).ratings
        return ratings.index(max(ratings))

    def _taught(self, view: View, rng: Random) -> LearningInputs:
        """The teacher's numbers, and the variants' keys before and after each action."""
        summary: LearningInputs = self.teacher.learning_inputs(view, rng)
        if not self.names.position:
            return summary
        rules, state = view.rules, guessed_state(view, rng)

        def keys(holder: Extensible) -> list[float]:
            return facts.row(facts.of_variants(holder, rules, view.seat), self.names.position)

        # Both sides of a change come from one guess, so a guessed secret drops out of it.
        before, rows = keys(state), []
        same = [0.0] * len(before)
        for row, action in zip(summary.rows, view.legal_actions, strict=True):
            after = rules.apply(state, action)
            changes = same if after.extras == state.extras else [*map(sub, keys(after), before)]
            rows.append(row + changes)
        return LearningInputs(summary.position + keys(view), summary.ratings, rows)

    def _unaided(self, view: View, rng: Random) -> LearningInputs:
        """The view's fields, and what becomes of them on average after each action."""
        seat, legal = view.seat or 0, view.legal_actions
        samples = [guessed_game(view, rng) for _ in range(min(SAMPLES, TRIES // len(legal) or 1))]
        if all(sample.state == samples[0].state for sample in samples):
            del samples[1:]
        game, rows = samples[0], []
        for action in legal:
            ends = [sample.play(action) for sample in samples]
            seen = Counter((end.view(seat), tuple(view.rules.scores(end.state))) for end in ends)
            weighted = [[n * x for x in self._after(*end)] for end, n in seen.items()]
            rows.append([sum(column) / len(ends) for column in zip(*weighted, strict=True)])
        position = facts.row(facts.of_view(view), self.names.position)
        taught = self.teacher(view, rng) if self.teacher else None
        ratings = [float(action == taught) for action in legal]
        return LearningInputs([lead(view.rules.scores(game.state), seat), *position], ratings, rows)

    def _after(self, view: View, scores: Sequence[int]) -> list[float]:
        seat = view.seat or 0
        place = -lead(view.outcome.ranks, seat) if view.outcome else 0
        return [place, lead(scores, seat), *facts.row(facts.of_view(view), self.names.position)]

    def _action_row(self, action: Action) -> list[float]:
        return facts.row(facts.of_action(action), self.names.action)
