"""A map that players bring: in play, in records, on the command line and in the adapters."""

import json
import re
from random import Random

import pytest

import kingdoms
from kingdoms import RulesetError
from kingdoms.cli import main
from kingdoms.games.conquest import Attack, Fortify, Map, March
from kingdoms.testing import check
from tests.games.conquest.table import chain, grid, with_hooks
from tests.games.conquest.test_map_files import CONQUEST
from tests.games.support import error, legal, refusal
from tests.pictures import marked

pytestmark = pytest.mark.rule("map-files")

SQUARES = Map.parse(grid(3, 4))


def test_a_map_seats_as_many_as_it_has_homes_for():
    game = kingdoms.new_game("conquest", players=6, map=SQUARES, seed=1)
    assert (game.state.homes, game.rules.map()) == (SQUARES.homes[6], SQUARES)
    assert game == kingdoms.new_game("conquest", players=6, seed=1, setup={"map": grid(3, 4)})
    assert "2, 3 or 4 players, not 5" in error(
        RulesetError, kingdoms.ruleset, "conquest", players=5
    )
    assert "short of homes" in error(RulesetError, game.rules.replace, players=4, map=CONQUEST)


def test_a_variants_map_may_be_for_its_own_counts_alone():
    rules = with_hooks(map=lambda self: {2: SQUARES}[self.players])
    assert "players, not 9" in error(RulesetError, kingdoms.ruleset, rules, players=9)


def test_a_variant_that_would_ignore_the_map_is_refused():
    words = error(RulesetError, kingdoms.ruleset, "islands", map=SQUARES)
    assert words == "conquest+islands has a map of its own, so it cannot be played on another."


def test_the_record_holds_the_map():
    game = kingdoms.new_game("regions", map=CONQUEST.encode("cp1252"), seed=1)
    game = game.play("attack cote d or from OLD PORT")
    record = json.loads(kingdoms.dumps(game))
    assert record["actions"] == ["attack Côte-d'Or from Old-Port"]
    assert record["setup"]["map"] == Map.parse(CONQUEST).to_json()
    assert kingdoms.loads(json.dumps(record, sort_keys=True)) == game
    record["setup"]["map"]["neighbours"]["Fjäll"] = []
    assert "one-sided" in error(kingdoms.RecordError, kingdoms.loads, json.dumps(record))


@pytest.mark.rule("notation")
@pytest.mark.parametrize(
    ("typed", "action"),
    [
        ("march road to nowhere to far from home", March("Road-to-Nowhere", "Far-from-Home")),
        ("march from far from home to from here", March("Far-from-Home", "From-Here")),
        ("march from here to to", March("From-Here", "To")),
        ("attack far from home from from here", Attack("Far-from-Home", "From-Here")),
        ("fortify far_from_home", Fortify("Far-from-Home")),
        ("fortify pe\u0301z", Fortify("Péz")),
        ("fortify pez", Fortify("pez")),
    ],
)
def test_a_name_may_be_typed_loosely_unless_it_is_in_doubt(typed, action):
    names = "Road to Nowhere", "Far from Home", "From Here", "To", "Péz", "Pèz"
    game = kingdoms.new_game("conquest", map=chain(*names))
    assert game.rules.read(game.state, typed) == action


def test_a_name_that_is_a_number_is_clicked_only_as_a_territory():
    table = {"neighbours": chain(*"1234"), "homes": "4 1"}
    game = kingdoms.new_game("conquest", map=table, seed=1)
    assert "recruit 2" in legal(game)
    assert marked(game.view(0).svg()) == {"3", "4"}


def test_a_misspelt_name_on_a_large_map_gets_the_nearest():
    names = [f"Shire {n}" for n in range(30)]
    game = kingdoms.new_game(
        "conquest",
        map=Map(chain(*(n.replace(" ", "-") for n in names), "Mordor"), "Mordor Shire-0"),
    )
    assert refusal(game, "fortify mordr")[1].endswith("Did you mean 'Mordor'?")


def test_a_misspelt_move_does_not_list_every_march(monkeypatch):
    game = kingdoms.new_game("conquest", map=Map(grid(20, 25), "0-0 9-9"))
    monkeypatch.setattr("kingdoms.games.conquest.actions.March", None)
    assert refusal(game, "dance")[0] == "unreadable"


@pytest.mark.slow
def test_every_command_takes_the_map(tmp_path, capsys):
    file, other, saved = tmp_path / "my map.map", tmp_path / "line.json", tmp_path / "game.json"
    file.write_bytes(CONQUEST.encode("cp1252"))
    other.write_text(json.dumps(chain(*"abcd")))
    bots = ["--seats", "random,random", "-o", "rounds=2"]
    runs = [*bots, "--games", "2", "--workers", "1"]
    assert main(["play", "regions", "--map", str(file), *bots, "--save", str(saved)]) == 0
    assert main(["simulate", "conquest", "--map", str(file), *runs, "--log", f"{saved}l"]) == 0
    assert main(["compare", "conquest", "regions", "--map", str(file), *runs]) == 0
    assert main(["simulate", "conquest", "--map", str(other), *runs, "--log", f"{saved}l"]) == 1
    assert main(["compare", "conquest", "regions", "--map", str(other), *runs]) == 1
    file.write_text(CONQUEST.replace("Höhe,Côte d'Or", "Höhe,Atlantis"), encoding="utf-8")
    assert main(["check", "conquest", "--map", str(file)]) == 1
    assert re.search(r"my map\.map: Line \d+: .* include 'Atlantis'", capsys.readouterr().err)
    assert main(["replay", str(saved)]) == 0
    assert "Fjäll" in capsys.readouterr().out


@pytest.mark.slow
def test_the_laws_hold_on_it():
    check("regions", map=CONQUEST, players=3, rounds=1)


@pytest.mark.slow
def test_the_adapters_play_on_it():
    pyspiel = pytest.importorskip("pyspiel")
    pytest.importorskip("pettingzoo")
    from kingdoms.adapters import openspiel, pettingzoo

    table = pettingzoo.env("conquest", map=SQUARES, players=5, rounds=2)
    table.reset(seed=1)
    for _ in table.agent_iter():
        seen, _, is_over, *_ = table.last()
        table.step(None if is_over else seen["action_mask"].argmax())
    game = pyspiel.load_game(str(openspiel.load("conquest", map=CONQUEST, rounds=2)))
    state, rng = game.new_initial_state(), Random(1)
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
    assert state.game.rules.map() == Map.parse(CONQUEST)
