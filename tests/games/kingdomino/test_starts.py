"""Setting up: from the box, from a seed and part-way."""

from random import Random

import pytest

import kingdoms
from kingdoms import RulesetError
from tests.games.kingdomino.table import FULL, columns, grid, in_order, part_way
from tests.games.support import error, finish, setups_under_other_hash_seeds

SEED_7 = {
    "kings": [2, 0, 3, 1],
    "deck": [
        *(19, 46, 2, 30, 4, 36, 10, 31, 37, 34, 17, 33, 15, 48, 32, 44),
        *(9, 14, 8, 39, 35, 12, 1, 13, 25, 3, 24, 21, 47, 28, 26, 22),
        *(18, 20, 27, 29, 5, 38, 11, 23, 41, 42, 40, 16, 6, 43, 7, 45),
    ],
}


@pytest.mark.rule("deck", "first-kings")
def test_a_seeds_deal_is_pinned():
    assert kingdoms.new_game("kingdomino", players=4, seed=7).setup == SEED_7


def test_a_seeds_deal_does_not_depend_on_the_hash_seed():
    assert setups_under_other_hash_seeds("kingdomino", 4, 7) == [SEED_7, SEED_7]


@pytest.mark.parametrize("key", ["deck", "kings"])
def test_giving_one_key_leaves_the_others_draw_alone(key):
    given = {key: sorted(SEED_7[key])}
    assert kingdoms.new_game("kingdomino", players=4, seed=7, setup=given).setup == SEED_7 | given


@pytest.mark.rule("columns", "first-kings")
def test_two_sorted_columns_are_dealt_and_the_kings_stand_on_the_first():
    deck = [40, 3, 17, 9, 48, 1, 30, 2, *range(31, 40), *range(41, 48)]
    game = kingdoms.new_game("kingdomino", setup={"deck": deck, "kings": [1, 0, 0, 1]})
    assert columns(game) == [
        [(3, 1), (9, 0), (17, 0), (40, 1)],
        [(1, None), (2, None), (30, None), (48, None)],
    ]
    assert game.to_move == 1
    assert game.state.kingdoms == (grid("C"), grid("C"))
    assert game.state.discards == (0, 0)
    assert [domino.number for domino in game.state.deck] == deck[8:]


@pytest.mark.rule("kings", "columns")
@pytest.mark.parametrize(
    ("players", "kings"), [(2, [0, 0, 1, 1]), (3, [0, 1, 2]), (4, [0, 1, 2, 3])]
)
def test_kings_and_columns_by_player_count(players, kings):
    game = kingdoms.new_game("kingdomino", players=players, seed=1)
    assert sorted(game.setup["kings"]) == kings
    assert [len(column) for column in columns(game)] == [len(kings)] * 2


@pytest.mark.rule("deck")
@pytest.mark.parametrize(
    ("rules", "players", "needed"),
    [
        ("kingdomino", 2, 24),
        ("kingdomino", 3, 36),
        ("kingdomino", 4, 48),
        ("mighty-duel", 2, 48),
        ("second-edition", 2, 24),
        ("second-edition", 3, 48),
    ],
)
def test_a_deck_needs_just_enough_dominoes(rules, players, needed):
    def start(count):
        return kingdoms.new_game(
            rules, players=players, seed=1, setup={"deck": range(1, count + 1)}
        )

    assert start(needed).state == start(48).state
    words = f"setup['deck'] needs {needed} dominoes or more, not {needed - 1}."
    assert error(RulesetError, start, needed - 1) == words


@pytest.mark.rule("must-fit")
@pytest.mark.parametrize(
    ("size", "kings", "each"),
    [(3, [0, 1, 2], 4), (4, [0, 1, 2], 7), (4, [0, 1, 0, 1], 6), (9, [0, 1, 2], 16)],
)
def test_another_size_deals_enough_to_fill_it_or_else_the_whole_box(size, kings, each):
    game = finish(in_order(kings=kings, size=size), Random(0))
    kingdom = game.state.kingdoms[0]
    assert (kingdom.size, len(kingdom.squares) // 2 + game.state.discards[0]) == (size, each)


@pytest.mark.parametrize("options", [{"players": 1}, {"players": 5}, {"size": 2}, {"size": 10}])
def test_options_out_of_range(options):
    assert next(iter(options)) in error(RulesetError, kingdoms.ruleset, "kingdomino", **options)


@pytest.mark.rule("part-way")
def test_a_start_part_way():
    game = part_way("C W W", "F C", "C", deck=[9, 8, 7, 3, 2, 1, 30, 10, 20], kings=[1, 2, 0])
    assert columns(game) == [[(7, 1), (8, 2), (9, 0)], [(1, None), (2, None), (3, None)]]
    assert game.state.kingdoms == (grid("C W W"), grid("F C"), grid("C"))
    assert [domino.number for domino in game.state.deck] == [30, 10, 20]
    assert game.state.spare == ()
    assert kingdoms.loads(kingdoms.dumps(game)) == game


@pytest.mark.rule("part-way")
@pytest.mark.parametrize(
    ("grids", "rules", "left", "discards"),
    [
        (["C", "C W W"], "kingdomino", 24, (0, 0)),
        (["C", "C W W"], "kingdomino", 20, (2, 1)),
        (["C W W W", "C W W W W"], "kingdomino", 20, (1, 0)),
        (["C", FULL], "kingdomino", 0, (12, 0)),
        (["C", FULL], "kingdomino", 4, (10, 0)),
        (["C", FULL], "mighty-duel", 4, (22, 10)),
        (["C", "C W W", "C"], "kingdomino", 30, (2, 1, 2)),
        (["C", "C W W", "C"], "second-edition", 40, (2, 1, 2)),
    ],
)
def test_what_a_kingdom_lacks_part_way_counts_as_discarded(grids, rules, left, discards):
    assert part_way(*grids, deck=range(1, left + 1), rules=rules).state.discards == discards


TWO = {"kingdoms": ["C", "C"]}
WHOLE = "Part-way, setup['deck'] must be up to 6 whole columns of 4, not"
GRIDS = "setup['kingdoms'] must be 2 grids as text, not"
KINGS = "setup['kings'] must be [0, 1, 0, 1] in some order, not"


@pytest.mark.rule("deck", "first-kings", "part-way")
@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ({"deck": "1 2"}, "setup['deck'] must be a list of domino numbers, not '1 2'."),
        ({"deck": None}, "setup['deck'] must be a list of domino numbers, not None."),
        ({"deck": [1, 0]}, "setup['deck'] holds 0, which is no domino's number."),
        ({"deck": [49]}, "setup['deck'] holds 49, which is no domino's number."),
        ({"deck": [True]}, "setup['deck'] holds True, which is no domino's number."),
        ({"deck": [1.0]}, "setup['deck'] holds 1.0, which is no domino's number."),
        ({"deck": [[1]]}, "setup['deck'] holds [1], which is no domino's number."),
        ({"deck": [*range(1, 48), 5]}, "setup['deck'] holds domino 5 twice."),
        ({"kings": [0, 1]}, f"{KINGS} [0, 1]."),
        ({"kings": [0, 0, 0, 1]}, f"{KINGS} [0, 0, 0, 1]."),
        (TWO, "A start part-way needs setup['deck']: the dominoes still to come."),
        (TWO | {"deck": [1, 2, 3, 1]}, "setup['deck'] holds domino 1 twice."),
        (TWO | {"deck": [1]}, f"{WHOLE} 1 domino."),
        (TWO | {"deck": range(1, 7)}, f"{WHOLE} 6 dominoes."),
        (TWO | {"deck": range(1, 29)}, f"{WHOLE} 28 dominoes."),
        ({"kingdoms": "CC", "deck": []}, f"{GRIDS} 'CC'."),
        ({"kingdoms": ["C"], "deck": []}, f"{GRIDS} ['C']."),
        ({"kingdoms": ["C", "C", "C"], "deck": []}, f"{GRIDS} ['C', 'C', 'C']."),
        ({"kingdoms": ["C", 5], "deck": []}, f"{GRIDS} ['C', 5]."),
    ],
)
def test_a_bad_set_up_is_refused_with_its_cause(setup, words):
    assert error(RulesetError, kingdoms.new_game, "kingdomino", setup=setup) == words


@pytest.mark.rule("part-way")
@pytest.mark.parametrize("text", ["C W9", "W W", "C W W W W W"])
def test_a_bad_grid_is_refused_with_its_seat(text):
    cause = error(kingdoms.KingdomsError, grid, text)
    words = error(RulesetError, part_way, "C", text, deck=[])
    assert words == f"setup['kingdoms'], seat 1: {cause}"
