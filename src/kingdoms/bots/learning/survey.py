"""A first look at some rules, through a few random games."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from kingdoms.bots.learning.budget import NEVER, Deadline
from kingdoms.bots.learning.lesson import Lesson, usual_gap
from kingdoms.bots.learning.printed import printed_game
from kingdoms.bots.learning.probes import at_random
from kingdoms.bots.learning.reader import Names, Reader
from kingdoms.core.errors import KingdomsError
from kingdoms.core.game import Game
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.view import View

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
        printed: The printed game, if the variants change only how a finished game is judged.
    """

    names: Names
    widths: tuple[int, int]
    lesson: Lesson
    printed: AnyRuleset | None


def survey(rules: AnyRuleset, seed: int, deadline: Deadline = NEVER) -> Survey:
    """Look at the rules for as long as there is time, but at one choice at least."""
    rng, views, games = Random(f"{seed} survey"), list[View](), dict[int, Game[Any, Any]]()
    playing = deadline.part(0.4)
    for deal, game in _moments(rules, rng):
        games[deal] = game
        if len(game.legal_actions) > 1:
            views.append(game.view(game.to_move))
        if views and playing.has_passed():
            break
    if not views:
        raise KingdomsError(f"{rules} has nothing to learn: no seat had a choice in any game.")
    views = rng.sample(views, min(len(views), VIEWS))
    reader, printed = Reader.for_views(rules, views), printed_game(rules, games)
    summaries = [reader(view, rng) for view in deadline.within(views[:SUMMARIES])]
    widths = len(summaries[0].position), len(summaries[0].rows[0])
    lesson = Lesson(usual_gap([summary.ratings for summary in summaries]))
    return Survey(reader.names, widths, lesson, printed)


def _moments(rules: AnyRuleset, rng: Random) -> Iterator[tuple[int, Game[Any, Any]]]:
    for _ in range(GAMES):
        deal = rng.getrandbits(48)
        yield from ((deal, game) for game in at_random(rules, deal, ACTIONS))
