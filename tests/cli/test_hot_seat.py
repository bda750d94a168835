"""Two people at one keyboard, with names, secrets and sealed choices."""

import json
import re
from pathlib import Path

import pytest

import kingdoms
from docs.examples import auction, bidding, wish  # noqa: F401
from kingdoms.cli.console import Screen
from tests.pictures import positions

TWO = "--seats human,human --names Ann,Bo --seed 1 --save g.json"


@pytest.fixture(autouse=True)
def _wipes_show(monkeypatch):
    monkeypatch.setattr(Screen, "wipe", lambda self: print("<wipe>"))


@pytest.mark.parametrize("spec", ["auction", "bidding"])
def test_a_sealed_answer_is_wiped_and_stays_sealed_in_a_save(run, spec):
    first, second = run(f"play {spec} {TWO}", "", "bid 4", "", "preview 2").out.split("<wipe>")[:2]
    assert "Pass the keyboard to Ann" in first
    assert "Ann> bid 4" in first
    assert "Pass the keyboard to Bo" in second
    assert "Ann has chosen." in second
    shown = [second, run("play --resume g.json", "").out]
    shown += [run(f"replay g.json {flags}").out for flags in ("", "--seat 1", "--html -")]
    assert all("Ann has chosen." in text and "Ann bids" not in text for text in shown)
    pages = []
    for bid in "bid 4", "bid 2":
        game = kingdoms.load("g.json").undo().play(bid)
        pages.append(
            [kingdoms.replay_page(g, s) for g in (game, game.resign(1)) for s in (None, 1)]
        )
    assert pages[0] == pages[1]
    assert run("replay g.json --reveal").refused("not over")
    assert "Ann bids 4. Bo bids 1." in run("play --resume g.json", "", "bid 1", "").out


def test_nobody_is_sent_away_once_the_bids_are_known(run):
    out = run(f"play bidding {TWO}", "", "bid 4", "", "bid 1", "1", "1", "1", "1", "1").out
    assert out.count("Pass the keyboard") == 2


def test_each_screen_shows_one_wish(run):
    screens = run(f"play wish {TWO}", *["1"] * 8).out.split("<wipe>")
    state = kingdoms.load("g.json").state
    wishes = {name: str(state.get(wish.Wish.WISH[seat])) for seat, name in enumerate(["Ann", "Bo"])}
    seen = [(re.search(r"keyboard to (\w+)", s), re.findall(r"Wish (\w+)", s)) for s in screens]
    assert sum(bool(found) for _, found in seen) > 2
    assert all({*found} == {wishes[who[1]], "secret"} for who, found in seen if found)
    assert {*re.findall(r"Wish (\w+)", run("replay g.json").out)} == {"secret"}


def test_names_are_kept_with_the_game(run):
    out = run(
        'play kingdomino --seats human,random,random --names "A,n",Bo,Cy --save g.json',
        "leave",
        "n",
        "leave",
        "y",
    ).out
    assert json.loads(Path("g.json").read_text())["names"] == ["A,n", "Bo", "Cy"]
    assert "A,n left." in out
    assert "A,n leaves." in run("replay g.json").out
    assert "X leaves." in run("replay g.json --names X,,").out
    assert run("replay g.json --names Ann").refused("3 players, so it needs as many names, not 1")


def test_a_finished_game_can_show_every_hand(run):
    game = list(positions("game-of-kingdoms"))[6].resign(1)
    kingdoms.save(game, "g.json")
    names = ["</script>", "$x&"]
    page = kingdoms.replay_page(game, names=names, reveal=True)
    assert page == run(f"replay g.json --html - --reveal --names {','.join(names)}").out
    assert page.count("</script>") == 2
    data = json.loads(re.search(r'application/json">(.*)</script>', page)[1])
    for seat, frames in enumerate(data["hands"]):
        picture = "\n".join(data["lines"][n] for n in frames[-1])
        assert picture == kingdoms.Names(names).svg(game.view(seat))
        assert f"is dealt {game.moments()[0].state.hands[seat]}" in page
    assert len(data["hands"]) == 2


def test_a_new_player_is_told_what_fits(run):
    out = run("play game-of-kingdoms --seats human,greedy --seed 7", "g9").out
    assert "None of your moves uses G9 now." in out
    out = run("play kingdomino --seats human,human --seed 7", "1", "1").out
    assert (
        out.count("Give the square for") == out.count("(W1 F). Give the square for W1 first.") == 1
    )


def test_a_score_sheet_takes_names(run):
    Path("a.txt").write_text("C W1 W")
    Path("b.txt").write_text("C F F")
    assert "Ann wins with 2 points" in run("score a.txt b.txt --names Ann,Bo").out


def test_the_schema_is_printed(run):
    assert {"View", "Action", "Event"} <= json.loads(run("schema auction").out)["$defs"].keys()
    assert run("schema actuion").refused("auction")
