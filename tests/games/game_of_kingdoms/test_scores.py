"""The outcome follows from `scores`, so that a variant's points count."""

import pytest

import kingdoms
from kingdoms.games.game_of_kingdoms import GameOfKingdoms
from tests.games.support import play

pytestmark = [pytest.mark.filterwarnings("error"), pytest.mark.usefixtures("own_names")]


def giving(*points, calls_super=True):
    @kingdoms.variant("test-points")
    class Points(GameOfKingdoms):
        def scores(self, state):
            own = super().scores(state) if calls_super else [0] * self.players
            return tuple(a + b for a, b in zip(own, points, strict=True))

    return Points


def ended(*parts, hands=("B9", "R6 G7 G8")):
    setup = {"hands": [*hands], "stock": [], "trump": "Y", "attacker": 0}
    game = kingdoms.new_game(kingdoms.ruleset(*parts, players=len(hands)), setup=setup)
    return play(game, "attack B9", "take").outcome


@pytest.mark.rule("last-holder")
@pytest.mark.parametrize(
    ("points", "calls_super", "scores", "words"),
    [
        ((0, 0), True, (0, -1), "Seat 1 is left holding cards, and loses."),
        ((0, 3), True, (0, 2), "Seat 1 wins on points. Scores: 0, 2."),
        ((0, 1), True, (0, 0), "Seat 0 wins on the tie-break: no cards left. Scores: 0, 0."),
        ((0, 0), False, (0, 0), "Seat 0 wins on the tie-break: no cards left. Scores: 0, 0."),
    ],
)
def test_points_decide_and_the_holder_loses_a_tie(points, calls_super, scores, words):
    outcome = ended(giving(*points, calls_super=calls_super))
    assert (outcome.scores, str(outcome), outcome.reason) == (scores, words, "last-holder")


@pytest.mark.parametrize("is_over_teams", [False, True])
def test_points_count_between_teams(is_over_teams):
    parts = ["teams", giving(0, 5, 0, 5)]
    outcome = ended(*parts[:: 1 if is_over_teams else -1], hands=("B9", "R6 G7", "", "G8"))
    assert (outcome.scores, outcome.winners) == ((0, 4, 0, 4), (1, 3))


@pytest.mark.rule("last-team")
@pytest.mark.parametrize(
    ("points", "winners"), [((5, 6, 8, 9), (0, 2)), ((9, 7, 0, 7), (1, 3)), ((0, 9, 8, 0), (0, 2))]
)
def test_partners_share_the_rank_of_their_total(points, winners):
    outcome = ended("teams", giving(*points), hands=("B9", "R6 G7", "", "G8"))
    assert outcome.winners == winners
    assert ("first to be rid" in str(outcome)) == (winners == (0, 2))


@pytest.mark.rule("last-team")
def test_partners_share_their_rank_when_both_sides_go_out_together():
    rules = kingdoms.ruleset("teams", giving(1, 3, 4, 0))
    setup = {"hands": ["B8", "B9", "", ""], "stock": [], "trump": "Y", "attacker": 0}
    outcome = play(kingdoms.new_game(rules, setup=setup), "attack B8", "beat B8 with B9").outcome
    assert (outcome.reason, outcome.winners) == ("all-out", (0, 2))
