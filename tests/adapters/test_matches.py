"""A match as numbers, and under each adapter."""

import pickle
from collections import Counter
from random import Random

import pytest

import kingdoms
from docs.examples.pig import Pig
from docs.examples.underdog import Underdog
from kingdoms import Badge, Counters, Deck, Hands, Key
from kingdoms.encoding.encoder import Encoder
from tests.adapters.games import Dice, Kuhn
from tests.adapters.test_declared import Four, rows, walk

pytestmark = pytest.mark.usefixtures("own_names")

STANDINGS = ["match.game", "match.wins", "match.losses", "match.totals"]


def match(rules, **options):
    return kingdoms.ruleset(rules, "match", **options)


@kingdoms.variant("test-heirlooms")
class Heirlooms(Dice):
    """Each action draws a card, and all that is gained lasts."""

    CHEST = Deck("chest", "aabc", lasts=True)
    HELD = Hands("held", CHEST)
    COINS = Counters("coins", most=9, lasts=True)
    CROWN = Badge("crown", lasts=True)
    OATH = Key("oath", 0, per_seat=True, secret=True, between=(0, 9), lasts=True)

    def apply(self, state, action):
        seat = self.to_move(state)
        state = self.HELD[seat].draw(self.CHEST.shuffle(state), self.CHEST)
        state = self.CROWN.give(self.COINS[seat].earn(state), seat)
        return super().apply(state.put(self.OATH[seat], 7), action)


@kingdoms.variant("test-lasting-pig")
class LastingPig(Pig):
    """Each action earns a coin and draws a card, which last. A game has three."""

    CHEST = Deck("chest", "aabbccde", lasts=True)
    HELD = Hands("held", CHEST)
    COINS = Counters("coins", lasts=True)
    MOVES = Key("moves", 0, public=True, between=(0, 3))

    def apply(self, state, action):
        seat = self.to_move(state)
        state = self.COINS[seat].earn(self.HELD[seat].draw(state, self.CHEST))
        return super().apply(state.put(self.MOVES, state.get(self.MOVES) + 1), action)

    def outcome(self, state):
        is_over = state.get(self.MOVES) == 3
        return kingdoms.Outcome.ranked(self.scores(state), "end") if is_over else None


MATCHES = {
    "kingdomino": lambda: match(Underdog, size=3),
    "game-of-kingdoms": lambda: match("short-deck", match_games=2),
    "conquest": lambda: match("conquest", rounds=1, players=3),
    "declared": lambda: match(Four),
    "declared and lasting": lambda: match(LastingPig),
    "by hand": lambda: match(Kuhn, match_wins=2),
    "by hand and lasting": lambda: match(Heirlooms),
}
each_match = pytest.mark.parametrize("make", MATCHES.values(), ids=MATCHES)


@each_match
def test_the_rows_are_the_games_own_and_then_the_standings(make):
    games = [*walk(make(), 1)][:-1]
    encoder = Encoder(games[0].rules)
    for game in games[:: len(games) // 4 or 1]:
        for seat in 0, 1, None:
            own, whole = rows(game.games[-1].view(seat)), rows(game.view(seat))
            assert [*whole] == [*own, *STANDINGS]
            assert whole.items() > own.items()
            assert len(encoder.encode(game.view(seat))) == encoder.size


def test_the_standings_are_counted_from_the_viewing_seat():
    @kingdoms.variant("test-in-debt")
    class InDebt(Dice):
        """The scores are settled."""

        def outcome(self, state):
            return kingdoms.Outcome.ranked([300, -2, 0.5], "end") if state.turns else None

    game = kingdoms.new_game(match(InDebt, players=3), seed=1).play("say three")
    assert [rows(game.view(1))[name] for name in STANDINGS] == [
        [0, 2],
        [0, 0, 0, 0, 0, 1],
        [0, 1, 0, 1, 0, 0],
        [*(1, 0, 0, 0, 2, 0), *(0, 0, 0, 0, 0, 128), *(0, 0, 0, 1, 44, 0)],
    ]
    assert rows(game.view(None))["match.wins"] == [0, 1, 0, 0, 0, 0]


def test_what_lasts_is_in_the_next_games_rows_and_stays_secret():
    game = kingdoms.new_game(match(Heirlooms), seed=1).play("say three").play("say three")
    found = rows(game.view(0))
    assert (found["match.game"], found["coins"], found["crown"]) == ([0, 2], [1, 1], [0, 1])
    assert (found["held size"], sum(found["held known"])) == ([1, 1], 1)
    assert found["oath"] == [0, 1, 0, 7, 0, 0, 1, 0]


@each_match
def test_a_batch_gives_what_the_views_give(make, monkeypatch):
    pytest.importorskip("gymnasium")
    from kingdoms.adapters.gymnasium import _shard
    from tests.adapters.test_batches import compare

    monkeypatch.setattr(_shard, "FEWEST_IN_A_BATCH", 1)
    rules = make()
    assert compare(rules, 70, count=2) == (rules.makeup.game not in (Kuhn, Dice))


def test_a_match_has_its_games_symmetries():
    arrays = pytest.importorskip("kingdoms.adapters.arrays")
    *_, game, _ = walk(match("kingdomino", size=3), 1)
    seen, _ = arrays.observe(game.view(0))
    turned = [each.observation(seen) for each in arrays.symmetries(game.rules)]
    assert len({*map(bytes, turned)}) == 8
    assert {bytes(each[-22:]) for each in turned} == {bytes(seen[-22:])}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*A masked action loses")
@pytest.mark.filterwarnings("ignore:Observation ", "ignore:Action mask numpy array is all zeros")
@each_match
def test_it_passes_the_other_libraries_tests(make):
    pytest.importorskip("pyspiel")
    theirs = pytest.importorskip("pettingzoo.test")
    checker = pytest.importorskip("gymnasium.utils.env_checker")
    from kingdoms.adapters import gymnasium, pettingzoo
    from tests.adapters.test_openspiel import passes_random_sim_test

    rules = make()
    checker.check_env(gymnasium.env(rules, bots="random"), skip_render_check=True)
    theirs.api_test(pettingzoo.env(rules), num_cycles=100)
    theirs.seed_test(lambda: pettingzoo.env(rules), num_cycles=30)
    passes_random_sim_test(rules, 1)


class TestOpenSpiel:
    @pytest.fixture(autouse=True)
    def _adapter(self):
        pytest.importorskip("pyspiel")
        self.load = pytest.importorskip("kingdoms.adapters.openspiel").load

    def states(self, rules, seed=1, **options):
        state, rng = self.load(rules, **options).new_initial_state(), Random(seed)
        while not state.is_terminal():
            yield state
            state = state.child(rng.choice(state.legal_actions()))
        yield state

    def test_a_later_deal_is_chance_nodes_with_the_odds_of_a_first(self):
        from tests.adapters.walks import ends

        state = self.load(match(Kuhn), setup={"deck": [0, 1, 2]}).new_initial_state()
        deals, known = Counter(), set()
        for dealt, odds in ends(state.child(0).child(0)):
            deals[dealt.game.state.cards] += odds
            known.add((dealt.game.state.cards[0], dealt.information_state_string(0)))
        assert [*deals.values()] == pytest.approx([1 / 6] * 6)
        assert len(known) == len({text for _, text in known}) == 3

    @each_match
    def test_an_episode_replays_from_its_history_and_from_its_record(self, make):
        *_, end = self.states(make())
        again = end.get_game().new_initial_state()
        for number in end.history():
            again.apply_action(number)
        assert str(again) == str(end)
        loaded = kingdoms.loads(kingdoms.dumps(end.game))
        assert len(loaded.games) > 1
        assert loaded.view(0) == end._node.game.view(0)
        assert loaded.number <= end.get_game().max_game_length()
        assert sum(end.returns()) == 0

    @pytest.mark.parametrize(
        ("setup", "is_left_to_chance"),
        [
            ({"later-deals": 5}, [True, False, False]),
            ({"chance": 5}, [False, True, True]),
            ({"later-games": [{"chance": [6, 6]}]}, [True, False, True]),
        ],
    )
    def test_what_is_fixed_has_no_nodes_and_stays_in_the_record(self, setup, is_left_to_chance):
        state, found = self.load(match(Dice), setup=setup).new_initial_state(), []
        while not state.is_terminal():
            state.apply_action(1)
            found.append(state.is_chance_node())
            if state.is_chance_node():
                state.apply_action(len(found) - 1)
        assert found[::2] == found[1::2] == is_left_to_chance
        assert kingdoms.standings(state.game) == kingdoms.standings(state._node.game)

    @pytest.mark.parametrize("name", ["by hand", "by hand and lasting", "declared and lasting"])
    def test_a_resampled_state_looks_the_same_and_plays_on(self, name):
        from tests.adapters.walks import walk

        rng = Random(1)
        for state in (each for each in self.states(MATCHES[name]()) if each.current_player() >= 0):
            seat = state.current_player()
            sample = state.resample_from_infostate(seat, rng.random)
            assert sample.information_state_string(seat) == state.information_state_string(seat)
            assert sample.observation_tensor(seat) == state.observation_tensor(seat)
            *_, end = walk(sample, rng)
            assert kingdoms.standings(end.game).is_over
            assert end.information_state_string(seat).count("\n") > 1

    def test_a_state_between_two_games_pickles(self):
        *_, last = (each for each in self.states(match(Kuhn)) if each.is_chance_node())
        copy = pickle.loads(pickle.dumps(last))
        assert (str(copy), copy.chance_outcomes()) == (str(last), last.chance_outcomes())
        assert kingdoms.standings(copy.game).number == 2
