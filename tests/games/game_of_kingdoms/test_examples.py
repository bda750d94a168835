"""The worked examples of the rules, and mistakes that public engines have made."""

import pytest

import kingdoms
from kingdoms.games.game_of_kingdoms import Take
from tests.games.game_of_kingdoms.table import dealt, hands, part_way, roles
from tests.games.support import legal, play, refusal


def beats(defence, attack, trump):
    game = part_way(attack, defence, trump=trump).play(f"attack {attack}")
    return f"beat {attack} with {defence}" in legal(game)


@pytest.mark.rule("must-beat")
def test_example_a_low_trump():
    assert all(beats("R7", card, "R") for card in ["BH", "GK", "YQ", "R6"])
    assert beats("R8", "R7", "R")
    assert not beats("R7", "R8", "R")


@pytest.mark.rule("must-beat")
def test_example_a_queen_that_is_no_trump():
    assert all(beats("RQ", card, "G") for card in ["RN", "R10"])
    assert not any(beats("RQ", card, "G") for card in ["RK", "RH", "B5"])


@pytest.mark.rule("rank-on-table")
def test_example_each_card_on_the_table_opens_its_rank():
    game = part_way("B10 Y10 RK GN RQ", "BK YN R5 R6", trump="R")
    game = play(game, "attack B10", "beat B10 with BK")
    assert legal(game) == ["attack Y10", "attack RK", "done"]
    game = play(game, "attack Y10", "beat Y10 with YN")
    assert legal(game) == ["attack GN", "attack RK", "done"]


@pytest.mark.rule("passing")
def test_example_two_passes():
    game = play(
        part_way("BN R5 R6 R7", "GN G5", "RN BQ GQ", rules="passing"), "attack BN", "pass GN"
    )
    assert (game.to_move, legal(game)) == (
        2,
        ["beat BN with BQ", "beat GN with GQ", "take", "pass RN"],
    )
    assert [str(card) for card in game.play("pass RN").state.unbeaten] == ["BN", "GN", "RN"]


@pytest.mark.rule("going-out", "defender")
def test_no_freeze_on_a_seat_that_is_out():
    game = play(part_way("R5 R6", "", "R7", "", "B5 B6"), "attack R5", "beat R5 with R7")
    assert (game.to_move, roles(game), game.state.out) == (4, (4, 0, 1), (1, 2, 3))


@pytest.mark.rule("all-out")
def test_no_freeze_when_the_last_attack_is_beaten_with_the_last_card():
    game = play(part_way("R5", "R6"), "attack R5", "beat R5 with R6")
    assert game.outcome == kingdoms.Outcome((1, 1), (0, 0), "all-out")


@pytest.mark.rule("last-holder")
@pytest.mark.parametrize("rules", ["game-of-kingdoms", "ruthless+pile-on"])
def test_the_game_ends_after_a_final_take(rules):
    game = play(part_way("R5", "B6 B7", rules=rules), "attack R5", "take")
    assert game.outcome == kingdoms.Outcome((1, 2), (0, -1), "last-holder")


@pytest.mark.rule("pile-on", "within-limit")
def test_no_more_cards_are_thrown_than_the_taker_holds():
    game = play(part_way("R5 B5 G5 Y5", "R6 R7", rules="pile-on"), "attack R5", "take")
    assert refusal(game, "attack B5 G5")[0] == "within-limit"
    assert hands(game.play("attack B5")) == ["G5 Y5", "R5 B5 R6 R7"]


@pytest.mark.rule("passing")
def test_a_passed_card_leaves_the_hand():
    game = play(part_way("R7 R8 R9", "G7 G8", rules="passing"), "attack R7", "pass G7")
    assert hands(game) == ["R8 R9", "G8"]


@pytest.mark.rule("card-once")
def test_one_card_is_not_accepted_twice_in_an_attack():
    words = "Red 7 can be played only once."
    assert refusal(part_way("R7 G7", "B5 B6 B8"), "attack R7 G7 r7") == ("card-once", words)


@pytest.mark.rule("trump", "short-deck")
def test_no_crash_when_the_deal_empties_the_deck():
    view = dealt(players=6, rules="short-deck").view(None)
    assert (view.stock_size, view.turned, view.trump, view.hand_sizes) == (0, None, "Y", (6,) * 6)


@pytest.mark.rule("drawing")
def test_drawing_is_not_in_the_next_rounds_order():
    game = part_way("R5 B5 B6 B7 B8 B9", "R6 G5 G6 G7 G8 G9", stock="YH")
    game = play(game, "attack R5", "beat R5 with R6", "done")
    assert (game.to_move, hands(game)) == (1, ["B5 B6 B7 B8 B9 YH", "G5 G6 G7 G8 G9"])


@pytest.mark.rule("drawing")
def test_a_hand_over_six_does_not_draw_the_whole_stock():
    game = part_way("R5 B5 B6 B7 B8 B9", "R6 G5 G6 G7 G8 G9", stock="Y5 Y6 Y7 Y8 Y9")
    view = play(game, "attack R5", "take").view(None)
    assert (view.hand_sizes, view.stock_size) == ((6, 7), 4)


@pytest.mark.rule("pass-room", "pass-same-rank")
def test_a_pass_is_checked_against_the_right_players_hands():
    def may_pass(*held):
        return "pass G7" in legal(part_way(*held, rules="passing").play("attack R7"))

    assert may_pass("R7", "G7", "B5 B6")
    assert not may_pass("R7 R8 R9", "G7 G8 G9", "B7")
    assert not may_pass("R7 R8 R9", "G8 G9", "G7 B7")


@pytest.mark.rule("stalemate")
@pytest.mark.parametrize(
    ("held", "rules", "loop"),
    [
        (["R5 R9", "B9", "G6 G9"], "game-of-kingdoms", "attack R5, take, attack G6, take"),
        (
            ["R7 B7 RQ RK", "R8 B8 BQ BK"],
            "passing",
            "attack R7, take, attack B7, pass R7, take, attack R8, take, attack B8, pass R8, take",
        ),
    ],
)
def test_players_who_would_never_finish_reach_stalemate(held, rules, loop):
    game = part_way(*held, rules=rules)
    for action in loop.split(", ") * 50:
        game = game if game.is_over else game.play(action)
    assert game.outcome == kingdoms.Outcome((1,) * len(held), (0,) * len(held), "stalemate")
    assert [action for _, action in game.history].count(Take()) == 100
