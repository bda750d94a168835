"""A pupil is favoured only on evidence."""

from random import Random

import pytest

import kingdoms
from kingdoms.bots import bot
from kingdoms.bots.learning.exam import Duels, Exam, Marks, Result, clear_margin, marked
from kingdoms.search.clock import ENDLESS, Clock


def passes(chance, deals, rng):
    """Whether a pupil that wins each game with this chance passes."""
    shares = (((rng.random() < chance) + (rng.random() < chance)) / 2 for _ in range(deals))
    return Exam("strong", marked(Result(2, share, 2 * share - 1) for share in shares)).is_passed


@pytest.mark.parametrize("deals", [3, 12, 50, 300])
def test_an_equal_passes_about_one_time_in_twenty_at_most(deals):
    rng = Random(deals)
    assert sum(passes(0.5, deals, rng) for _ in range(1000)) <= 60


def test_a_better_pupil_passes():
    rng = Random(1)
    assert sum(passes(0.62, 100, rng) for _ in range(200)) >= 180


def test_it_stops_once_there_is_no_doubt():
    assert marked(Result(2, 1, 1) for _ in range(1000)).games == 26


def test_games_with_search_can_veto():
    quick = Marks(200, 0.7, 4)
    assert Exam("strong", quick, Marks(20, 0.45, -0.4)).is_passed
    assert not Exam("strong", quick, Marks(20, 0.3, -1.5)).is_passed


@pytest.mark.parametrize(
    ("spec", "players"), [("kingdomino", 2), ("kingdomino", 3), ("game-of-kingdoms", 2)]
)
def test_the_same_play_gains_nothing_whatever_the_luck(spec, players):
    rules, player = kingdoms.ruleset(spec, players=players), bot("random")
    duels = Duels(rules, player, player, "1", 10, ENDLESS)
    assert {duels.play(deal) for deal in range(3)} == {Result(players, 0.5, 0)}


def test_better_play_gains_and_a_late_game_counts_for_nothing():
    sides = kingdoms.ruleset("kingdomino"), bot("greedy"), bot("random"), "1", 10
    assert sum(Duels(*sides, ENDLESS).play(deal).gain for deal in range(4)) > 2
    assert Duels(*sides, Clock(0)).play(0) is None


def test_margins_count_only_where_scores_decide():
    usual = kingdoms.Outcome.ranked([7, 3], "over")
    assert clear_margin([usual]) == 4
    assert clear_margin([usual, kingdoms.Outcome.ranked([7, 3], "over", by=[0, 1])]) == 0
    assert clear_margin([kingdoms.Outcome.ranked([0, 0, 1], "over", by=[1, 1, 0])]) == 0
