"""Chance nodes have the true odds, and information states hold all that a seat saw and no more."""

from collections import Counter
from random import Random

import pytest

pytest.importorskip("pyspiel")

import pyspiel

import kingdoms
from kingdoms import KingdomsError, RulesetError
from kingdoms.adapters.openspiel import load
from tests import shipped
from tests.adapters.games import Dice, Hand, Kuhn, Say
from tests.adapters.walks import advance, dealt, ends, sampler, walk
from tests.games.support import error


def variant(parent, **hooks):
    return kingdoms.variant("test-knowledge")(type("Knowledge", (parent,), hooks))


def odds(state, measure):
    found = Counter()
    for end, share in ends(state):
        found[measure(end.game)] += share
    return found


def test_a_deck_is_dealt_an_item_at_a_time():
    state, sizes, said = load("kingdomino").new_initial_state(), [], []
    while state.is_chance_node():
        sizes.append(len(state.chance_outcomes()))
        said.append(state.action_to_string(state.legal_actions()[-1]))
        state.apply_action(state.legal_actions()[-1])
    assert sizes == [2, 2, *range(48, 1, -1)]  # once seat 1's kings are placed, the rest is certain
    assert said[1:3] == ["kings[1]: 1 (#1)", "deck[0]: 48 (#47)"]
    assert state.game.setup == {"kings": [1, 1, 0, 0], "deck": [*range(48, 0, -1)]}


def test_chance_in_play_comes_when_it_is_used_with_its_true_odds():
    state = load("test-dice").new_initial_state()
    assert state.child(0).current_player() == 1
    assert odds(state.child(1), lambda game: game.state.last) == pytest.approx(
        dict.fromkeys(range(1, 7), 1 / 6)
    )
    assert odds(state.child(2), lambda game: game.state.last) == pytest.approx({1: 0.75, 7: 0.25})


def test_a_wide_roll_is_split_evenly():
    game = load("test-dice", sides=1003)
    state = game.new_initial_state().child(1)
    assert len(state.chance_outcomes()) <= game.max_chance_outcomes()
    found = odds(state, lambda game: game.state.last)
    assert found == pytest.approx(dict.fromkeys(range(1, 1004), 1 / 1003))


def test_a_users_own_draw_becomes_chance_nodes():
    def start(self, setup):
        cards = setup.draw("cards", lambda rng: rng.sample(range(3), 2))
        return Kuhn.start(self, kingdoms.Setup({"deck": [*cards, 3 - sum(cards)]}, None))

    found = odds(load(variant(Kuhn, start=start)).new_initial_state(), lambda g: g.state.cards)
    assert [*found.values()] == pytest.approx([1 / 6] * 6)


def test_a_random_float_is_chance_too():
    def start(self, setup):
        setup.draw("luck", lambda rng: rng.random())
        return Dice.start(self, setup)

    game = load(variant(Dice, start=start))
    luck = [dealt(game, seed).game.setup["luck"] for seed in range(100)]
    assert len({*luck}) == 100
    assert 35 < sum(number < 0.5 for number in luck) < 65


def test_a_game_without_chance_says_so():
    game = load(variant(Kuhn, start=lambda self, setup: kingdoms.new_game(Kuhn, seed=1).state))
    assert game.get_type().chance_mode == pyspiel.GameType.ChanceMode.DETERMINISTIC
    assert (game.max_chance_outcomes(), game.max_chance_nodes_in_history()) == (0, 0)


def test_what_chance_gave_is_in_the_record():
    state = load("test-dice").new_initial_state().child(1).child(4).child(2).child(3)
    assert state.game.setup == {"chance": [5, [3, 0, 1, 2]]}
    assert kingdoms.loads(kingdoms.dumps(state.game)).outcome.scores == (5, 7)


def test_a_reshuffle_is_chance_nodes_and_replays():
    state, rng = dealt(load("conquest", players=4), 1), Random(1)
    while not state.is_chance_node():
        wanted = [n for n in state.legal_actions() if state.action_to_string(n) == "draw"]
        attacks = [n for n in state.legal_actions() if "attack" in state.action_to_string(n)]
        state.apply_action(rng.choice(wanted or attacks or state.legal_actions()))
    assert state.action_to_string(state.legal_actions()[0]).startswith("shuffle[0]")
    while state.is_chance_node():
        advance(state, rng)
    replay = kingdoms.loads(kingdoms.dumps(state.game))
    assert replay.state.deck == state._node.game.state.deck


@pytest.mark.parametrize(
    ("use", "complaint"),
    [
        (lambda chance: (chance.roll(2), chance.roll(3)), "two different draws"),
        (lambda chance: chance.shuffle(range(1001)), "1,000 items at most"),
    ],
)
def test_chance_that_cannot_be_nodes_is_explained(use, complaint):
    game = load(variant(Dice, apply=lambda self, state, action: use(state.chance)))
    assert complaint in error(RulesetError, lambda: game.new_initial_state().child(0).child(0))


def test_ordinary_games_are_not_steered_afterwards():
    before = kingdoms.new_game("test-dice", seed=1).play("say throw")
    assert load("test-dice").new_initial_state().child(1).is_chance_node()
    assert kingdoms.new_game("test-dice", seed=1).play("say throw").state == before.state


def test_hidden_cards_change_no_information_state():
    game = load("game-of-kingdoms")
    deck = dealt(game, 1).history()
    swapped = [*deck[:20], deck[30], *deck[21:30], deck[20], *deck[31:]]  # deep in the stock
    states = [game.new_initial_state(), game.new_initial_state()]
    for state, order in zip(states, (deck, swapped), strict=True):
        for outcome in order:
            state.apply_action(outcome)
    one, other = states
    assert str(one) != str(other)
    rng, seen = Random(1), []
    while one.game.state.hands == other.game.state.hands:
        for seat in (0, 1):
            assert one.information_state_string(seat) == other.information_state_string(seat)
            assert one.observation_tensor(seat) == other.observation_tensor(seat)
        seen.append(number := rng.choice(one.legal_actions()))
        one.apply_action(number), other.apply_action(number)
    assert len(seen) > 3
    for seat in (0, 1):
        same_hand = one.game.state.hands[seat] == other.game.state.hands[seat]
        assert same_hand == (
            one.information_state_string(seat) == other.information_state_string(seat)
        )


def test_a_seat_recalls_a_card_that_left_its_view_without_an_event():
    def view(self, state, seat):
        return Hand(None, state.said) if state.said else Kuhn.view(self, state, seat)

    later = [end.child(0) for end, _ in ends(load(variant(Kuhn, view=view)).new_initial_state())]
    assert len({state.observation_string(0) for state in later}) == 1
    assert len({state.information_state_string(0) for state in later}) == 3


def test_a_seat_recalls_its_own_secret_action_and_no_other_seat_does():
    rules = variant(
        Kuhn,
        view=lambda self, state, seat: Kuhn.view(self, state.replace(said=()), seat),
        narrate=lambda self, state, action: kingdoms.Event(),
    )
    state = dealt(load(rules), 1)
    passed, bet = state.child(0), state.child(1)
    assert passed.information_state_string(0) != bet.information_state_string(0)
    assert passed.information_state_string(1) == bet.information_state_string(1)


@pytest.mark.parametrize("name", shipped.GAMES)
def test_a_resampled_state_looks_the_same_with_other_secrets(name):
    redealt = 0
    for number, state in enumerate(walk(load(name).new_initial_state(), Random(1))):
        if number % 7 or state.is_chance_node():
            continue
        for seat in (0, 1):
            other = state.resample_from_infostate(seat, sampler(number))
            assert other.information_state_string(seat) == state.information_state_string(seat)
            assert other.legal_actions(seat) == state.legal_actions(seat)
            assert other.game.view(seat) == state.game.view(seat)
            assert (other.history(), other.returns()) == ([], state.returns())
            redealt += str(other) != str(state)
    assert redealt > 3


def test_a_resampled_state_keeps_no_trace_of_the_true_secrets():
    states = [end.child(1) for end, _ in ends(load("test-kuhn").new_initial_state())]
    alike = [state for state in states if state.game.state.cards[1] == 2]
    one, other = (state.resample_from_infostate(1, sampler(1)) for state in alike)
    assert str(alike[0]) != str(alike[1])
    assert str(one) == str(other)
    assert one.information_state_string(0) == other.information_state_string(0)


def test_a_resampled_state_goes_on_as_the_real_one_would():
    state = load("test-dice", turns=5).new_initial_state().child(0)
    other = state.resample_from_infostate(1, sampler(1))
    state, other = state.child(1), other.child(1)
    assert "chance node" in error(KingdomsError, other.resample_from_infostate, 1, sampler(1))
    assert other.information_state_string(1).endswith(f"You play {Say('throw')}.")
    state, other = state.child(5), other.child(5)
    assert other.information_state_string(1) == state.information_state_string(1)
    assert other.game.view(1) == state.game.view(1)
