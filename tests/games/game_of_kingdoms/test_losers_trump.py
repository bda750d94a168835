"""The loser names the next trump."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kingdoms
from kingdoms.drawing.story import told
from kingdoms.games.game_of_kingdoms import (
    Cards,
    Colour,
    Dealt,
    GameOfKingdoms,
    TrumpTurned,
)
from tests.games.support import pick


def after_a_loss(rules="losers-trump", seed=0, players=2, **options):
    ranks = [1 + (seat == 1) for seat in range(players)]
    last = {"ranks": ranks, "scores": [1 - rank for rank in ranks]}
    setup = {"last-game": last, "dealer": 1}
    return kingdoms.new_game(rules, seed=seed, setup=setup, players=players, **options)


@pytest.mark.rule("losers-trump")
@settings(max_examples=40)
@given(
    st.sampled_from(["", "+jokers", "+short-deck", "+ruthless+pile-on"]),
    st.integers(2, 6),
    st.sampled_from(Colour),
    st.integers(0, 10**6),
)
def test_the_loser_names_it_before_any_card_is_seen(others, players, colour, seed):
    game = after_a_loss(f"losers-trump{others}", seed, players)
    assert (game.to_move, len(game.legal_actions)) == (1, 4)
    assert not any(game.state.hands)
    other_deal = after_a_loss(f"losers-trump{others}", seed + 1, players)
    for seat in None, *range(players):
        assert game.view(seat) == other_deal.view(seat)
        assert game.events(seat) == ()

    game = game.play(f"trump {colour}")
    (turned,) = [event.card for event in game.events(None) if isinstance(event, TrumpTurned)]
    assert game.state.trump is colour is turned.colour
    assert turned == game.view(None).turned or turned in game.view(None).known[1]
    assert game.view(None).hand_sizes == (6,) * players
    assert Dealt(0, 6, game.state.hands[0], number=1) in game.events(0)
    assert all(game.rules.invariants(game.state).values())
    trumps = [(c, s) for s, hand in enumerate(game.state.hands) for c in hand.of_colour(colour)]
    assert game.to_move == (min(trumps)[1] if trumps else 2 % players)


@pytest.mark.rule("losers-trump")
@pytest.mark.parametrize("last", [None, {"ranks": [1, 1], "scores": [0, 0]}])
def test_a_first_game_and_one_after_a_draw_are_as_usual(last):
    game = kingdoms.new_game("losers-trump", seed=4, setup=last and {"last-game": last})
    usual = kingdoms.new_game("game-of-kingdoms", seed=4)
    assert (game.state, game.events(0)) == (usual.state, usual.events(0))


@pytest.mark.rule("losers-trump")
def test_naming_a_colour_puts_no_more_of_it_into_the_hands():
    games = [after_a_loss(seed=seed).play("trump G").state for seed in range(600)]
    held = sum(len(hand.of_colour(Colour.GREEN)) for state in games for hand in state.hands)
    assert held / 600 == pytest.approx(12 * 9 / 39, abs=0.15)  # three standard errors
    turned = Counter(state.stock[-1] for state in games)
    assert len(turned) == 10
    assert max(turned.values()) < 90


@kingdoms.variant("winner-holds-fewer")
class WinnerHoldsFewer(GameOfKingdoms):
    def lay_out(self, setup):
        state = super().lay_out(setup)
        for seat in setup.last.winners if setup.last else ():
            card, *rest = state.hands[seat]
            hands = kingdoms.put(state.hands, seat, Cards(rest))
            state = state.replace(hands=hands, stock=(card, *state.stock))
        return state


@pytest.mark.parametrize(
    "rules", ["losers-trump+winner-holds-fewer", "winner-holds-fewer+losers-trump"]
)
def test_another_variants_deal_stands(rules):
    assert after_a_loss(rules).play("trump B").view(None).hand_sizes == (5, 6)


@pytest.mark.rule("name-trump")
def test_a_colour_that_is_not_in_play_cannot_be_named(own_names):
    @kingdoms.variant("no-yellow")
    class NoYellow(GameOfKingdoms):
        def cards(self):
            return Cards(card for card in super().cards() if card.colour is not Colour.YELLOW)

    assert after_a_loss("losers-trump+no-yellow").why_not("trump Y").rule == "name-trump"


def test_of_a_losing_side_the_dealer_names_it():
    setup = {"last-game": {"ranks": [1, 3, 1, 3], "scores": [0, -1, 0, -1]}}
    for dealer, namer in (3, 3), (1, 1), (0, 1):
        assert (
            kingdoms.new_game("teams+losers-trump", setup=setup | {"dealer": dealer}).to_move
            == namer
        )


def test_in_a_match_each_game_has_one_deal():
    rng, game = Random(1), kingdoms.new_game("losers-trump+match", seed=1)
    while not game.is_over:
        game = game.play(pick(game.legal_actions, rng))
    for last, later in zip(game.games, game.games[1:], strict=False):
        seat, action = later.history[0]
        assert str(action).startswith("trump") == (seat in last.outcome.losers)
    story = " ".join(told(game, None, kingdoms.Names([None, None]), reveal=True))
    assert story.count("is turned up") == len(game.games) > 2
    assert "No trump yet" in after_a_loss().view(1).svg()
    assert "none yet" in str(after_a_loss())
