"""Games that a learner plays, trying other actions now and then.

Half are against itself and half against its teacher. Left to itself it can settle on a truce, such
as hoarding without a defence, that any other player would punish.
"""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from math import exp, log
from operator import sub
from random import Random
from typing import Any, NamedTuple

import attrs

from kingdoms.bots.learning.lesson import Lesson
from kingdoms.bots.learning.probes import Candidate, sights
from kingdoms.bots.learning.reader import Names, Reader
from kingdoms.core.chance import below
from kingdoms.core.game import Game, new_game
from kingdoms.core.outcome import Outcome
from kingdoms.core.protocol import AnyRuleset
from kingdoms.search.clock import ENDLESS, Clock

SHORTLIST = 4  # the actions among which a choice is left to chance
WARMTH = 0.6  # how readily a worse action is played, in usual gaps
WHIM = 0.1  # the share of choices that are made blind
MAX_ACTIONS = 3000  # after which the scores decide, since a learner may go round in circles


class Practice(NamedTuple):
    """One game's choices, in arrays that are cheap to send.

    Attributes:
        outcome: How it ended.
        bonuses: Each seat's bonus at the end, if the teacher tells that from its other points.
        is_sparring: Whether the teacher played all the seats but one. Its choices are left out.
        seats: For each choice, who made it.
        positions: For each choice, the numbers for the position and for the teacher's favourite.
        choices: For each option, the number of its choice. The teacher's favourite is left out.
        options: For each option, its numbers less the favourite's, and then the teacher's rating.
        surprises: For each option, 1 if it was played and otherwise 0, less the chance of that.
        chances: For each option, that chance.
        candidate: The game, in case it is kept as a probe.
    """

    outcome: Outcome
    bonuses: Sequence[float]
    is_sparring: bool
    seats: list[int]
    positions: "array[float]"
    choices: list[int]
    options: "array[float]"
    surprises: list[float]
    chances: list[float]
    candidate: Candidate


@attrs.frozen
class Round:
    """The practice with one lesson. A game depends on nothing but this and its number."""

    rules: AnyRuleset
    names: Names
    lesson: Lesson
    seed: int
    clock: Clock = ENDLESS

    def play(self, number: int) -> Practice | None:
        """One game, unless the time runs out."""
        rules, lesson = self.rules, self.lesson
        reader, rng = _reader(rules, self.names), Random(f"{self.seed} {number}")
        seed, moves = rng.getrandbits(48), []
        game: Game[Any, Any] = new_game(rules, seed=seed)
        is_sparring = number % 4 > 1 and reader.teacher is not None and rules.players > 1
        learner = below(rules.players, rng) if is_sparring else None
        seats, choices, surprises, all_chances = list[int](), list[int](), [], []
        positions, options = array("f"), array("f")
        for _ in range(MAX_ACTIONS):
            if (seat := game.to_move) is None:
                break
            if self.clock.is_up():
                return None
            legal, played = game.legal_actions, 0
            if len(legal) > 1 and is_sparring and seat != learner:
                played = reader.favourite(game.view(seat), rng)
            elif len(legal) > 1:
                summary = lesson.informed(reader(game.view(seat), rng))
                behind = lesson.behind(summary.ratings)
                favourite = behind.index(0)
                chances = _chances(lesson.values(summary), favourite, WARMTH * lesson.spread, rng)
                (played,) = rng.choices([*chances], [*chances.values()])
                for option, chance in chances.items():
                    if option != favourite:
                        options.extend(map(sub, summary.rows[option], summary.rows[favourite]))
                        options.append(behind[option])
                        choices.append(len(seats))
                        surprises.append((option == played) - chance)
                        all_chances.append(chance)
                seats.append(seat)
                positions.extend(summary.position + summary.rows[favourite])
            game = game.play(legal[played])
            moves.append(played)
        choosing = seats, positions, choices, options, surprises, all_chances
        candidate = Candidate(seed, moves, sights(game))
        outcome = game.outcome or Outcome.ranked(rules.scores(game.state), "unfinished")
        earned = reader.bonuses.earned(rules, game.state) if reader.bonuses else outcome.scores
        return Practice(outcome, earned, is_sparring, *choosing, candidate)


_reader = lru_cache(maxsize=1)(Reader)


def _chances(values: list[float], favourite: int, warmth: float, rng: Random) -> dict[int, float]:
    """A few options with the chance of each: the teacher's, the best, and others by their worth."""
    best = max(values)
    luck = [value - 2 * warmth * log(rng.expovariate(1) + 1e-12) for value in values]
    others = sorted(range(len(values)), key=luck.__getitem__, reverse=True)
    shortlist = [*dict.fromkeys([favourite, values.index(best), *others[:SHORTLIST]])][:SHORTLIST]
    odds = [exp((values[option] - best) / warmth) for option in shortlist]
    return {
        option: (1 - WHIM) * each / sum(odds) + WHIM / len(shortlist)
        for option, each in zip(shortlist, odds, strict=True)
    }
