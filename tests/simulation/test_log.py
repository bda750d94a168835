import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random, SystemRandom

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kingdoms
from kingdoms.simulation import SimulationError, compare
from kingdoms.simulation.logs import identity, log, logfile
from kingdoms.simulation.matchup import Matchup, make_matchup
from tests.simulation.toy import KEEP, ROLL, Toy, keeper, roller, run, toy

GAMES = 6
FUZZ = settings(max_examples=80, deadline=None, derandomize=True, database=None)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    path = tmp_path_factory.mktemp("log") / "whole.jsonl"
    return run(games=GAMES, log=path), path.read_bytes()


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("log") / "scratch.jsonl"


def test_a_log_cut_anywhere_resumes_to_the_same_result_and_file(whole, scratch):
    report, data = whole
    ends = [n for n, byte in enumerate(data) if byte == ord("\n")]
    for size in sorted({*range(0, len(data), 17), *ends, *(n + 1 for n in ends)}):
        scratch.write_bytes(data[:size])
        resumed = run(games=GAMES, log=scratch)
        assert (resumed, resumed.game(1)) == (report, report.game(1))
        assert scratch.read_bytes().rstrip() == data.rstrip()


def test_logged_games_are_not_played_again(tmp_path, monkeypatch):
    run(games=30, log=tmp_path / "log")
    expected, played, play = [run(), run(games=9)], [], Matchup.play
    monkeypatch.setattr(Matchup, "play", lambda matchup, n: played.append(n) or play(matchup, n))
    assert [run(log=tmp_path / "log"), run(games=9, log=tmp_path / "log")] == expected
    assert played == [*range(30, 40)]
    assert len((tmp_path / "log").read_text().splitlines()) == 41


def test_a_comparison_resumes(tmp_path):
    def go(games, **more):
        bots = ["random", roller]
        return compare(Toy, toy(head_start=1), bots, games=games, seed=1, workers=1, **more)

    go(7, log=tmp_path / "log")
    assert go(20, log=tmp_path / "log") == go(20)
    with pytest.raises(kingdoms.KingdomsError, match="different run"):
        run(log=tmp_path / "log")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", "  \n\n"])
def test_a_log_saved_again_by_an_editor_resumes_twice(whole, scratch, encoding, newline):
    report, data = whole
    lines = [json.dumps(json.loads(line), sort_keys=True) for line in data.splitlines()[:4]]
    scratch.write_bytes(newline.join(lines).encode(encoding)[:-3])
    assert run(games=GAMES - 1, log=scratch).games == GAMES - 1
    assert run(games=GAMES, log=scratch) == report


def test_games_written_twice_count_once(whole, scratch):
    report, data = whole
    lines = data.splitlines(keepends=True)
    scratch.write_bytes(b"".join(lines[:4] + lines[2:5]) + b"\0" * 99)
    assert run(games=GAMES, log=scratch) == report


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 2}, "it has seed 1, not 2"),
        ({"bots": [roller, "random"]}, "it has bots"),
        ({"rules": toy(head_start=1)}, "it has option head_start 0, not 1"),
        ({"rules": "kingdomino"}, "it has rules"),
        ({"measures": {"one": lambda game: 1}}, "it has measures"),
    ],
)
def test_the_log_of_a_different_run_is_refused_and_kept(whole, scratch, change, message):
    scratch.write_bytes(whole[1])
    with pytest.raises(kingdoms.KingdomsError, match=f"different run: {message}"):
        run(log=scratch, **change)
    assert scratch.read_bytes() == whole[1]


def test_other_code_under_the_same_name_is_a_different_run(tmp_path):
    def variant(points):
        @kingdoms.variant("test-edited")
        class Edited(Toy):
            def outcome(self, state):
                outcome = super().outcome(state)
                return outcome and outcome.replace(scores=(points, 0))

        return Edited

    def go(points=1, action=ROLL, value=1):
        bots, measures = [lambda view, rng: action, keeper], {"m": lambda game: value}
        return run(variant(points), bots, measures=measures, log=tmp_path / "log")

    assert go().by_seat == go().by_seat
    for change in ({"points": 2}, {"action": KEEP}, {"value": 2}):
        with pytest.raises(kingdoms.KingdomsError, match="these names but other code"):
            go(**change)


def test_an_unrepeatable_bot_resumes(tmp_path):
    def bots():
        chance = SystemRandom()
        return [lambda view, rng: chance.choice(view.legal_actions)] * 4

    first = run(bots=bots(), games=10, log=tmp_path / "log")
    assert run(bots=bots(), log=tmp_path / "log").game(9) == first.game(9)


@pytest.mark.parametrize("data", [b"my notes", b"a\nb\n", b'{"format": 1}\n', b"[" * 9999, b"\xff"])
def test_another_file_is_never_overwritten(scratch, data):
    scratch.write_bytes(data)
    with pytest.raises(kingdoms.KingdomsError, match="not the log of a run"):
        run(log=scratch)
    assert scratch.read_bytes() == data


@pytest.mark.parametrize("damage", [b"", b"oops\n", b"[]\n", b" " * 999 + b"{}" * 999 + b"\n"])
def test_damage_is_named_by_its_line(whole, scratch, damage, monkeypatch):
    monkeypatch.setattr(logfile, "MAX_LINE", 2000)
    lines = whole[1].splitlines(keepends=True)
    scratch.write_bytes(b"".join([*lines[:2], damage, *lines[3:]]))
    with pytest.raises(kingdoms.KingdomsError, match="damaged at line 3"):
        run(log=scratch)


@pytest.mark.parametrize(("form", "why"), [(b"3", "a later version"), (b"null", "at line 1")])
def test_an_unknown_format_is_refused(whole, scratch, form, why):
    scratch.write_bytes(whole[1].replace(b'"kingdoms_log":2', b'"kingdoms_log":' + form))
    with pytest.raises(kingdoms.KingdomsError, match=why):
        run(log=scratch)


def test_a_note_at_the_end_of_a_log_is_not_taken_for_a_cut_line(whole, scratch):
    scratch.write_bytes(whole[1] + b"ask about game 3")
    with pytest.raises(kingdoms.KingdomsError, match=f"damaged at line {GAMES + 2}"):
        run(log=scratch)
    assert scratch.read_bytes().endswith(b"game 3")


@pytest.mark.parametrize("seed", [1, 2])
def test_a_second_run_on_a_log_in_use_is_refused(tmp_path, seed):
    path, refusals = tmp_path / "log", []
    arguments = {"bots": [keeper] * 2, "log": path}
    matchup = make_matchup([Toy], arguments["bots"], seed, None)
    late = log.Log(path, identity.Identity(identity.SIMULATION, matchup))  # it saw no file

    class Intruding(ThreadPoolExecutor):
        def submit(self, play, data, start, stop):
            for attempt in (late.open, lambda: run(**arguments, seed=seed)) if not start else ():
                with pytest.raises(kingdoms.KingdomsError) as refusal:
                    attempt()
                refusals.append(str(refusal.value))
                late.close()
            return super().submit(play, data, start, stop)

    with Intruding(1) as pool:
        assert run(**arguments, executor=pool) == run(**arguments) == run(bots=[keeper] * 2)
    assert "Another run is writing" in refusals[0]
    assert ("Another run is writing" if seed == 1 else "it has seed 1") in refusals[1]
    with pytest.raises(kingdoms.KingdomsError, match="Another run is writing"):
        late.open()  # the lock is free now, but the file is not as it was
    late.close()
    assert len(path.read_text().splitlines()) == 41


def test_a_writer_that_takes_no_lock_stops_the_run(tmp_path):
    def scribble(game):
        if game.setup["dice"] == [6, 6]:
            with open(tmp_path / "log", "a") as file:
                file.write("{}\n")
        return 0

    with pytest.raises(SimulationError, match="Something else changed the log") as caught:
        run(games=400, log=tmp_path / "log", measures={"m": scribble})
    assert caught.value.report.games == len((tmp_path / "log").read_text().splitlines()) - 2


def test_a_log_that_two_runs_mixed_is_refused(whole, scratch, tmp_path):
    run(seed=2, games=GAMES, log=tmp_path / "other")
    ours, theirs = whole[1].splitlines(True), (tmp_path / "other").read_bytes().splitlines(True)
    for lines, why in (
        (ours[:2] + theirs, "a second run began to write to it at line 3"),
        (ours[:3] + theirs[1:] + ours[3:], "damaged at line 6"),
        (ours[:1] + theirs[1:], "damaged at line 2"),
    ):
        scratch.write_bytes(b"".join(lines))
        with pytest.raises(kingdoms.KingdomsError, match=why):
            run(games=GAMES, log=scratch)


@pytest.mark.parametrize("edit", [b'"scores":[1', b'"scores":[,'])
def test_an_edited_result_is_named_by_its_line(whole, scratch, edit):
    lines = whole[1].splitlines(keepends=True)
    lines[GAMES] = lines[GAMES].replace(b'"scores":[', edit)
    scratch.write_bytes(b"".join(lines))
    with pytest.raises(kingdoms.KingdomsError, match=f"damaged at line {GAMES + 1}"):
        run(log=scratch)


def test_a_log_that_cannot_be_written(tmp_path):
    with pytest.raises(SimulationError, match="Cannot write the log"):
        run(log=tmp_path / "no" / "log")
    with pytest.raises(kingdoms.KingdomsError, match="ordinary file"):
        run(log=tmp_path)


def in_format_1(data):
    """The same log as that format has it, with no checksum to show an edit."""
    heading, *entries = map(json.loads, data.splitlines())
    games = [{"game": entry["entry"], "results": entry["results"][0]} for entry in entries]
    return [heading | {"kingdoms_log": 1}, *games]


def resume_or_refuse(path, data):
    path.write_bytes(data)
    try:
        report = run(games=GAMES + 1, log=path)
    except kingdoms.KingdomsError as error:
        refusal = str(error)
    else:
        assert run(games=GAMES + 1, log=path) == report
        json.dumps(report.to_dict(), allow_nan=False)
        assert (str(report) + report.to_csv()).encode()
        for number in range(GAMES):
            with suppress(kingdoms.KingdomsError):
                report.game(number)
        return
    assert "\n" not in refusal
    assert path.read_bytes() == data


@FUZZ
@given(st.floats(0, 1), st.integers(0, 30), st.binary(max_size=8))
def test_any_damaged_bytes_resume_or_are_refused(whole, scratch, where, lost, junk):
    data = whole[1]
    start = int(where * len(data))
    resume_or_refuse(scratch, data[:start] + junk + data[start + lost :])


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text("0 19\ud800=\n")


@FUZZ
@given(st.integers(0, GAMES), st.integers(0, 99), SCALARS | st.lists(SCALARS, max_size=2))
def test_any_changed_value_of_format_1_resumes_or_is_refused(whole, scratch, line, field, value):
    entries = in_format_1(whole[1])
    holders = [entries[line], *entries[line].get("results", ())]
    places = [(holder, key) for holder in holders for key in holder]
    holder, key = places[field % len(places)]
    holder[key] = value
    resume_or_refuse(scratch, "\n".join(map(json.dumps, entries)).encode())


def test_a_bots_generator_is_not_made_from_a_seed_that_is_worth_hiding(monkeypatch):
    """A generator's state can be run back to the text that it was seeded with."""
    texts, seed = {}, 2**52 + 12345

    class Telling(Random):
        def __init__(self, text):
            super().__init__(text)
            texts[self] = text

    def spy(view, rng):
        seen.append(texts[rng])
        return KEEP

    seen = []
    monkeypatch.setattr("kingdoms.core.chance.Random", Telling)
    run(bots=[spy] * 2, games=2, seed=seed)
    assert len({*seen}) == 4
    assert not any(f"{seed:x}" in text for text in seen)


def test_an_option_in_another_spelling_is_the_same_run(tmp_path):
    rules, path = kingdoms.ruleset("quests", quest_names="lost-corner"), tmp_path / "log"
    first = run(rules, ["random"] * 2, games=1, log=path)
    path.write_text(path.read_text().replace(':"lost-corner"', ':"Lost Corner"'))
    assert "Lost Corner" in path.read_text()
    assert run(rules, ["random"] * 2, games=1, log=path) == first
