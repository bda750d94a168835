import json
import subprocess
import sys
from enum import Enum
from random import Random
from typing import Literal, NamedTuple, TypedDict

import attrs
import pytest
from jsonschema import Draft202012Validator

import kingdoms
from docs.examples import auction, catapults, pig, tribute, wish  # noqa: F401
from kingdoms import Key, Outcome, Public
from kingdoms.core.stacking.building import playable
from kingdoms.schemas.builder import SchemaBuilder
from tests.shipped import ENTRIES

QUICK = ["age-of-giants", "fog", "ruthless", "auction"]
SPECS = {*(entry.name for entry in ENTRIES), "catapults", "pig", "tribute", "wish"} - {*QUICK}


def validators(schema):
    Draft202012Validator.check_schema(schema := json.loads(json.dumps(schema)))
    defs = schema["$defs"]
    return {name: Draft202012Validator({"$defs": defs, "$ref": f"#/$defs/{name}"}) for name in defs}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "spec", [*QUICK, *(pytest.param(spec, marks=pytest.mark.slow) for spec in sorted(SPECS))]
)
def test_a_real_game_fits_its_schema(spec):
    rules = playable(spec, {})[-1]
    check, rng = validators(kingdoms.schema(rules)), Random(5)
    game = kingdoms.new_game(rules, seed=5)
    while not game.is_over and game.number < 150:
        if game.number % 40 == 3:
            check["View"].validate(game.view(game.to_move).to_dict())
            check["Refusal"].validate(game.why_not("fly").to_dict())
        game = game.play(rng.choice(game.legal_actions))
        if game.number == 12 and not game.is_over:
            game = game.leave(0, "time-out")
    game = game if game.is_over else game.resign(1)
    check["View"].validate(game.view(None).to_dict())
    sent = {"Action": [action for _, action in game.history], "Event": game.events(1)}
    for name, things in sent.items():
        datas = [thing.to_dict() for thing in things]
        for data in {(d["type"], *map(type, d.values())): d for d in datas}.values():
            check[name].validate(data)


def test_the_schema_refuses_what_the_game_would_never_send():
    check = validators(kingdoms.schema("wish"))
    view = kingdoms.new_game("wish", seed=1).view(None).to_dict()
    claim = {"type": "claim", "notation": "claim 3", "label": "Claim domino 3", "number": 3}
    assert check["Action"].is_valid(claim)
    assert check["View"].is_valid(view)
    for wrong in {"number": "3"}, {"type": "attack"}, {"more": 1}:
        assert not check["Action"].is_valid(claim | wrong)
    for wrong in {"deck_size": None}, {"extras": {"wish": ["moon"]}}, {"domino": {"number": 1}}:
        assert not check["View"].is_valid(view | wrong)


def test_the_pieces_are_as_their_methods_say():
    defs = kingdoms.schema("kingdomino")["$defs"]
    assert defs["Domino"]["properties"]["a"] == {"$ref": "#/$defs/Square"}
    assert defs["Square"]["required"] == ["terrain", "crowns"]
    assert defs["PlacedSquare"]["properties"]["tokens"]["items"] == {"type": "string"}
    assert defs["Terrain"] == {"type": "string"}  # a variant may add its own
    check = validators(kingdoms.schema("conquest"))["Battle"]
    unseen = dict.fromkeys(["source", "target", "armies", "resources"])
    assert check.is_valid(unseen | {"cards": [2, "siege-tower"]})
    assert not check.is_valid(unseen | {"cards": [None]})


def test_a_users_own_types_are_followed():
    class Mood(Enum):
        CALM = "calm"

    class Form(TypedDict):
        faces: list[int]

    class Die:
        def to_json(self) -> Form:
            return {"faces": [1]}

    class Tree(NamedTuple):
        mood: Mood
        branches: "tuple[Tree, ...]"

    @attrs.frozen
    class Comet(kingdoms.Event):
        side: Literal["left", "right"]
        die: Die

    @attrs.frozen
    class State(kingdoms.State):
        tree: Public[Tree]
        count: Public[int | None]

    heat = Key[int | None]("garden.heat", 0, public=True)

    @kingdoms.base_game("garden")
    class Garden(kingdoms.Ruleset):
        """Its comet never comes."""

        def start(self, setup):
            return State(Tree(Mood.CALM, ()), None)

        def to_move(self, state):
            return 0

        def outcome(self, state):
            return Outcome.ranked([0, 0], "dusk") if state.get(heat) else None

        @kingdoms.action("Seat {seat} digs {depth} for seat {other}.", depth=[1, 2], other=1)
        def dig(self, state, depth):
            if depth > 2:
                self.tell(Comet("left", Die()))
            return state.put(heat, depth)

    defs = kingdoms.schema(Garden)["$defs"]
    assert defs["CometEvent"]["properties"]["side"] == {"enum": ["left", "right"]}
    assert defs["Die"]["$ref"] == "#/$defs/Form"
    assert defs["Tree"]["properties"]["branches"]["items"] == {"$ref": "#/$defs/Tree"}
    assert defs["Mood"] == {"enum": ["calm"]}
    assert defs["DigAction"]["properties"]["depth"] == {"type": "integer"}
    assert defs["DigEvent"]["properties"]["other"] == {"type": "integer"}
    view, maybe = defs["View"]["properties"], {"anyOf": [{"type": "integer"}, {"type": "null"}]}
    assert view["count"] == view["extras"]["properties"]["garden.heat"] == maybe


EVENT = "import attrs, kingdoms\n@attrs.frozen\nclass Comet(kingdoms.Event):\n  size: 'int'\n"
RULE = """
import attrs, kingdoms
from kingdoms.games.kingdomino import Kingdomino
{top}
@kingdoms.variant("test-comet")
class Comets(Kingdomino):
    {body}
    @kingdoms.action("Seat {{seat}} waits.", kingdoms.need("never", "", lambda: False))
    def wait(self, state):
        return state
"""


@pytest.mark.parametrize(
    ("top", "body"),
    [
        (EVENT, ""),
        (EVENT.replace("size", "stale") + EVENT, ""),
        ("from sky_events import Comet", ""),
        ("import sky_events", ""),
        ("import sky.events", ""),
        ("from sky_helpers import omen", ""),
        ("", "@attrs.frozen\n    class Comet(kingdoms.Event):\n      size: int"),
        ("", "from sky_events import Comet"),
    ],
)
def test_an_event_is_found_though_no_code_names_it(top, body, tmp_path, monkeypatch):
    (tmp_path / "sky").mkdir()
    for file in "sky_events.py", "sky/events.py":
        (tmp_path / file).write_text(EVENT)
    (tmp_path / "sky_helpers.py").write_text("import sky_events\ndef omen(): pass")
    monkeypatch.syspath_prepend(tmp_path)
    cell = {"__name__": "cell"}  # as with a notebook or `--load`, no import finds it
    exec(RULE.format(top=top, body=body), cell)
    defs, plain = (kingdoms.schema(each)["$defs"] for each in (cell["Comets"], "kingdomino"))
    assert defs.keys() - plain.keys() == {"CometEvent", "WaitAction", "WaitEvent"}
    assert defs["CometEvent"]["properties"]["size"] == {"type": "integer"}


def test_an_alias_may_hold_itself():
    builder = SchemaBuilder({"Nest": list["Nest"]})  # noqa: F821
    assert builder.of("Nest") == {"type": "array", "items": {}}


def test_playing_imports_neither_the_schema_nor_the_page():
    program = "import kingdoms, sys; kingdoms.new_game('conquest'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert not any(word in loaded for word in ("schemas", "story"))
