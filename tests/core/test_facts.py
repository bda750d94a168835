import json
import pickle
import re
from random import Random

import pytest

import kingdoms
from tests.shipped import GAMES


def moments(name):
    game, rng = kingdoms.new_game(name, seed=2), Random(2)
    while not game.is_over and game.number < 60:
        yield game
        game = game.play(rng.choice(game.legal_actions))


@pytest.mark.parametrize("name", GAMES)
def test_every_number_in_a_refusal_is_among_its_facts(name):
    every, rng, rules = [*kingdoms.ruleset(name).all_actions()], Random(1), set()
    kinds = {type(action): [] for action in every}
    for action in every:
        kinds[type(action)].append(action)
    for game in moments(name):
        for action in (rng.choice(kind) for kind in [*kinds.values()] * 2):
            if refusal := game.why_not(action):
                data = json.loads(json.dumps(refusal.to_dict()))
                assert (data["rule"], data["text"]) == (refusal.rule, str(refusal))
                wanted = {*re.findall(r"\d+", data["text"].removesuffix("if only 0."))}
                assert wanted <= {*re.findall(r"\d+", json.dumps(data["facts"]))}, data
                rules.add(refusal.rule)
    assert len(rules) > 5


def test_the_cores_own_refusals_have_facts():
    game = kingdoms.new_game("game-of-kingdoms", seed=7)
    mover, other = game.to_move, 1 - game.to_move
    refusal = pickle.loads(pickle.dumps(game.why_not("take", by=other)))
    assert refusal.to_dict()["facts"] == {"seat": other, "waiting": [mover]}
    assert game.why_not("Fly").facts == {"typed": "fly", "example": str(game.legal_actions[0])}
    odd = kingdoms.IllegalAction("odd", "No.", span=range(2))
    assert odd.to_dict()["facts"] == {"span": "range(0, 2)"}


@pytest.mark.parametrize("name", GAMES)
def test_an_action_is_played_from_its_own_data(name):
    for game in moments(name):
        action = game.legal_actions[-1]
        data = json.loads(json.dumps(action.to_dict())) | {"label": "Autre chose", "id": 7}
        assert game.play(data).history[-1][1] == action


def test_data_that_contradicts_itself_is_refused():
    game = kingdoms.new_game("kingdomino", seed=1)
    data = game.legal_actions[0].to_dict()
    for wrong in data | {"a": [9, 9]}, data | {"type": "claim"}, data | {"notation": 3}, {}:
        assert game.why_not(wrong).rule == "unreadable"
