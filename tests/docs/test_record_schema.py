"""The published JSON Schema fits what the library writes, and refuses what it refuses."""

import json
import random

import pytest
from jsonschema import Draft202012Validator

import kingdoms
from docs.tools.pages import DOCS, read
from kingdoms.core import records
from kingdoms.core.playing import referee
from kingdoms.core.stacking import building
from tests.shipped import ENTRIES

SCHEMA = json.loads(read(DOCS / "reference" / "record.schema.json"))
VALIDATOR = Draft202012Validator(SCHEMA)
RECORD = json.loads(kingdoms.dumps(kingdoms.new_game("kingdomino", seed=1)))


def test_it_is_a_schema_with_the_library_s_keys_and_limits():
    Draft202012Validator.check_schema(SCHEMA)
    keys = SCHEMA["properties"]
    assert [*SCHEMA["required"], "outcome"] == list(RECORD)
    assert tuple(keys) == records.KEYS
    assert keys["variants"]["maxItems"] == building.MAX_PARTS
    assert keys["actions"]["maxItems"] == records.MAX_ACTIONS
    assert keys["actions"]["items"]["maxLength"] == referee.MAX_NOTATION


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)
def test_real_records_fit(entry):
    rng = random.Random(1)
    start = game = kingdoms.new_game(entry.name, players=entry.players[-1], seed=1)
    while not game.is_over:
        game = game.play(rng.choice(game.legal_actions))
    for moment in (start, game, game.undo().resign(0)):
        VALIDATOR.validate(json.loads(kingdoms.dumps(moment)))


def test_both_allow_an_app_s_own_keys():
    record = RECORD | {"room": {"id": 4}}
    VALIDATOR.validate(record)
    assert kingdoms.loads(json.dumps(record)) == kingdoms.loads(json.dumps(RECORD))


@pytest.mark.parametrize(
    "record",
    [
        [],
        *(
            {key: value for key, value in RECORD.items() if key != lost}
            for lost in SCHEMA["required"]
        ),
        *(RECORD | {key: None} for key in SCHEMA["required"]),
        RECORD | {"format": 3},
        RECORD | {"outcome": {"ranks": [1, 2]}},
        RECORD | {"variants": [3]},
        RECORD | {"options": {"size": [5]}},
        RECORD | {"options": {"players": "2"}},
        RECORD | {"actions": [{"type": "discard"}]},
        RECORD | {"actions": [""]},
    ],
)
def test_both_refuse_a_wrong_shape(record):
    assert not VALIDATOR.is_valid(record)
    with pytest.raises(kingdoms.RecordError):
        kingdoms.loads(json.dumps(record))
