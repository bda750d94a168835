"""What a ruleset is told when its action numbers or its rows will not do."""

import array

import pytest

import kingdoms
from kingdoms import RulesetError
from kingdoms.encoding.encoder import Encoder
from kingdoms.encoding.numbering import Numbering
from kingdoms.encoding.numbers import digits
from tests.adapters.games import Dice, Rest, Say
from tests.games.support import error


def dice_with(**hooks):
    return kingdoms.ruleset(kingdoms.variant("test-hooks")(type("Hooks", (Dice,), hooks)))


@pytest.mark.parametrize(
    ("listed", "complaint"),
    [
        ([], "numbers no actions: define all_actions()"),
        ([Say("a"), Say("b"), Say("a")], "lists 'say a' twice"),
        (["say a"], "lists 'say a', no Action"),
    ],
)
def test_a_wrong_list_of_actions_is_refused(listed, complaint):
    assert complaint in error(RulesetError, Numbering, dice_with(all_actions=lambda self: listed))


def test_an_action_without_a_number_is_named():
    game = kingdoms.new_game("test-rest-unlisted", seed=1)
    message = error(RulesetError, Numbering(game.rules).numbers, game.legal_actions)
    assert "offers 'rest', which all_actions() lacks" in message


def test_a_variant_adds_to_the_end_and_moves_no_number():
    plain, resting = (Numbering(kingdoms.ruleset(name)) for name in ("kingdomino", "test-rest"))
    assert resting.actions == (*plain.actions, Rest())


@pytest.mark.parametrize("row", [[256], [-1], [0.5], [None], 3, "12", [[1]]])
def test_a_row_must_be_bytes(row):
    message = error(RulesetError, Encoder, dice_with(encode=lambda self, view: {"odd": row}))
    assert "Row 'odd'" in message
    assert "from 0 to 255" in message


@pytest.mark.parametrize(("rows", "complaint"), [({}, "encodes nothing"), ([1], "rows by name")])
def test_there_must_be_rows(rows, complaint):
    assert complaint in error(RulesetError, Encoder, dice_with(encode=lambda self, view: rows))


def test_a_row_of_wide_integers_is_read_by_value():
    rules = dice_with(encode=lambda self, view: {"wide": array.array("q", [1, 2])})
    assert Encoder(rules).encode(kingdoms.new_game(rules).view(0)) == b"\1\2"


@pytest.mark.parametrize(
    ("later", "complaint"),
    [
        ({"a": [0, 0], "b": []}, "was 1 long at the start and is now 2 long"),
        ({"a": [0]}, "was 1 long at the start and is now absent"),
        ({"a": [0], "b": [0], "c": [0]}, "was absent at the start and is now 1 long"),
        ({"b": [0], "a": [0]}, "in a fixed order"),
    ],
)
def test_rows_keep_their_shape(later, complaint):
    rules = dice_with(encode=lambda self, view: later if view.turns else {"a": [0], "b": [0]})
    view = kingdoms.new_game(rules).play("say three").view(0)
    assert complaint in error(RulesetError, Encoder(rules).encode, view)


def test_state_that_no_row_shows_is_named():
    game = kingdoms.new_game("test-rest-unshown", seed=1).play("rest")
    message = error(RulesetError, Encoder(game.rules).encode, game.view(0))
    assert "holds 'test-rest.count', which no row shows" in message


def test_a_row_of_any_name_may_show_it():
    game = kingdoms.new_game("test-rest", seed=1)
    encoder = Encoder(game.rules)
    assert [encoder.encode(each.view(0))[-1] for each in (game, game.play("rest"))] == [0, 1]


def test_large_counts_take_more_digits():
    assert [*digits(99, 100)] == [99]
    assert [*digits(70_000, 100_000)] == [1, 17, 112]
    assert [*digits(999, 52)] == [255]
    assert [*digits(0, 0)] == [0]
