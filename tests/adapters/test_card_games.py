"""Games that are made of declared decks, under other libraries' tests and our general bots."""

from random import Random

import attrs
import pytest

import kingdoms
from docs.examples.go_fish import GoFish
from docs.examples.hearts import Hearts
from kingdoms import Deck, Hands, Outcome, Public, action
from kingdoms.bots import bot
from kingdoms.bots.learning import facts
from tests.adapters.test_declared import Four

pytest.importorskip("pyspiel")

import pyspiel
from open_spiel.python import observation

from kingdoms.adapters.openspiel import load


@attrs.frozen
class Turns(kingdoms.State):
    turn: Public[int] = 0


@kingdoms.base_game("test-pickpocket")
class Pickpocket(kingdoms.Ruleset):
    """Steal a card unseen, or shuffle yours into the deck and draw."""

    DECK = Deck("deck", [1, 2, 2, 3, 4])
    HAND = Hands("hand", DECK)

    def start(self, setup):
        return self.DECK.deal(Turns(), self.HAND, 2)

    def to_move(self, state):
        return state.turn % 2

    @action("Seat {seat} steals.")
    def steal(self, state, seat):
        return self.HAND[seat].draw(state, self.HAND[1 - seat]).replace(turn=state.turn + 1)

    @action("Seat {seat} trades.")
    def trade(self, state, seat):
        state = self.DECK.shuffle(self.DECK.take(state, self.HAND[seat]))
        return self.HAND[seat].draw(state, self.DECK, 2).replace(turn=state.turn + 1)

    def scores(self, state):
        return tuple(sum(state.get(self.HAND[seat])) for seat in (0, 1))

    def outcome(self, state):
        return Outcome.ranked(self.scores(state), "end") if state.turn == 4 else None


def states(rules, seed):
    state, rng = load(rules).new_initial_state(), Random(seed)
    while not state.is_terminal():
        yield state
        state = state.child(rng.choice(state.legal_actions()))
    yield state


def test_a_deal_a_blind_draw_and_a_shuffle_are_chance_nodes():
    first = load(Pickpocket).new_initial_state()
    assert sorted(odds for _, odds in first.chance_outcomes()) == [0.2, 0.2, 0.2, 0.4]
    dealt = load(Pickpocket, setup={"deck": [*"12342"]}).new_initial_state()
    steal, trade = (dealt.child(number) for number in dealt.legal_actions())
    hands = [steal.child(n).game.state.get(Pickpocket.HAND[0]) for n, _ in steal.chance_outcomes()]
    assert hands == [(1, 2, 3), (1, 3, 4)]
    assert [odds for _, odds in trade.chance_outcomes()] == [1 / 3] * 3


def test_an_information_state_has_a_seats_own_cards_and_no_others():
    one, other = (
        load(Pickpocket, setup={"deck": [*deck]}).new_initial_state() for deck in ("12342", "12324")
    )
    kind = pyspiel.IIGObservationType(False, False, pyspiel.PrivateInfoType.SINGLE_PLAYER)
    secrets = observation.make_observation(one.get_game(), kind).string_from
    for seen in (
        type(one).information_state_string,
        type(one).observation_string,
        type(one).observation_tensor,
        secrets,
    ):
        assert [seen(one, seat) == seen(other, seat) for seat in (0, 1)] == [True, False], seen


@pytest.mark.parametrize("rules", [Pickpocket, pytest.param(Hearts, marks=pytest.mark.slow)])
def test_a_resampled_state_looks_the_same_and_plays_on(rules):
    rng, differs = Random(1), False
    for state in (each for each in states(rules, 1) if each.current_player() >= 0):
        seat = state.current_player()
        sample = state.resample_from_infostate(seat, rng.random)
        assert sample.information_state_string(seat) == state.information_state_string(seat)
        assert sample.observation_tensor(seat) == state.observation_tensor(seat)
        differs |= sample.observation_tensor(int(not seat)) != state.observation_tensor(
            int(not seat)
        )
    while not sample.is_terminal():
        sample.apply_action(rng.choice(sample.legal_actions()))
    assert differs


@pytest.mark.parametrize("seed", range(3))
def test_an_episode_is_saved_with_its_shuffles(seed):
    *_, end = states(Pickpocket, seed)
    loaded = kingdoms.loads(kingdoms.dumps(end.game))
    assert loaded.rules.encode(loaded.view(0))["hand known"] == bytes(
        map(int, end.observation_tensor(0)[load(Pickpocket)._numbered.rows["hand known"]])
    )


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*A masked action loses")
@pytest.mark.filterwarnings("ignore:Observation ", "ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("rules", [Pickpocket, Hearts, GoFish, Four])
def test_they_pass_the_other_libraries_tests(rules):
    theirs = pytest.importorskip("pettingzoo.test")
    checker = pytest.importorskip("gymnasium.utils.env_checker")
    from kingdoms.adapters import gymnasium
    from kingdoms.adapters.pettingzoo import env
    from tests.adapters.test_batches import compare

    checker.check_env(gymnasium.env(rules, bots="random"), skip_render_check=True)
    assert compare(rules, 70, count=16)
    pyspiel.random_sim_test(load(rules), 1, serialize=True, verbose=False)
    theirs.api_test(env(rules), num_cycles=60)
    theirs.seed_test(lambda: env(rules), num_cycles=10)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Hearts, GoFish])
def test_the_tree_search_plays_them(rules):
    game, rng, player = kingdoms.new_game(rules, seed=1), Random(1), bot("mcts", iterations=4)
    while game.outcome is None:
        game = game.play(player(game.view(game.to_move), rng))
    assert any(game.outcome.scores)


def test_a_learner_reads_its_cards_alike_from_a_view_and_from_a_position():
    game = kingdoms.new_game(Pickpocket, seed=1, setup={"deck": [*"12342"]})
    found = facts.of_variants(game.view(1), game.rules, 1)
    assert found == facts.of_variants(game.state, game.rules, 1)
    assert found == {
        "deck count": 1,
        "hand[0] count": 2,
        "hand[1] count": 2,
        "hand[0] has 2": 1,
        "hand[0] has 4": 1,
        "hand[0]": 6,
    }


def test_a_learner_counts_seats_from_its_own():
    @attrs.frozen
    class Seen(kingdoms.View):
        owners: tuple[kingdoms.Seat | None, ...]

    view = Seen((0, None, 1, 2), rules=kingdoms.ruleset(GoFish, players=3), seat=1)
    seats = {name for name in facts.of_view(view) if name.startswith("owners") and "=" in name}
    assert seats == {"owners[0]=me+2", "owners[1]=None", "owners[2]=me", "owners[3]=me+1"}
