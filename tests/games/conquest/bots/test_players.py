"""What `greedy` and `strong` do in plain positions, and under house rules."""

from hashlib import sha256
from random import Random

import attrs
import pytest

import kingdoms
from kingdoms.bots import bot
from kingdoms.games.conquest import Conquest, Draw, End, Map, Pass
from kingdoms.games.conquest.bots import odds
from kingdoms.games.conquest.bots.prospects import BEYOND, Judge
from tests.games.conquest.table import at, chain, lively, part_way, with_hooks
from tests.games.support import play

BOTH = pytest.mark.parametrize("name", ["greedy", "strong"])


def choice(name, game, seed=0):
    return str(bot(name)(game.view(game.to_move), Random(seed)))


def finished(rules, bots, seed):
    game, rng = kingdoms.new_game(rules, players=len(bots), seed=seed), Random(seed)
    while not game.is_over:
        game = game.play(bots[game.to_move](game.view(game.to_move), rng))
    return game


@BOTH
def test_it_takes_a_home_that_is_open(name):
    game = part_way("C4=0:9 C5=1:1 B4=1:1", ["44", "1"], [6, 0])
    while game.state.turn == 0 and not game.is_over:
        game = game.play(choice(name, game))
    assert (game.outcome.reason, at(game, "C5")[0]) == ("whole-board", "0")


@BOTH
def test_it_answers_with_the_cheapest_card_that_holds_and_wastes_none(name):
    attack = play(part_way("C3=0:2 C4=1:1"), "attack C4 from C3")
    assert choice(name, play(attack, "commit 2", "spend 0")) == "defend 3"
    assert choice(name, play(attack, "commit 2 4", "spend 0")) == "pass"
    assert choice(name, play(attack, "commit 2 4", "spend 2")) == "defend 1"  # for the spoils


def test_greedy_spends_just_enough_on_a_neutral_territory():
    game = play(part_way("C1=0:2", resources=[6, 0]), "attack C2 from C1", "commit 1")
    assert choice("greedy", game) == "spend 2"


def test_greedy_builds_the_wall_that_shelters_most_of_the_front():
    land = "C2=0:1 B2=0:1 D2=0:1 C3=0:1 B3=1:1 C4=1:1 D3=1:1"
    assert choice("greedy", part_way(land)) == "fortify C3"


def test_the_odds():
    unseen = (1, 2, 3, 4)
    assert [odds.chance_to_win(lead, 2, unseen) for lead in range(6)] == [0, 0, 0, 1 / 6, 0.5, 1]
    assert [odds.chance_to_win(lead, 0, unseen) for lead in (0, 1)] == [0, 1]
    assert [odds.likely_answer(answers, unseen) for answers in range(4)] == [0, 3, 3, 4]
    assert odds.distances_from(Map(chain(*"abcd"), "a d"), "b") == [1, 0, 1, 2]
    game = part_way("C2=1:6", ["1", "11", ""], [0, 2, 0], setup={"round": 11, "turn": 1})
    assert [odds.turns_left(game.rules, game.state, seat) for seat in range(3)] == [1, 1, 2]
    assert odds.threat(game.rules, game.state, 0) == pytest.approx(5 + 2 * 3.2 + 6)


def test_the_features_of_a_position():
    game = part_way("C2=0:1# C3=0:5 B1=0:2 C4=1:2", ["14", "2"], [8, 0], setup={"round": 9})
    features = Judge(game.rules, 0).features(game.state)
    lead, rounds, own, rival = features[0], features[5], features[20:61], features[61:]
    assert (lead, rounds) == (2, 3)
    assert own[:10] == [4, 4, 1, 0, 1, 0, 6, 1, 0, True]
    assert own[10:25] == [2, 7, 4, 0, 4, 7, True, 6, 8, 2, True, True, 5, 4, 5]
    assert own[25:29] == [8, -16, 7, 7]  # 4 + 6 against the rival's 2, or 3 neutral armies
    assert rival[19:25] == [1, True, False, 2.5, 2.5, 2.5]


def test_a_lead_counts_however_large_a_variant_makes_it():
    game = part_way("", ["12", "12"], setup={"round": 6})
    judge = Judge(game.rules, 0)
    _, *rest = judge.features(game.state)
    gain = judge.log_odds([101, *rest]) - judge.log_odds([100, *rest])
    assert gain == pytest.approx(BEYOND)


def test_a_prospect_reads_no_other_hand_and_grows_with_land():
    def chance(land, rival):
        game = part_way(land, ["12", rival], setup={"round": 6})
        return Judge(game.rules, 0).chance(game.state)

    assert chance("", "11") == chance("", "44")
    assert chance("C4=1:1", "11") < chance("", "11") < chance("C2=0:1", "11")


# The published figures belong to exactly these players: measure again if a digest changes.
@pytest.mark.parametrize(
    ("name", "players", "games", "digest"),
    [
        ("greedy", 2, 8, "c7b6e6eb20"),
        ("greedy", 4, 5, "4126dd57bf"),
        ("strong", 2, 1, "faae043fdd"),
    ],
)
def test_a_seed_repeats_a_game(name, players, games, digest):
    played = [finished("conquest", [bot(name)] * players, seed) for seed in range(games)]
    actions = " ".join(str(action) for game in played for _, action in game.history)
    assert sha256(actions.encode()).hexdigest()[:10] == digest


@pytest.mark.slow
@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("better", "worse", "games", "least"),
    [
        ("greedy", "random", 10, 10),
        pytest.param("strong", "greedy", 40, 30, marks=pytest.mark.slow),
    ],
)
def test_the_better_player_wins(better, worse, games, least):
    wins = 0
    for seed in range(games):
        bots = [bot(better), bot(worse)][:: -1 if seed % 2 else 1]
        wins += finished("conquest", bots, seed).outcome.winners == (seed % 2,)
    assert wins >= least


@attrs.frozen
class Pray(kingdoms.Action):
    """A free action, once a turn."""


def praying(self, state):
    is_free = state.step == "act" and not state.gathered
    return [*Conquest.offers(self, state), *[Pray()] * is_free]


def forbidding(*kinds):
    refusal = kingdoms.IllegalAction("no", "No.")
    return {"forbids": lambda _, state, action: refusal if isinstance(action, kinds) else None}


HOUSE_RULES = {
    "a tiny map": {"map": lambda _: Map(chain(*"abc"), "a c b")},
    "a long map": {"map": lambda _: Map(chain(*"abcdefghijklmnopqrstuvwxyz"), "a z m")},
    "other cards": {"cards": lambda _: [1, 30] * 5},
    "no ending early": forbidding(End, Pass),
    "no drawing": forbidding(Draw),
    "no knock-outs": {"knock_out": lambda _, state, seat: state, "defence": lambda *_: 1},
    "long range": {"targets": lambda _, state, source: state.board.map.territories[::3]},
    "a free action": {
        "offers": praying,
        "apply": lambda self, state, action: (
            state.replace(gathered=True)
            if action == Pray()
            else Conquest.apply(self, state, action)
        ),
    },
}


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("house_rule", HOUSE_RULES)
def test_both_stay_legal_under_house_rules(house_rule, players):
    rules = kingdoms.ruleset(with_hooks(**HOUSE_RULES[house_rule]), players=players, rounds=6)
    strong = bot("strong", iterations=1)
    for number, game in enumerate(lively(rules, 1, slips=0.1)):
        if not game.is_over and number % 3 == 0:
            assert strong(game.view(game.to_move), Random(0)) in game.legal_actions
