"""Tuning a small game, whose best options can be counted."""

import json

import pytest

import kingdoms
from kingdoms.simulation import SimulationError, tune
from tests.simulation.toy import Toy, keeper, roller, toy


def tuned(ranges, aim, rules=Toy, bots=(roller, roller), **arguments):
    return tune(
        rules, ranges, aim, bots=bots, **({"games": 40, "seed": 0, "workers": 1} | arguments)
    )


def first_score(game):
    return game.outcome.scores[0]


def test_fair_seats_are_found_and_confirmed():
    found = tuned({"head_start": (-2, 3)}, "Fair seats", toy(head_start=3), games=120)
    assert (found.options, found.rules, found.is_met) == ({"head_start": 0}, toy(), True)
    assert found.before["seat 0 wins"].low > 0.8
    assert "1200 fresh games of test-keep-or-roll, 2 players, between" in str(found)
    assert json.loads(found.to_json())["options"] == found.options


def test_optuna_finds_a_target_in_a_wide_range():
    measures = {"first_score": first_score}
    found = tuned({"head_start": (0, 1000)}, "first-score=700", measures=measures, games=10)
    assert abs(found.options["head_start"] - 696.5) < 35
    assert found.is_met


def test_the_answer_is_confirmed_on_deals_that_the_search_never_saw():
    deals = []

    def noted(game):
        deals.append(str(game.setup))
        return first_score(game)

    tuned({"head_start": [0]}, noted, toy(players=4), [roller] * 4, games=10)
    searched, compared, confirmed = deals[:10], deals[10:50], deals[50:]
    assert len(confirmed) == 100
    assert searched != compared[:10] != confirmed[:10] != searched


def test_a_function_is_made_as_great_as_can_be():
    found = tuned({"head_start": range(0, 7, 3)}, first_score, games=10)
    assert (found.options, found.is_met) == ({"head_start": 6}, True)
    assert "at an end of its range" in found.warnings[0]


def test_an_aim_out_of_reach_is_said_to_be_missed():
    found = tuned({"head_start": (2, 4)}, "fair-seats")
    assert (found.options, found.is_met) == ({"head_start": 2}, False)
    assert str(found).startswith("The aim is not met.")


def test_few_games_confirm_nothing():
    assert tuned({"head_start": [0]}, "fair-seats", games=10).is_met is None


def test_a_misspelt_bonus_and_an_idle_option_are_named():
    found = tuned({"head_start": (0, 1)}, "bonus:lkae=1/3", games=10)
    assert found.is_met is False
    assert "Every setting gave the same" in found.warnings[0]
    assert "No game had the bonus lkae" in found.warnings[1]


def test_an_aim_is_not_met_by_an_action_that_does_not_exist():
    assert tuned({"head_start": (0, 1)}, "action:kep=0", games=20).is_met is None


def test_an_action_and_draws_are_counted():
    found = tuned({"head_start": (0, 2)}, ["action:keep=100%", "draws=1"], bots=[keeper] * 2)
    assert (found.options, found.is_met) == ({"head_start": 0}, True)


def test_a_bot_that_fails_stops_it():
    with pytest.raises(SimulationError, match="ZeroDivisionError"):
        tuned({"head_start": (0, 1)}, "draws=0", bots=[lambda view, rng: 1 / 0] * 2)


@pytest.mark.parametrize(
    ("ranges", "aim", "why"),
    [
        ({}, "draws=0", "ranges must map"),
        ({"headstart": (0, 1)}, "draws=0", "Did you mean 'head_start'"),
        ({"head_start": (0, 1.5)}, "draws=0", "must be a whole number"),
        ({"head_start": None}, "draws=0", "two ends or a list"),
        ({"players": (2, 3)}, "draws=0", "one number of players"),
        ({"head_start": (0, 1)}, "lenght=3", "Did you mean 'length'"),
        ({"head_start": (0, 1)}, "length", "a target after"),
        ({"head_start": (0, 1)}, "length=nan", "a target after"),
        ({"head_start": (0, 1)}, "draws=33", "a share of games"),
        ({"head_start": (0, 1)}, ["length=max", "draws=0"], "one aim"),
    ],
)
def test_a_wrong_argument_is_refused(ranges, aim, why):
    with pytest.raises(kingdoms.KingdomsError, match=why):
        tuned(ranges, aim)
