"""A typed or clicked word never plays what it does not say."""

import re
from random import Random

import pytest

import kingdoms
from kingdoms import pick
from tests.saying import Said, offering
from tests.shipped import GAMES

pytestmark = pytest.mark.usefixtures("own_names")


def clicked(game, words):
    return pick(game, words, clickable="A B C D ore sheep wood")


def texts(actions):
    return [str(action) for action in actions]


@pytest.mark.parametrize("name", GAMES)
def test_clicks_lead_to_every_move_and_settle_no_other(name):
    game, rng = kingdoms.new_game(name, seed=1), Random(1)
    while not game.is_over and game.number < 25:
        drawn = re.findall('data-pick="(.*?)"', game.view(game.to_move).svg())
        action = rng.choice(game.legal_actions)
        words = [word for word in str(action).split() if word in drawn]
        for n, word in enumerate(words):
            so_far = pick(game, words[:n], clickable=drawn)
            assert (so_far.settled, so_far.refusal) == (None, None)
            assert action in so_far.next[word]
        picked = pick(game, words, clickable=drawn)
        assert picked.settled in (action, None)
        assert action in picked.fitting
        assert pick(game, str(action).upper()).settled is action
        game = game.play(action)


def test_clicks_keep_their_order_but_for_the_ends_of_an_attack():
    game = offering(["march A to B", "attack C from D"])
    assert clicked(game, "A B").settled == Said("march A to B")
    assert clicked(game, "C D").settled == clicked(game, "D C").settled == Said("attack C from D")
    assert [*clicked(game, "").next] == ["A", "C", "D"]
    backwards = clicked(game, "B A")
    assert (backwards.settled, texts(backwards.fitting)) == (None, ["march A to B"])
    assert "march b to a" in str(backwards.refusal)
    assert clicked(game, "B") == kingdoms.Picked(None, backwards.fitting, {}, None)


def test_a_piece_may_have_the_name_of_a_word_of_notation():
    picked = pick(offering(["march To to B"]), ["To", "B"], clickable=["To", "B"])
    assert picked.settled == Said("march To to B")


def test_only_the_orders_that_the_rules_read_alike_are_one_move():
    game = offering(["trade wood ore sheep"])
    assert clicked(game, "wood sheep ore").settled == Said("trade wood ore sheep")
    assert [*clicked(game, "wood").next] == ["ore", "sheep"]
    assert clicked(game, "ore wood sheep").settled is None


@pytest.mark.parametrize(
    ("other", "settles"), [("fortify B", True), ("done", True), ("draw", False)]
)
def test_one_click_chooses_no_verb(other, settles):
    picked = clicked(offering(["fortify A", other]), "A")
    assert (picked.settled is not None, texts(picked.fitting)) == (settles, ["fortify A"])


def test_enter_ends_a_move_that_a_click_might_go_on_with():
    game = offering(["play A", "play A B"])
    assert pick(game, "a").settled == Said("play A")
    assert clicked(game, "A").settled is None
    assert clicked(game, "A").next == pick(game, "a").next == {"B": (Said("play A B"),)}


def test_typed_words_that_fit_several_moves_are_not_refused():
    game = offering(["march A to B", "march A to C", "end"])
    assert [*pick(game, "").next] == ["march", "end"]
    assert [*pick(game, "march a to").next] == ["B", "C"]
    assert pick(game, "A").refusal is None
    assert pick(game, "fly").refusal.rule == "unreadable"


def test_a_wrong_card_is_explained_by_the_rules():
    setup = {"hands": ["G10 R5 G7", "G8 Y10 Y6"], "stock": [], "trump": "R", "attacker": 1}
    game = kingdoms.new_game("game-of-kingdoms", setup=setup).play("attack G8")
    refusal = pick(game, ["G7"], clickable=["G8", "G10", "R5"]).refusal
    assert refusal.to_dict() == game.why_not("beat G8 with G7").to_dict()


@pytest.mark.parametrize("words", [None, 3, [3], b"A", [["A"]]])
def test_what_is_no_text_is_refused(words):
    with pytest.raises(kingdoms.KingdomsError, match="Words are text"):
        pick(offering(["end"]), words)
