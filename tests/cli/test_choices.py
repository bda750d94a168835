"""A typed word never plays what it does not say."""

import re
from random import Random

import pytest

import kingdoms
from kingdoms.cli.table import choices
from kingdoms.cli.table.numbers import numbered
from tests.saying import Said, offering

pytestmark = pytest.mark.usefixtures("own_names")


def each(verb, numbers):
    return [f"{verb} {number}".strip() for number in numbers]


def played(game, typed):
    try:
        action = choices.chosen(game, str(typed))
    except kingdoms.KingdomsError:
        return None
    return action and str(action)


@pytest.mark.parametrize("verb", ["drop", ""])
@pytest.mark.parametrize(
    ("legal", "known"),
    [
        (range(7), range(7)),
        ([0, 1, 2, 4, 5, 6], range(7)),
        ([5, 6], ()),
        ([2, 3], range(1, 8)),
        (range(5, 9), range(1, 100)),
        ([5, 10], range(100)),
        ([5, 10], range(1, 100)),
    ],
)
def test_a_number_plays_the_move_that_it_names_or_none(verb, legal, known):
    game = offering(["pass", *each(verb, legal)], each(verb, known))
    for n in range(11):
        meant = f"{verb} {n}".strip() if n in legal else None
        assert played(game, n) == played(game, f"{n})") == meant
    assert played(game, numbered(game.rules, game.legal_actions)[0][0]) == "pass"


def test_the_menu_and_the_hint_show_the_numbers_that_play(run):
    offering(each("drop", range(7)))
    out = run("play test-says --seats human,human --save g.json", "3", "7", "hint").out
    assert re.findall(r"(\d+)\) drop (\d)", out)[:7] == [(str(n), str(n)) for n in range(7)]
    assert "There is no choice 7." in out
    assert re.search(r"Hint: drop (\d) \(choice \1\)", out)
    assert kingdoms.load("g.json").history == ((0, Said("drop 3")),)


def test_a_number_that_several_moves_use_lists_them(run):
    offering(["buy 1", "sell 1", "move 2 3", "move 2 4", "move 4 3"])
    out = run("play test-says --seats human,human --save g.json", "1", "2", "3").out
    assert re.findall(r"\d+\) (\w+ \d)", out.split("seat 0> ")[1]) == ["buy 1", "sell 1"]
    assert kingdoms.load("g.json").history == ((0, Said("move 2 3")),)


def test_a_domino_on_offer_keeps_its_number_out_of_the_menu():
    setup = {"deck": [7, 8, 9, 10, 1, 3, 17, 40, *range(20, 36)], "kings": [0, 1, 1, 0]}
    game = kingdoms.new_game("kingdomino", setup=setup)
    game = game.play(game.legal_actions[0])
    menu = [(n, action.number) for n, action in numbered(game.rules, game.legal_actions)]
    assert menu == [(1, 1), (2, 3), (4, 17), (5, 40)]
    assert [played(game, n) for n in (3, 17, 6)] == ["claim 3", "claim 17", None]


@pytest.mark.parametrize("column", [[7, 8, 9, 10], [7, 19, 30, 44]])
def test_claims_are_counted_from_one_whichever_dominoes_are_on_offer(column):
    setup = {
        "deck": [45, 46, 47, 48, *column, *range(11, 19), *range(20, 28)],
        "kings": [0, 1, 1, 0],
    }
    game = kingdoms.new_game("kingdomino", setup=setup)
    game = game.play(game.legal_actions[0])
    assert [played(game, n) for n in (1, 2, 3, 4)] == [f"claim {n}" for n in column]


def test_part_of_a_move_is_not_guessed_at():
    game = offering(["fortify C2", "march C2 to C3", "attack A1 from B1", "fortify D4"])
    assert [played(game, typed) for typed in ("C2", "attack B1", "att", "B1 A1")] == [None] * 4
    assert [played(game, typed) for typed in ("d4", "C3")] == ["fortify D4", "march C2 to C3"]


@pytest.mark.parametrize("name", ["kingdomino", "game-of-kingdoms", "conquest"])
def test_every_choice_has_a_number_that_no_other_move_holds(name):
    game, rng = kingdoms.new_game(name, seed=1), Random(1)
    while not game.is_over:
        menu = numbered(game.rules, game.legal_actions)
        assert len(dict(menu)) == len(game.legal_actions)
        held = {word for action in game.legal_actions for word in str(action).split()}
        assert all(str(n) in str(action).split() for n, action in menu if str(n) in held)
        number, action = rng.choice(menu)
        assert choices.chosen(game, str(number)) is action
        game = game.play(action)
