"""From practice to a lesson.

Each choice in practice was left partly to chance, so it is a small experiment: comparing what
followed with what was to be expected measures the effect of the action itself. A correction is
kept only as far as the games bear it out, so with no evidence the teacher's play stands.
"""

from collections.abc import Sequence

import attrs
import numpy as np

from kingdoms.bots.learning.exam import clear_margin
from kingdoms.bots.learning.fitting.boosting import correcting_trees
from kingdoms.bots.learning.fitting.outlook import fit_outlook
from kingdoms.bots.learning.fitting.promises import LONG_VIEW, SHORT_VIEW, promises
from kingdoms.bots.learning.fitting.table import Table, short
from kingdoms.bots.learning.fitting.weights import fit_weights
from kingdoms.bots.learning.lesson import Lesson, usual_gap
from kingdoms.bots.learning.practice import Practice
from kingdoms.bots.learning.survey import Survey


def fit(games: Sequence[Practice], survey: Survey) -> Lesson:
    """The lesson of these games."""
    table, (_, _, nothing, bonuses, adds_actions) = Table(games), survey
    is_for_points = clear_margin([game.outcome for game in games]) > 0
    outlook = fit_outlook(table, bonuses) if bonuses and is_for_points else None
    if outlook and not adds_actions:
        # The rest is the printed game, where a correction would only repeat the teacher's search.
        return Lesson(nothing.gap, outlook=outlook)
    return attrs.evolve(_corrections(table, nothing.gap), outlook=outlook)


def _corrections(table: Table, gap: float) -> Lesson:
    expected = promises(table)
    gains, hunches = (
        table.returns(table.results, expected, view) - expected for view in (LONG_VIEW, SHORT_VIEW)
    )
    lesson, values = fit_weights(table, gains, hunches, gap)
    trees, more = correcting_trees(table, gains - table.total(values))
    by_choice = np.split(values + more, np.flatnonzero(np.diff(table.choices)) + 1)[-2000:]
    spread = short(usual_gap([[0.0, *each.tolist()] for each in by_choice]))
    return attrs.evolve(lesson, spread=spread, trees=trees)
