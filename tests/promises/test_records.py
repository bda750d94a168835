"""A record saved by a release opens, whole, in every later one.

Each line of `format-1.jsonl` and `format-2.jsonl` is a record as it was saved, plus what it must
lead to. Lines are never changed: the records of a new game or variant go after the very last.
"""

import json
from hashlib import sha256
from pathlib import Path

import pytest

import kingdoms
from tests.shipped import GAMES, variants

FILES = [Path(__file__).with_name(f"format-{number}.jsonl") for number in (1, 2)]
LINES = [line for file in FILES for line in file.read_text(encoding="utf-8").splitlines()]
RECORDS = [json.loads(line) for line in LINES]
# For each release that added records: how many there then were, and their digest.
SEALS = {72: "af327227fda1e0a9"}
SEALS[122] = "6f4dd0164653590b"
SEALS[131] = "e80cf3e6a9ee3909"
SEALS[139] = "630edbb9fd74eef9"


def standing(game):
    outcome = game.outcome
    return {
        "to_move": game.to_move,
        "legal_actions": [*map(str, game.legal_actions)],
        "scores": [*(outcome.scores if outcome else game.rules.scores(game.state))],
        "ranks": outcome and [*outcome.ranks],
        "reason": outcome and outcome.reason,
    }


@pytest.mark.parametrize("number", range(len(LINES)))
def test_a_kept_record_opens_whole(number):
    game, record = kingdoms.loads(LINES[number]), RECORDS[number]
    saved = json.loads(kingdoms.dumps(game))
    for key in "game", "variants", "actions":
        assert saved[key] == record[key]
    for key in "options", "setup":
        assert saved[key] == saved[key] | record[key]
    assert standing(game) == record["expected"]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_and_variant_is_kept_finished_and_part_way(game):
    for stack in [], *([variant] for variant in variants(game)):
        kept = [r["expected"] for r in RECORDS if (r["game"], r["variants"]) == (game, stack)]
        assert {each["to_move"] is None for each in kept} == {True, False}, stack


def test_no_kept_record_has_been_written_again():
    assert max(SEALS) == len(LINES)
    for count, digest in SEALS.items():
        assert sha256("\n".join(LINES[:count]).encode()).hexdigest()[:16] == digest
