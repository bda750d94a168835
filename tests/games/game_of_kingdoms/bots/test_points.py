"""The card players where a variant's points decide the game."""

import pytest

import kingdoms
from kingdoms.bots import bot, learn
from kingdoms.bots.learning.exam import Exam
from kingdoms.games.game_of_kingdoms import GameOfKingdoms
from kingdoms.games.game_of_kingdoms.bots.ending import DRAW, LOSS, WIN, result
from kingdoms.simulation.playtesting.players import Learner
from tests.games.game_of_kingdoms.bots.tables import choice, finish, losses, position


@kingdoms.variant("test-bots-hoard")
class Hoard(GameOfKingdoms):
    """Each card in hand at the end is worth two points."""

    def scores(self, state):
        if not state.out:
            return super().scores(state)
        return tuple(
            n + 2 * len(hand) for n, hand in zip(super().scores(state), state.hands, strict=True)
        )


@pytest.mark.parametrize("name", ["greedy", "strong"])
def test_it_takes_when_that_wins_on_points(name):
    plain, scored = (
        position(["B9", "B10"], "attack B9", rules=rules) for rules in (GameOfKingdoms, Hoard)
    )
    assert choice(bot(name), plain) == "beat B9 with B10"
    assert choice(bot(name), scored) == "take"
    assert finish(scored, [bot(name)] * 2).outcome.winners == (1,)


def test_second_of_three_is_no_win():
    outcome = kingdoms.Outcome.ranked([2, 1, 0], "last-holder")
    assert [result(outcome, seat) for seat in range(3)] == [WIN, DRAW, LOSS]


@kingdoms.variant("test-bots-first-out-loses")
class FirstOutLoses(GameOfKingdoms):
    """The scores are turned upside down, which shows only at the end."""

    stalemate_rounds: int = 3

    def scores(self, state):
        return tuple(-score for score in super().scores(state))


@pytest.mark.slow
def test_the_learner_plays_for_the_points(monkeypatch):
    rules = kingdoms.ruleset("short-deck", FirstOutLoses)
    monkeypatch.setattr(Exam, "is_passed", True)  # in so few games, it only learns to draw
    pupil = learn(rules, games=48, seed=1, workers=1)
    assert pupil._lesson.faith < 0  # its teacher plays to lose
    assert losses(rules, Learner(pupil), bot("greedy"), 6) == 0
