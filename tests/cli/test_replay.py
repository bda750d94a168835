import json
import re
from pathlib import Path

import pytest

import kingdoms
from tests.pictures import positions


@pytest.fixture
def game(run):
    game = list(positions("game-of-kingdoms"))[6].resign(1)
    kingdoms.save(game, "g.json")
    return game


@pytest.mark.parametrize("seat", [None, 0, 1])
def test_the_story_is_what_that_seat_saw(run, game, seat):
    flag = "" if seat is None else f"--seat {seat}"
    told = " ".join(run(f"replay g.json {flag}").out.split())
    assert all(str(event) in told for event in game.events(seat))
    assert "7. Seat 1 resigns." in told
    page = run(f"replay g.json {flag} --html -").out
    for card in game.view(seat).unseen:
        assert not re.search(rf"\b{card}\b(?![ .]?\d)", told + re.sub(r' d=\\?"[^"]*"', "", page))


def test_the_page_holds_every_picture_and_needs_nothing_else(run, game):
    assert run("replay g.json --seat 0 --html g.html").status == 0
    page = Path("g.html").read_text(encoding="utf-8")
    data = json.loads(re.search(r'application/json">(.*)</script>', page)[1])
    pictures = ["\n".join(data["lines"][n] for n in frame) for frame in data["frames"]]
    assert len(pictures) == page.count("<li>") == 8
    assert pictures[-2:] == [game.undo().view(0).svg(), game.view(0).svg()]
    assert not re.search(r"src=|href=|@import|url\(", page)
    assert page.count("</script>") == 2


def test_a_bad_record_seat_or_target_is_refused(run, game):
    record = Path("g.json").read_text()
    assert run("replay g.json --seat 2").refused("no seat 2")
    assert run("replay g.json --html g.json").refused("--overwrite")
    assert Path("g.json").read_text() == record
    assert run("replay -", record.replace("resign 1", "dance")).refused("action 7")
    assert run("replay -", record[:50]).refused("cut")


def test_a_page_replaces_only_an_earlier_page_that_is_unedited(run, game):
    Path("index.html").write_text("<!doctype html><title>Our club</title>")
    assert run("replay g.json --html index.html").refused("--overwrite")
    assert "Our club" in Path("index.html").read_text()
    assert run("replay g.json --html g.html").status == 0
    assert run("replay g.json --html g.html --seat 1").status == 0
    Path("g.html").write_bytes(Path("g.html").read_bytes() + b"<p>Our notes</p>")
    assert run("replay g.json --html g.html --seat 1").refused("--overwrite")
    assert run("replay g.json --html g.html --seat 1 --overwrite").status == 0
    Path("g.html").chmod(0o444)
    assert run("replay g.json --html g.html --seat 0").refused("it is read-only")
    assert "as seat 1 saw it" in Path("g.html").read_text(encoding="utf-8")
    assert run("replay g.json --html .").refused("it is a folder")
    assert run("replay g.json --html no/g.html").refused("no such folder")


def test_revealing_lifts_the_fog_from_the_last_picture(run):
    kingdoms.save(kingdoms.new_game("fog", seed=1).resign(0), "g.json")
    kingdoms.save(kingdoms.new_game("conquest", seed=1).resign(0), "clear.json")
    fogged, shown, clear = (
        run(f"replay {words}").out.split("\n\n", 1)[1]
        for words in ("g.json", "g.json --reveal", "clear.json")
    )
    assert fogged != shown == clear
