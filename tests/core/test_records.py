import errno
import json
import os
import stat
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import kingdoms
from kingdoms import RecordError, dumps, load, loads, new_game, save, variant
from kingdoms.core.records import parsing
from tests.core.toy import Race, race
from tests.games.support import error

GAME = race("2", "roll", setup={"chance": 5}).resign(1)
RECORD = {
    "format": 2,
    "game": "test-race",
    "variants": [],
    "options": {"players": 2, "goal": 10},
    "setup": {"first": 0, "chance": 5},
    "actions": ["step-on 2", "roll", "resign 1"],
    "outcome": {"ranks": [1, 2], "scores": [*GAME.outcome.scores], "reason": "resigned"},
}


def edited(**changes):
    return json.dumps(RECORD | changes)


def test_a_record_has_the_six_keys_and_round_trips():
    assert dumps(GAME) == json.dumps(RECORD)
    assert loads(dumps(GAME)) == GAME


def test_other_keys_are_ignored_and_missing_options_take_their_defaults():
    assert loads(edited(app={"name": "é"}, options={})) == GAME
    assert loads(edited(game="Test-Dash", actions=["2", " ROLL", " Resign  01 "])) == GAME


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_record_saved_again_by_an_editor_reads_the_same(encoding, mark, newline, tmp_path):
    text = mark + json.dumps(RECORD | {"app": "é"}, indent=2, ensure_ascii=False)
    (tmp_path / "game.json").write_bytes(text.replace("\n", newline).encode(encoding))
    assert load(tmp_path / "game.json") == loads(text) == GAME


@pytest.mark.parametrize("encoding", ["utf-32-le", "utf-32-be", "cp1252"])
def test_rarer_encodings(encoding):
    text = json.dumps(RECORD | {"app": "é€"}, ensure_ascii=False)
    assert loads(("\ufeff" * (encoding != "cp1252") + text).encode(encoding)) == GAME


def nested(depth):
    return {"a": nested(depth - 1)} if depth % 2 else [1, nested(depth - 1)] if depth else 0


CANNOT_START = "The record's game cannot start: "


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "A record is text, not None."),
        (" \n", "This is no record: it is empty."),
        (b"", "This is no record: it is empty."),
        (b"\xff\xfe{", "This is no record: it is not text, or it is cut short."),
        (
            '{\n"format": ',
            "This is no record, or a cut one: "
            "its JSON breaks at line 2, column 11 (Expecting value).",
        ),
        ("9" * 5000, "This is no record: it holds an absurdly long number."),
        ("[]", "A record is a JSON object, not []."),
        ('{"format": 1}', "The record has no 'game'."),
        (
            '{"format": 3}',
            "The record has format 3, which is newer than this version of kingdoms reads (2). "
            "Upgrade to open it.",
        ),
        (edited(format=0), "There is no record format 0."),
        (edited(format=True), "The record's 'format' must be a whole number, not True."),
        (edited(game=1), "The record's 'game' must be a name, not 1."),
        (edited(variants="a"), "The record's 'variants' must be a list of names, not 'a'."),
        (edited(options=[]), "The record's 'options' must be an object, not []."),
        (edited(setup=None), "The record's 'setup' must be an object, not None."),
        (edited(actions={}), "The record's 'actions' must be a list of notation, not {}."),
        (edited(variants=["test-race"] * 33), "A record holds 32 variants at most."),
        (edited(variants=[1] * 250_001), "A record holds 32 variants at most."),
        (edited(variants=[1]), CANNOT_START + "A part of a ruleset is a name or a class, not 1."),
        (
            edited(options={"goal": "x"}),
            CANNOT_START + "The option goal must be a whole number from 1 to 1000000, not 'x'.",
        ),
        (edited(setup={}), CANNOT_START + "setup['chance'] is missing."),
        (edited(actions=["1", "9"]), "The record's action 2, '9': Too far."),
        (edited(actions=[1]), "The record's action 1, 1: Play an action or its notation, not 1."),
        (
            edited(actions=["resign 2"]),
            "The record's action 1, 'resign 2': There is no seat 2: the seats are 0 to 1.",
        ),
        (edited(actions=["resign 0", "roll"]), "The record's action 2, 'roll': The game is over."),
        (edited(app=nested(64)), "A record is nested 64 deep at most."),
        ("[" * 200_000, "A record is nested 64 deep at most."),
        ("[{" * 125_001, "A record holds 250,000 nested lists and objects at most."),
        (edited(actions=[""] * 250_001), "A record holds 250,000 actions at most."),
        (" " * 8_000_001, "A record is 8 MB at most."),
        ("é" * 4_000_001, "A record is 8 MB at most."),
    ],
    ids=lambda value: repr(value)[-40:],
)
def test_a_bad_record_is_refused_with_the_cause(text, words):
    assert error(RecordError, loads, text) == words


def test_records_at_the_limits_are_read(tmp_path):
    assert loads(edited(app=nested(63), variants=["test-race"] * 32)) == GAME
    assert loads(edited(app=[[]] * 249_991)) == loads(edited()[:-1] + ',"app":"\ud800"}') == GAME
    assert "action 1," in error(RecordError, loads, edited(actions=[""] * 250_000))
    path = tmp_path / "game.json"
    path.write_text(edited().ljust(8_000_000))
    assert load(path) == GAME
    path.write_text(edited().ljust(8_000_001))
    assert error(RecordError, load, path) == "A record is 8 MB at most."


def test_a_record_imports_nothing_that_it_names():
    assert "this" not in sys.modules
    assert "No game or variant is called 'this'" in error(RecordError, loads, edited(game="this"))
    assert "this" not in sys.modules


def test_what_has_no_record(monkeypatch):
    assert error(RecordError, dumps, "game") == "Only a Game has a record, not 'game'."
    assert error(RecordError, dumps, GAME.view(0).sample(Random(0))) == (
        "A sample has no record: its past is unknown. Pickle it instead."
    )
    monkeypatch.setattr(parsing, "MAX_BYTES", len(edited()) + 1)
    assert dumps(GAME)
    monkeypatch.setattr(parsing, "MAX_BYTES", len(edited()))
    assert "MB at most" in error(RecordError, dumps, GAME)
    monkeypatch.undo()
    monkeypatch.setattr(parsing, "MAX_ACTIONS", 2)
    monkeypatch.setattr(Race, "longest_game", lambda self: 1)
    assert error(RecordError, dumps, GAME) == "A record holds 2 actions at most."


def test_save_replaces_a_file_and_leaves_nothing_else(tmp_path):
    path = tmp_path / "game.json"
    save(race(), str(path))
    save(GAME, path)
    assert path.read_bytes() == edited().encode() + b"\n"
    assert os.listdir(tmp_path) == ["game.json"]


def test_files_that_cannot_be_used(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    missing = os.strerror(errno.ENOENT)
    assert error(RecordError, load, Path("none")) == f"Cannot read 'none': {missing}."
    assert error(RecordError, save, GAME, "no/ne") == f"Cannot write 'no/ne': {missing}."
    assert error(RecordError, load, 0).startswith("Cannot read 0: expected str")
    assert error(RecordError, save, "game.json", GAME).startswith("Only a Game has a record")
    assert len(error(RecordError, load, "x" * 9999)) < 400
    for path in 1, "\0", ".":
        assert error(RecordError, save, GAME, path).startswith("Cannot write ")
    assert os.listdir() == []


@pytest.fixture
def old(tmp_path):
    save(race(), tmp_path / "game.json")
    return tmp_path / "game.json"


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "The disk is full"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_old_file_whole(old, monkeypatch, step, fault):
    def fail(*_):
        raise fault

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(RecordError if isinstance(fault, OSError) else KeyboardInterrupt):
        save(GAME, old.with_name("new.json"))
    with pytest.raises(RecordError if isinstance(fault, OSError) else KeyboardInterrupt):
        save(GAME, old)
    assert load(old) == race()
    assert os.listdir(old.parent) == ["game.json"]


def test_the_data_is_on_the_disk_before_it_takes_the_name(old, monkeypatch):
    seen = []

    def look(handle):
        seen.append((os.fstat(handle).st_size, len(os.listdir(old.parent)), load(old)))

    monkeypatch.setattr(os, "fsync", look)
    save(GAME, old)
    assert seen == [(len(edited()) + 1, 2, race())]


@pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")
@pytest.mark.parametrize(
    "accident",
    [
        "os.fsync = lambda _: os.kill(os.getpid(), 9)",
        "resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))",
    ],
    ids=["killed", "out of room"],
)
def test_a_process_that_dies_while_saving_leaves_the_old_file_whole(old, accident):
    program = (
        "import json, os, resource, sys, kingdoms; game = kingdoms.new_game('kingdomino');"
        f"{accident}; kingdoms.save(game, sys.argv[1])"
    )
    result = subprocess.run([sys.executable, "-c", program, old], capture_output=True, text=True)
    assert result.returncode == -9 or "RecordError: Cannot write" in result.stderr
    assert load(old) == race()


@pytest.mark.skipif(os.name != "posix", reason="needs links, modes and pipes")
def test_save_keeps_a_files_mode_a_link_and_a_pipe(old, tmp_path):
    old.chmod(0o600)
    (link := tmp_path / "link").symlink_to(old)
    save(GAME, link)
    assert (link.is_symlink(), stat.S_IMODE(old.stat().st_mode), load(old)) == (True, 0o600, GAME)
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save(GAME, pipe)
        assert (loads(reader.read()), pipe.is_fifo()) == (GAME, True)


@pytest.mark.parametrize("key", [*RECORD, "goal", "chance"])
def test_a_key_that_appears_twice_is_refused(key):
    text = edited().replace(f'"{key}":', f'"{key}": [], "{key}":')
    assert error(RecordError, loads, text) == f"The record has the key {key!r} twice: remove one."


def test_an_apps_own_keys_may_appear_twice():
    assert loads(edited()[:-1] + ', "note": 1, "note": {"actions": 1, "actions": 2}}') == GAME


@pytest.mark.parametrize("name", ["kingdomino", "game-of-kingdoms", "conquest", "test-race"])
def test_whole_numbers_may_be_written_with_a_point(name):
    game = new_game(name, seed=5, players=3)
    text = dumps(game.play(game.legal_actions[0]))
    pointed = json.loads(text, parse_int=float)
    assert dumps(loads(json.dumps(pointed))) == text
    for key in pointed["setup"]:
        record = json.loads(text)
        record["setup"][key] = pointed["setup"][key]
        assert dumps(loads(json.dumps(record))) == text
    assert "not 2.5" in error(RecordError, loads, edited(options={"players": 2.5}))


@pytest.fixture
def noted():
    @variant("test-noted")
    class Noted(Race):
        def start(self, setup):
            setup.get("note", 2.0), setup.shuffled("odds", [1.0, 1.5])
            return super().start(setup)

    return Noted


def test_a_variants_floats_stay_floats(noted):
    text = dumps(new_game(noted, seed=1))
    assert '"note": 2.0' in text
    assert dumps(loads(text)) == dumps(loads(text.replace("1.0", "1"))) == text


def test_a_number_too_long_to_write_is_refused(noted):
    game = new_game(noted, setup={"note": 10**5000})
    assert "number that is too long" in error(RecordError, dumps, game)


@pytest.mark.parametrize("listed", [[3], [[1, 0]]])
def test_a_loaded_game_plays_on_past_chance_that_does_not_fit(listed):
    def play_out(chance):
        game = loads(dumps(new_game("conquest", seed=1, card_copies=3, setup={"chance": chance})))
        rng = Random(0)
        while not game.is_over:
            game = game.play(rng.choice(game.legal_actions))
        assert loads(dumps(game)) == game
        return game

    with pytest.warns(RuntimeWarning, match="where chance needs a shuffle.*Seed 0 decides"):
        game = play_out(listed)
    assert game.history == play_out(0).history


def test_a_record_may_be_as_long_as_its_rules_allow(monkeypatch):
    monkeypatch.setattr(parsing, "MAX_ACTIONS", 9)
    monkeypatch.setattr(Race, "longest_game", lambda self: 12)
    game = race(*["1"] * 12)
    assert loads(dumps(game)) == game
    assert error(RecordError, dumps, game.play("1")) == "A record holds 12 actions at most."


# The outcome


def handicap(points):
    @kingdoms.variant("test-head-start")
    class Handicap(Race):
        def outcome(self, state):
            scores = state.places[0], state.places[1] + points
            return super().outcome(state) and kingdoms.Outcome.ranked(scores, "goal")

    return Handicap


def test_a_record_notices_that_its_rules_give_another_result():
    text = dumps(kingdoms.new_game(handicap(0), goal=2).play("step-on 2"))
    assert json.loads(text)["outcome"] == {"ranks": [1, 2], "scores": [2, 0], "reason": "goal"}
    handicap(5)
    assert error(RecordError, loads, text).startswith(
        "The record's game ends by 'goal' with ranks [1, 2] and scores [2, 0], but under today's "
        "test-race+test-head-start it ends by 'goal' with ranks [2, 1] and scores [2, 5]."
    )
    rescored = {key: value for key, value in json.loads(text).items() if key != "outcome"}
    assert loads(json.dumps(rescored)).outcome.winners == (1,)


def test_a_record_notices_that_its_game_ends_sooner_or_later():
    finished = json.loads(dumps(race("step-on 2", goal=2)))
    assert "it is not over" in error(RecordError, loads, json.dumps(finished | {"actions": []}))
    assert "game is not over" in error(RecordError, loads, json.dumps(finished | {"outcome": None}))


@pytest.mark.parametrize("points", [0.5, 2.0, Fraction(1, 3)])
def test_a_record_holds_scores_of_any_kind(points):
    game = kingdoms.new_game(handicap(points), goal=2).play("step-on 2")
    assert loads(dumps(game)) == game


@pytest.mark.parametrize("wrong", [{"outcome": "won"}, {"outcome": {}}, {"old_rules": ["x"]}])
def test_a_damaged_outcome_is_named(wrong):
    text = json.dumps(json.loads(dumps(race())) | wrong)
    assert f"The record's {next(iter(wrong))!r} " in error(RecordError, loads, text)


def test_an_apps_own_outcome_in_format_1_is_ignored():
    record = json.loads(dumps(race("roll"))) | {"format": 1, "outcome": "won"}
    assert loads(json.dumps(record)) == race("roll")
