"""What the rule tests of every game share."""

import gzip
import json
import os
import subprocess
import sys
from itertools import permutations
from pathlib import Path

import pytest

import kingdoms


def reference(name):
    """The path of a file of outside results. Without them, the test is skipped."""
    folder = os.environ.get("KINGDOMS_REFERENCE_DATA")
    if not folder:
        pytest.skip("KINGDOMS_REFERENCE_DATA is not set")
    return Path(folder, name)


def reference_rows(name):
    with gzip.open(reference(f"{name}.jsonl.gz"), "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def play(game, *actions):
    for action in actions:
        game = game.play(action)
    return game


def pick(items, rng):
    """Like `rng.choice`, but the same in every version of Python."""
    return items[int(rng.random() * len(items))]


def finish(game, rng):
    while not game.is_over:
        game = game.play(pick(game.legal_actions, rng))
    return game


def legal(game):
    return [str(action) for action in game.legal_actions]


def refusal(game, action, by=...):
    """The rule and the words with which `play` and `why_not` both turn an action down."""
    with pytest.raises(kingdoms.IllegalAction) as raised:
        game.play(action, by=by)
    assert game.why_not(action, by=by).args == raised.value.args
    return raised.value.rule, str(raised.value)


def error(kind, call, *args, **keywords):
    """The whole message of the error that a call raises."""
    with pytest.raises(kind) as raised:
        call(*args, **keywords)
    return str(raised.value)


def told(game, seat=None, since=None):
    """The text of the events, by default those of the latest action."""
    since = len(game.history) if since is None else since
    return [str(event) for event in game.events(seat, since=since)]


def other_orders(rules):
    """The same ruleset with its variants named in each other order."""
    game, *variants = rules.name.split("+")
    return [
        kingdoms.ruleset(game, *order, **rules.options)
        for order in list(permutations(variants))[1:]
    ]


def label(rules):
    return f"{rules}-{rules.players}"


def setups_under_other_hash_seeds(name, players, seed):
    program = (
        "import json, kingdoms;"
        f"print(json.dumps(kingdoms.new_game({name!r}, players={players}, seed={seed}).setup))"
    )
    return [
        json.loads(
            subprocess.check_output(
                [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": hash_seed}
            )
        )
        for hash_seed in ("1", "2")
    ]
