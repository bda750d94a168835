"""The playground's Python, without a browser."""

import json

import pytest

import kingdoms
from docs.playground import script
from docs.playground.host import MAX_PRINTED, Host
from docs.tools.pages import DOCS, read

SOURCE = read(DOCS / "playground" / "variant.py").replace('"crown-tax"', '"test-crown-tax"')
NEVER_OFFERED = """
    @kingdoms.action("Seat {seat} rests.", kingdoms.need("never", "No.", lambda state: False))
    def rest(self, state, seat):
        return state
"""


@pytest.fixture
def ask():
    host = Host()
    yield lambda do, file=None, **rest: json.loads(
        host.answer(json.dumps({"do": do, **rest}), file)
    )
    script.define("")


def start(ask, rules="game-of-kingdoms", seats=("human", "greedy")):
    return ask("start", rules=rules, options={}, seats=seats, seed=7)


def test_a_person_sees_their_own_view_even_while_a_bot_is_to_move(ask):
    game = kingdoms.new_game("game-of-kingdoms", seed=7)
    seats = ["greedy" if seat == game.to_move else "human" for seat in range(2)]
    table = start(ask, seats=seats)["table"]
    assert table["svg"] == game.view(1 - game.to_move).svg()
    assert table["moves"] == []
    assert "not-your-turn" in ask("play", notation=str(game.legal_actions[0]))["refusal"]


def test_undo_takes_back_the_bot_s_replies_too(ask):
    table = start(ask)["table"]
    while table["toMove"] != 0:
        table = ask("think", seconds=0.01)["table"]
    later = ask("play", notation=table["moves"][0]["notation"])["table"]
    while later["toMove"] != 0:
        later = ask("think", seconds=0.01)["table"]
    assert ask("undo")["table"] == table


def test_a_record_opens_with_people_in_its_seats_and_no_hand_shown(ask):
    game = kingdoms.new_game("game-of-kingdoms", players=3, seed=1)
    table = ask("open", kingdoms.dumps(game).encode("utf-16"))["table"]
    assert (table["record"], table["seats"]) == (kingdoms.dumps(game), ["human"] * 3)
    assert table["svg"] == game.view(None).svg()


def test_a_change_of_seats_covers_the_hand_that_was_shown(ask):
    start(ask, seats=("human", "human"))
    assert not ask("uncover")["table"]["isCovered"]
    assert ask("sit", seats=["human", "human"], names=["Ann", "Bo"])["table"]["isCovered"]


def test_the_editor_s_variant_is_offered_until_other_code_runs(ask):
    assert len(SOURCE.splitlines()) <= 11
    reply = ask("run", source=SOURCE)
    assert reply["defined"] == ["test-crown-tax"]
    assert "test-crown-tax" in [entry["name"] for entry in reply["catalogue"]]
    assert "test-crown-tax" not in [entry["name"] for entry in ask("run", source="")["catalogue"]]


def test_code_that_fails_half_way_leaves_the_last_good_variant(ask):
    ask("run", source=SOURCE)
    assert "error" in ask("run", source=SOURCE.replace("crown tax", "levy") + "1 / 0\n")
    state = (game := kingdoms.new_game("test-crown-tax")).state
    assert [bonus.name for bonus in game.rules.bonuses(state, 0)] == ["crown tax"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1\ndef f(:", ["line 2", "SyntaxError"]),
        ("x = 1\nx / 0", ["line 2", "x / 0", "ZeroDivisionError"]),
        ("raise SystemExit(3)", ["SystemExit: 3"]),
        ("import kingdoms\nkingdoms.variant('My Rule')", ["line 2", "lower-case words"]),
    ],
)
def test_an_error_shows_the_user_s_line_and_none_of_ours(ask, source, words):
    error = ask("run", source=source)["error"]["text"]
    assert all(word in error for word in words), error
    assert "host.py" not in error


def test_printing_is_shown_and_bounded(ask):
    assert (
        ask("run", source="for _ in range(9999): print('ab')")["printed"]
        == ("ab\n" * 9999)[:MAX_PRINTED]
    )


def variant(game, hook):
    cls = game.title().replace("-", "")
    module = f"kingdoms.games.{game.replace('-', '_')}"
    head = f"import kingdoms\nfrom {module} import *\n@kingdoms.variant('test-hook')\n"
    return f"{head}class Mine({cls}):\n    def {hook}\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "hook", "words"),
    [
        ("kingdomino", "areas(self, state, seat):\n        yield 5", "`areas` yields 5"),
        ("kingdomino", "areas(self, state, seat):\n        pass", "`areas` returns None"),
        (
            "kingdomino",
            "forbids(self, state, action):\n        return True",
            "IllegalAction | None",
        ),
        ("conquest", "offers(self, state):\n        return None", "Iterable[Action]"),
        ("conquest", "view(self, state, seat):\n        super().view(state, seat)", "returns None"),
        ("game-of-kingdoms", "limit(self, state, seat):\n        return '3'", "must give int"),
        (
            "game-of-kingdoms",
            "limit(self, state, seat):\n        return state.hands[9]",
            "IndexError",
        ),
        (
            "game-of-kingdoms",
            "limit(self, state, seat):\n        return super().limit(1, 1)",
            "Attr",
        ),
    ],
)
def test_a_hook_at_fault_is_named_with_its_line(ask, game, hook, words):
    ask("run", source=variant(game, hook))
    error = start(ask, "test-hook")["error"]
    assert (error["line"], error["code"]) == (6, hook.split("\n")[1])
    assert words in error["text"]
    assert "File" not in error["text"]


@pytest.mark.parametrize(
    ("stray", "line"),
    [
        ("def forbids(self, state, action): pass", 6),
        ("def forbid(self, state, action): pass", 6),
        ("def rounds(): return 3", 6),
        ("def areas(self, state, seat):\n    areas = []\n    return areas", 6),
        ("outcome = None", None),
        ("size = 7", 6),
        ("size: int = 7", 6),
        ("    def a(self):\n        def forbids(self, state, action): pass", 7),
        ("    def bonusses(self, state, seat): pass", 6),
        ("    def bonuses(self, state, seat):\n        yield from ()\n        return 5", 8),
        ("    def bonuses(self, state, seat):\n        yield from ()\n        return []", None),
        ("def crowns(self): return 1\nMine.crowns = crowns", None),
        ("def helper(state): return 1", None),
        ("size = 7\nprint(size)", None),
    ],
)
def test_code_that_would_do_nothing_is_refused(ask, stray, line):
    source = variant("kingdomino", f"rounds(self): return 6\n{stray}")
    assert ask("run", source=source).get("error", {}).get("line") == line
    assert "error" not in ask("define", source=source)  # as a stored game's code is run


def test_a_crash_in_the_library_names_the_user_s_last_line(ask):
    hook = "lay_out(self, setup):\n        return super().lay_out(setup).replace(kingdoms=(1, 2))"
    ask("run", source=variant("kingdomino", hook))
    error = start(ask, "test-hook")["error"]
    assert error["line"] == 6
    assert "File" not in error["text"]


@pytest.mark.parametrize(
    ("rules", "beneath"),
    [
        ("game-of-kingdoms+pile-on+test-first", "game-of-kingdoms+pile-on+passing"),
        ("game-of-kingdoms+test-first+test-second", "game-of-kingdoms+passing"),
        ("game-of-kingdoms+ruthless+test-both", "game-of-kingdoms+ruthless"),
    ],
)
def test_a_play_test_takes_away_the_editor_s_rules_and_no_others(ask, rules, beneath):
    source = """import kingdoms
from kingdoms.games.game_of_kingdoms.variants.passing import Passing
@kingdoms.variant("test-first")
class A(Passing): pass
@kingdoms.variant("test-second")
class B(A): pass
kingdoms.combination("test-both", "pile-on+short-deck")
"""
    ask("run", source=source)
    assert script.beneath(rules) == beneath


@pytest.mark.slow
def test_check_says_what_it_never_reached(ask):
    source = variant("kingdomino", "bonuses(self, state, seat): return []") + NEVER_OFFERED
    ask("run", source=source)
    assert "rest" in ask("check", rules="test-hook", options={"players": 2, "size": 3})["missed"][1]


@pytest.mark.slow
def test_the_long_game_that_breaks_a_law_is_handed_to_the_page(ask):
    hook = "invariants(self, state):\n        return {'in time': len(state.deck) > 0}"
    ask("run", source=variant("kingdomino", hook))
    error = ask("check", rules="test-hook", options={"players": 4})["error"]
    assert f"kingdoms.load({error['file']['name']!r})" in error["text"]
    assert kingdoms.loads(error["file"]["text"]).state.deck == ()


@pytest.mark.parametrize(
    "hook",
    [
        "bonuses(self, state): return []",
        "bonuses(self, state, seat):\n        return 5",
        "bonuses(self, state, seat):\n        yield 5",
    ],
)
def test_a_method_that_the_library_refuses_is_marked(ask, hook):
    reply = ask("run", source=variant("kingdomino", hook))
    error = reply.get("error") or start(ask, "test-hook")["error"]
    assert error["line"] == 5
    assert error["words"].startswith("Mine.bonuses")


@pytest.mark.slow
def test_what_the_editor_no_longer_defines_is_forgotten(ask):
    before = kingdoms.catalogue()
    ask("run", source=SOURCE)
    ask("run", source=SOURCE.replace("test-crown-tax", "regions"))
    ask("run", source="")
    assert kingdoms.catalogue() == before


@pytest.mark.parametrize("name", ["game-of-kingdoms", "conquest"])
def test_two_people_never_see_each_other_s_side(ask, name):
    table = start(ask, name, seats=("human", "human"))["table"]
    game, looking = kingdoms.new_game(name, seed=7), None
    for _ in range(25):
        seat = game.to_move
        if table["isCovered"]:
            assert (table["svg"], table["moves"]) == (game.view(None).svg(), [])
            assert "Uncover" in ask("play", notation="attack R7")["refusal"]
            assert (table["clickable"], table["first"]) == ([], [])
            assert "Uncover" in ask("pick", words=["R7"], clickable=["R7"])["error"]["text"]
            assert "Uncover" in ask("hint", seconds=0.01)["refusal"]
            table = ask("uncover")["table"]
        else:
            assert seat == looking or not game.view(seat).hand
        assert table["svg"] == game.view(seat).svg()
        table = ask("play", notation=str(game.legal_actions[0]))["table"]
        game, looking = game.play(game.legal_actions[0]), seat


def test_a_game_without_secrets_is_never_covered(ask):
    assert not start(ask, "kingdomino", seats=("human", "human"))["table"]["isCovered"]


@pytest.mark.parametrize("names", [[], ["Ann", ""]])
def test_a_table_is_rebuilt_from_what_the_page_keeps(ask, names):
    table = ask("start", rules="kingdomino", options={}, seats=["human"] * 2, names=names)["table"]
    kept = {key: table[key] for key in ("record", "seats", "names")}
    assert ask("open", **kept)["table"] == table
    assert ("Ann" in table["text"]) == bool(names)
