import pytest

import kingdoms
from kingdoms.bots.learning.survey import survey
from kingdoms.games.conquest import Conquest
from kingdoms.games.kingdomino import Kingdomino


def printed_game(rules):
    return survey(rules, 1).printed


@kingdoms.variant("test-printed-walls")
class Walls(Conquest):
    def scores(self, state):
        return tuple(2 * score for score in super().scores(state))


@kingdoms.variant("test-printed-broken")
class Broken(Kingdomino):
    def bonuses(self, state, seat):
        raise ZeroDivisionError


@pytest.mark.parametrize(
    ("spec", "printed"),
    [
        ("centre-castle+no-discard", kingdoms.ruleset(Kingdomino)),
        ("mighty-duel+centre-castle", kingdoms.ruleset(Kingdomino, size=7)),
        ("islands+test-printed-walls", kingdoms.ruleset("islands")),
        ("quests", kingdoms.ruleset(Kingdomino)),
    ],
)
def test_variants_that_leave_play_alone_have_a_printed_game(spec, printed):
    assert printed_game(kingdoms.ruleset(spec)) == printed


@pytest.mark.parametrize(
    "spec", ["kingdomino", "age-of-giants", "passing", "fair-start", "the-court"]
)
def test_there_is_none_without_variants_or_if_they_change_play(spec):
    assert printed_game(kingdoms.ruleset(spec)) is None


def test_there_is_none_for_more_players_than_the_box_allows():
    assert printed_game(kingdoms.ruleset("age-of-giants", players=5)) is None


def test_a_fault_in_the_rules_is_not_hidden():
    with pytest.raises(ZeroDivisionError):
        printed_game(kingdoms.ruleset(Broken))
