"""A first look at some rules, through a few random games."""

from itertools import chain
from random import Random
from typing import NamedTuple

from kingdoms.bots.learning.lesson import Lesson, usual_gap
from kingdoms.bots.learning.probes import at_random
from kingdoms.bots.learning.reader import Names, Reader, is_printed
from kingdoms.core.errors import KingdomsError
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.view import View
from kingdoms.search.clock import ENDLESS, Clock
from kingdoms.search.thinking import Bonuses

GAMES = 12
ACTIONS = 300  # of each
VIEWS = 600
SUMMARIES = 100


class Survey(NamedTuple):
    """What a study starts from.

    Attributes:
        names: The facts to look at.
        widths: Those of a summary's position and rows.
        lesson: One that corrects nothing.
        bonuses: How the teacher counts bonuses, if it does.
        adds_actions: Whether any action was not one of the game's own.
    """

    names: Names
    widths: tuple[int, int]
    lesson: Lesson
    bonuses: Bonuses | None
    adds_actions: bool


def survey(rules: AnyRuleset, seed: int, clock: Clock = ENDLESS) -> Survey:
    """Look at the rules for as long as there is time, but at one choice at least."""
    rng, views = Random(f"{seed} survey"), list[View]()
    playing = clock.part(0.4)
    games = (at_random(rules, rng.getrandbits(48), ACTIONS) for _ in range(GAMES))
    for game in chain.from_iterable(games):
        if len(game.legal_actions) > 1:
            views.append(game.view(game.to_move))
        if views and playing.is_up():
            break
    if not views:
        raise KingdomsError(f"{rules} has nothing to learn: no seat had a choice in any game.")
    views = rng.sample(views, min(len(views), VIEWS))
    reader = Reader.for_views(rules, views)
    summaries = [reader(view, rng) for view in clock.within(views[:SUMMARIES])]
    widths = len(summaries[0].position), len(summaries[0].rows[0])
    lesson = Lesson(usual_gap([summary.ratings for summary in summaries]))
    adds_actions = not all(is_printed(a, rules) for view in views for a in view.legal_actions)
    return Survey(reader.names, widths, lesson, reader.bonuses, adds_actions)
