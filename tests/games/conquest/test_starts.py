"""Starts from the box and part-way, bad set-ups, and the options."""

from collections import Counter

import pytest

import kingdoms
from kingdoms import RulesetError
from tests.games.conquest.table import BOX, at, part_way, with_hooks
from tests.games.support import error, setups_under_other_hash_seeds, told

OPTIONS = {  # the least, the default and the most
    "rounds": (1, 12, 1000),
    "turn_actions": (1, 3, 20),
    "top_card": (1, 4, 9),
    "card_copies": (1, 10, 50),
    "hand_size": (1, 3, 12),
    "starting_armies": (1, 3, 50),
    "starting_resources": (0, 2, 100),
    "neutral_armies": (0, 3, 50),
    "territory_income": (1, 1, 10),
    "army_cost": (1, 1, 20),
    "army_limit": (2, 10, 50),
    "wall_cost": (1, 2, 20),
    "wall_defence": (1, 6, 50),
    "home_defence": (0, 6, 50),
    "attack_cards": (1, 2, 3),
    "attack_resources": (0, 6, 50),
    "players": (2, 2, 4),
}


def test_the_defaults_never_change():
    assert kingdoms.ruleset("conquest").options == {name: n for name, (_, n, _) in OPTIONS.items()}


@pytest.mark.parametrize("name", OPTIONS)
def test_each_option_has_its_range(name):
    least, _, most = OPTIONS[name]
    roomy = {"army_limit": 50, "starting_armies": 2, "neutral_armies": 2, "hand_size": 2}
    for value in least, most:
        assert kingdoms.new_game("conquest", **roomy | {name: value}).rules.options[name] == value
    for value in least - 1, most + 1:
        assert name in error(RulesetError, kingdoms.ruleset, "conquest", **roomy | {name: value})


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"starting_armies": 11}, "starting_armies is 11, which is more than army_limit, 10."),
        ({"neutral_armies": 11}, "neutral_armies is 11, which is more than army_limit, 10."),
        ({"card_copies": 2, "players": 3}, "8 cards cannot make 3 hands of 3."),
    ],
)
def test_options_that_clash(options, words):
    assert error(RulesetError, kingdoms.ruleset, "conquest", **options) == words


@pytest.mark.rule("cards")
def test_the_deck():
    assert Counter(kingdoms.ruleset("conquest").cards()) == {1: 10, 2: 10, 3: 10, 4: 10}
    assert kingdoms.ruleset("conquest", top_card=3, card_copies=2).cards() == [1, 1, 2, 2, 3, 3]
    for card in 0, 1.5:
        words = error(RulesetError, kingdoms.ruleset, with_hooks(cards=lambda _, c=card: [c] * 9))
        assert words == f"A card is a whole number, 1 or more, not {card}."


@pytest.mark.rule("homes")
@pytest.mark.parametrize("homes", ["C1 C5", "C1 A3 E3", "A1 B4 E3 D1"])
def test_everyone_starts_with_a_home_and_the_rest_is_neutral(homes):
    homes = homes.split()
    game = kingdoms.new_game("conquest", players=len(homes), starting_armies=5, neutral_armies=2)
    assert game.state.homes == tuple(homes)
    assert at(game, *homes).split() == [f"{seat}:5" for seat in range(len(homes))]
    assert [land[2:] for land in game.state.board.held(None)] == [(2, False)] * (19 - len(homes))


@pytest.mark.rule("deal", "first-player")
def test_homes_and_hands_go_in_the_order_of_play():
    game = kingdoms.new_game("conquest", players=3, setup={"deck": BOX, "first": 1})
    state = game.state
    assert (state.homes, state.resources, game.to_move) == (("E3", "C1", "A3"), (2, 2, 2), 1)
    assert (state.hands, state.deck) == (((1, 3, 4), (1, 2, 3), (1, 2, 4)), tuple(BOX[9:]))
    assert told(game, 2) == [
        "Seat 1 is dealt 3 cards.",
        "Seat 2 is dealt a 1, a 2 and a 4.",
        "Seat 0 is dealt 3 cards.",
        "Round 1: seat 1's turn.",
    ]


@pytest.mark.rule("first-player")
def test_seat_0_begins_and_each_rematch_passes_that_on():
    assert {kingdoms.new_game("conquest", seed=seed).to_move for seed in range(20)} == {0}
    game = kingdoms.new_game("conquest", players=3)
    assert [(game := game.rematch()).to_move for _ in range(3)] == [1, 2, 0]


def test_a_seed_gives_the_same_start_in_any_process():
    setup = kingdoms.new_game("conquest", players=3, seed=7).setup
    assert sorted(setup) == ["chance", "deck", "first"]
    assert setups_under_other_hash_seeds("conquest", 3, 7) == [setup, setup]


@pytest.mark.rule("part-way")
def test_a_start_part_way():
    setup = {"round": 12, "turn": 1, "discards": [4, 1]}
    game = part_way("c2=0:10# B1=-:0", ["421", ""], [0, 1_000_000], setup=setup)
    state = game.state
    assert (state.round, state.turn, state.actions_left) == (12, 1, 3)
    assert (state.hands, state.discards, len(state.deck)) == (((1, 2, 4), ()), (1, 4), 35)
    assert (at(game, "C2", "B1", "C1"), state.resources) == ("0:10# -:0 0:3", (0, 1_000_000))
    assert kingdoms.loads(kingdoms.dumps(game)) == game


@pytest.mark.rule("part-way")
def test_what_a_set_up_leaves_out_is_as_usual():
    game = kingdoms.new_game("conquest", players=3, setup={"board": {"C1": {"owner": None}}})
    assert (at(game, "C1"), game.state.out, game.to_move) == ("-:3", (0,), 1)
    assert (game.state.resources, game.view(None).hand_sizes) == ((0, 2, 2), (0, 3, 3))


LOST = {"board": {"C1": {"owner": None}}}
NUMBER = "{} must be a whole number from {} to {}, not {}.".format


@pytest.mark.rule("part-way")
@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ({"board": []}, "setup['board'] must be territories by name, not []."),
        ({"board": {"C2": {}, "c2": {}}}, "setup['board'] has C2 twice."),
        ({"board": {"C2": 1}}, "In setup['board'], C2 takes 'owner', 'armies' and 'wall', not 1."),
        (
            {"board": {"C2": {"name": 1}}},
            "In setup['board'], C2 takes 'owner', 'armies' and 'wall', not {'name': 1}.",
        ),
        ({"board": {"C2": {"owner": 3}}}, NUMBER("C2's owner", 0, 2, 3)),
        ({"board": {"C2": {"armies": 11}}}, NUMBER("C2's armies", 0, 10, 11)),
        ({"board": {"C1": {"armies": 0}}}, NUMBER("C1's armies", 1, 10, 0)),
        ({"board": {"C1": {"armies": True}}}, NUMBER("C1's armies", 1, 10, True)),
        ({"board": {"C1": {"wall": 1}}}, "C1's wall must be true or false, not 1."),
        (
            {"board": {"C1": {"owner": 1}, "C2": {"owner": 0}}},
            "Seat 0 has lost its home C1, so holds nothing.",
        ),
        (
            {"board": {"C1": {"owner": 1}, "E3": {"owner": 1}}},
            "Part-way, two seats at least must hold their homes.",
        ),
        (LOST | {"turn": 0}, "setup['turn'] is seat 0, which is out."),
        (LOST | {"hands": [[1], [], []]}, "Seat 0 is out, so it has nothing in setup['hands']."),
        ({"first": 3}, NUMBER("setup['first']", 0, 2, 3)),
        ({"round": 0}, NUMBER("setup['round']", 1, 12, 0)),
        ({"round": 13}, NUMBER("setup['round']", 1, 12, 13)),
        ({"resources": [1, 2]}, "setup['resources'] must be a list for 3 seats, not [1, 2]."),
        ({"resources": [0, 0, -1]}, NUMBER("Each of setup['resources']", 0, "1,000,000", -1)),
        ({"hands": "123"}, "setup['hands'] must be a list for 3 seats, not '123'."),
        (
            {"hands": [["1"], [], []]},
            "Each of setup['hands'] must be a list of card strengths, not ['1'].",
        ),
        ({"hands": [[], [1] * 4, []]}, "A hand holds 3 cards at most."),
        ({"hands": [[5], [], []]}, "The set-up has 1 of the card 5, but the game has 0."),
        (
            {"hands": [[1], [], []], "discards": [1] * 10},
            "The set-up has 11 of the card 1, but the game has 10.",
        ),
        (
            {"hands": [[], [], []], "discards": 1},
            "setup['discards'] must be a list of card strengths, not 1.",
        ),
        ({"discards": [1]}, "Give setup['hands'] too, or no setup['discards']."),
    ],
)
def test_a_bad_set_up_is_refused_with_the_cause(setup, words):
    assert error(RulesetError, kingdoms.new_game, "conquest", players=3, setup=setup) == words


def test_an_unknown_territory_in_a_set_up():
    words = error(RulesetError, kingdoms.new_game, "islands", setup={"board": {"Keeep": {}}})
    assert words == "setup['board'] has 'Keeep', which is not on the map. Did you mean 'Keep'?"
