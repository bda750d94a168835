"""The five shipped variants."""

from random import Random

import pytest

import kingdoms
from kingdoms import RulesetError
from kingdoms.games.kingdomino import Bonus
from tests.games.kingdomino.table import FULL, WALLED_IN, columns, ended, in_order, part_way
from tests.games.support import error, finish, legal, play, refusal, told


@pytest.mark.rule("centre-castle")
@pytest.mark.parametrize(
    ("text", "loose", "strict"),
    [
        ("C", 10, 10),
        (FULL, 10, 10),
        ("W C W", 10, 10),
        ("W / W / C / W / W", 10, 10),
        ("C W W", 10, 0),
        ("W C W W", 10, 0),
        ("W / W / C", 10, 0),
        ("W C W / W . .", 10, 0),
        ("C W W W", 0, 0),
        ("W W W C", 0, 0),
        ("C / W / W / W", 0, 0),
        ("W / W / W / C", 0, 0),
    ],
)
def test_centre_castle(text, loose, strict):
    off_centre = "C W W W W"
    assert ended(off_centre, text, rules="centre-castle").outcome.scores == (0, loose)
    game = ended(off_centre, text, rules="centre-castle", strict_centre=True)
    assert game.outcome.scores == (0, strict)


@pytest.mark.rule("centre-castle")
def test_centre_castle_needs_a_grid_with_a_centre():
    words = "centre-castle needs an odd size: 6×6 has no centre square."
    assert error(RulesetError, kingdoms.ruleset, "centre-castle", size=6) == words
    assert ended("C W", "C W W", rules="centre-castle", size=3).outcome.scores == (10, 0)


@pytest.mark.rule("no-discard")
def test_the_first_discard_costs_the_bonus():
    game = part_way(WALLED_IN, "C", deck=range(1, 25), rules="no-discard")
    assert [score.total for score in game.view(None).scores] == [5, 5]
    assert [score.total for score in game.play("discard").view(None).scores] == [0, 5]


@pytest.mark.rule("centre-castle", "no-discard")
@pytest.mark.parametrize("rules", ["centre-castle+no-discard", "no-discard+centre-castle"])
def test_bonuses_add_up_and_their_points_are_options(rules):
    game = ended(FULL, FULL, rules=rules, centre_castle_points=7, no_discard_points=2)
    assert {*game.view(0).scores[0].bonuses} == {Bonus("centre-castle", 7), Bonus("no-discard", 2)}
    assert game.outcome.scores == (9, 9)


@pytest.mark.parametrize("name", ["centre-castle", "no-discard"])
def test_the_range_of_a_bonus(name):
    option = f"{name.replace('-', '_')}_points"
    words = f"The option {option} must be a whole number from 0 to 1000, not -1."
    assert error(RulesetError, kingdoms.ruleset, name, **{option: -1}) == words


@pytest.mark.parametrize(
    ("alias", "name"),
    [
        ("center-castle", "centre-castle"),
        ("middle-kingdom", "centre-castle"),
        ("harmony", "no-discard"),
    ],
)
def test_aliases(alias, name):
    assert kingdoms.ruleset(alias).name == f"kingdomino+{name}"


@pytest.mark.rule("mighty-duel")
def test_mighty_duel_is_for_two_with_every_domino():
    game = finish(in_order("mighty-duel"), Random(0))
    assert [kingdom.size for kingdom in game.state.kingdoms] == [7, 7]
    assert game.view(None).unseen == ()
    for players in 3, 4:
        assert "mighty-duel" in error(
            RulesetError, kingdoms.ruleset, "mighty-duel", players=players
        )


@pytest.mark.rule("opening-draft")
def test_the_kings_claim_the_first_column_before_the_second_is_dealt():
    game = in_order("opening-draft", kings=[2, 0, 1])
    assert columns(game) == [[], [(1, None), (2, None), (3, None)]]
    assert told(game) == [
        "Dealt: 1 (W W), 2 (W W) and 3 (F F).",
        "The kings start in the order of seats 2, 0 and 1.",
    ]
    assert refusal(game, "place 0,1 0,2")[0] == "must-claim"
    game = game.play("claim 3", by=2).play("claim 1", by=0)
    assert (game.to_move, legal(game), len(game.view(None).unseen)) == (1, ["claim 2"], 45)
    game = game.play("claim 2")
    assert columns(game) == [[(1, 0), (2, 1), (3, 2)], [(4, None), (5, None), (6, None)]]


@pytest.mark.rule("opening-draft", "part-way")
def test_there_is_no_draft_part_way():
    drafted = part_way("C", "C", deck=range(1, 25), rules="opening-draft")
    assert drafted.state == part_way("C", "C", deck=range(1, 25)).state


@pytest.mark.rule("second-edition")
def test_three_kings_start_on_the_top_three_of_four():
    game = in_order("second-edition", kings=[2, 0, 1])
    assert columns(game) == [[(1, 2), (2, 0), (3, 1)], [(n, None) for n in (5, 6, 7, 8)]]
    assert told(game)[2:] == [
        "Nobody claimed 4 (F F), so it is dropped.",
        "Dealt: 5 (F F), 6 (F F), 7 (L L) and 8 (L L).",
    ]


@pytest.mark.rule("second-edition", "opening-draft")
def test_the_last_of_three_kings_still_has_a_choice_and_the_other_domino_is_dropped():
    game = play(in_order("second-edition+opening-draft", kings=[0, 1, 2]), "claim 4", "claim 2")
    assert legal(game) == ["claim 1", "claim 3"]
    game = game.play("claim 3")
    assert columns(game)[0] == [(2, 1), (3, 2), (4, 0)]
    dropped = game.events(None, since=3)[1].to_dict()
    assert (dropped["type"], dropped["domino"]["number"]) == ("dropped", 1)


@pytest.mark.rule("second-edition")
@pytest.mark.parametrize("kings", [[0, 1, 1, 0], [0, 1, 2, 3]])
def test_second_edition_deals_as_usual_to_two_or_four(kings):
    assert in_order("second-edition", kings).state == in_order("kingdomino", kings).state


@pytest.mark.rule("second-edition", "tie-breaks")
def test_second_edition_breaks_ties_by_area_alone():
    assert ended("C W1 W", "M2 C F F", rules="second-edition").outcome.ranks == (1, 1)
    assert ended("C M2", "C W1 W", rules="second-edition").outcome.ranks == (2, 1)
