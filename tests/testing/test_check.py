import re
import textwrap

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import kingdoms
from kingdoms.cli import main
from kingdoms.games.game_of_kingdoms import GameOfKingdoms
from kingdoms.games.kingdomino import Bonus, Kingdomino
from kingdoms.testing import check, check_game, checking, games, positions
from kingdoms.testing.laws import LAWS
from tests.testing.faulty import FAULTS


@pytest.fixture(autouse=True)
def _long_games_go_here(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))


def failure(*args, **keywords):
    with pytest.raises(AssertionError) as raised:
        check(*args, **keywords)
    return str(raised.value)


def fits_a_screen(message):
    return sum(len(line) // 80 + 1 for line in message.splitlines()) < 24


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:In kingdomino")
@pytest.mark.parametrize(("name", "law"), FAULTS.items())
def test_a_fault_is_caught_by_its_law_with_lines_that_show_it(name, law):
    message = failure(name)
    assert message.startswith(f"The law '{law}' is broken: ")
    assert "\n\nUsual cause: " in message
    assert fits_a_screen(message)
    if name != "test-globalrandom":  # which gives other games each time, so that no lines can hold
        with pytest.raises(AssertionError, match=f"^The law '{law}' is broken"):
            exec(textwrap.dedent(message.rpartition("\n\n")[2]), {})


def test_every_law_has_a_fault():
    assert set(FAULTS.values()) == {law.name for law in LAWS}


def test_the_game_is_cut_as_short_as_can_be():
    assert "game.play" not in failure("test-offeredtwice")
    assert re.findall(r'"(attack|beat|take)', failure("test-lostcard")) in (
        ["attack"],
        ["attack", "take"],
    )


def test_a_seed_gives_the_same_report():
    assert failure("test-lostdomino", seed=3) == failure("test-lostdomino", seed=3)


def test_a_seed_checks_the_same_games_whatever_is_imported_each_with_its_own_deal(
    tmp_path, monkeypatch
):
    def checked(seed):
        plans = []
        monkeypatch.setattr(checking, "_examine", lambda playout, *_: plans.append(playout))
        with pytest.warns(UserWarning, match="never offered"):
            check("kingdomino", seed=seed)
        return plans

    before = checked(0)
    (tmp_path / "unrelated_numbers.py").write_text(f"NUMBERS = {[*range(1000, 900_000, 997)]}")
    monkeypatch.syspath_prepend(tmp_path)
    __import__("unrelated_numbers")
    assert checked(0) == before != checked(1)
    assert len({playout.seed for playout in before}) == len(before) == 30


def test_a_strategy_seldom_repeats_a_deal():
    deals = set()

    @settings(max_examples=30)
    @given(games("kingdomino", players=2, size=3))
    def collect(game):
        deals.add(str(game.setup))

    collect()
    assert len(deals) >= 27


@pytest.mark.slow
def test_every_player_count_is_played_unless_one_is_given():
    @kingdoms.variant("test-fails-at-four")
    class FailsAtFour(Kingdomino):
        size: int = 3

        def invariants(self, state):
            return {"there are not four": self.players != 4}

    assert "players=4" in failure(FailsAtFour)
    check(FailsAtFour, players=3)
    check(FailsAtFour, skip=["invariants"])


def test_a_set_up_is_played_at_the_counts_that_it_suits():
    setup = {"hands": [["R5"], ["R6"], ["B7"]], "stock": [], "trump": "Y", "attacker": 0}
    with pytest.warns(UserWarning, match="Actions never offered: done"):
        check(GameOfKingdoms, setup=setup)
    with pytest.raises(kingdoms.RulesetError, match="must be 2 hands"):
        check(GameOfKingdoms, setup=setup, players=2)


def test_a_crash_at_the_start_is_reported_with_its_cause():
    @kingdoms.variant("test-cannot-start")
    class CannotStart(Kingdomino):
        def start(self, setup):
            return 1 / 0

    with pytest.raises(AssertionError, match="ZeroDivisionError") as raised:
        check(CannotStart)
    assert isinstance(raised.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: check("kingdomino", skip=["secrets"]), "Did you mean 'secrecy'"),
        (lambda: check("kingdomino", seed="x"), "A seed must be"),
        (lambda: check("kingdomino", players=9), "not 9"),
        (lambda: check_game("kingdomino"), "use check"),
    ],
)
def test_bad_arguments(call, words):
    with pytest.raises(kingdoms.KingdomsError, match=words):
        call()


def test_check_game_takes_resigned_games_and_samples():
    from random import Random

    game = kingdoms.new_game("ruthless", players=3, seed=1)
    check_game(game.play(game.legal_actions[0]).resign(1))
    check_game(game.view(0).sample(Random(0)))


@settings(max_examples=10)
@given(games("passing", players=3), positions(Kingdomino))
def test_the_strategies_give_finished_and_unfinished_games(finished, unfinished):
    assert finished.is_over
    assert finished.rules == kingdoms.ruleset("passing", players=3)
    assert unfinished.legal_actions


def test_a_failed_property_shows_its_game_in_brief_and_as_a_line_to_run():
    @settings(phases=[Phase.generate])
    @given(positions("passing", players=3))
    def nobody_has_moved(game):
        assert not game.history

    with pytest.raises(AssertionError) as raised:
        nobody_has_moved()
    report = "\n".join(raised.value.__notes__)
    found = {"kingdoms": kingdoms}
    exec(re.search("^game = .*", report, re.M)[0], found)
    assert found["game"].history
    assert repr(found["game"]) in report


def test_a_position_shrinks_towards_the_start():
    found = find(positions("kingdomino", size=3), lambda game: game.state.kingdoms[0].squares)
    assert len(found.history) <= 5
    assert found.rules.players == 2


@settings(max_examples=1)
@given(st.data())
def test_a_strategy_says_when_a_game_does_not_end(data):
    @kingdoms.variant("test-stuck")
    class Stuck(Kingdomino):
        def offers(self, state):
            return ()

        last_resort = offers

    with pytest.raises(AssertionError, match="does not end"):
        data.draw(games(Stuck))


def test_the_command(capsys, tmp_path):
    assert main(["check", "kingdomino", "-o", "size=3", "-o", "players=3"]) == 0
    assert capsys.readouterr().out == "kingdomino keeps every law, with 3 players.\n"
    (tmp_path / "rule.py").write_text(
        "import kingdoms\n"
        "from kingdoms.games.kingdomino import Bonus, Kingdomino\n"
        "@kingdoms.variant('test-loaded-fault')\n"
        "class Fault(Kingdomino):\n"
        "    def claim(self, state, number):\n"
        "        return {}[number]\n"
    )
    assert main(["check", "test-loaded-fault", "--load", str(tmp_path / "rule.py")]) == 1
    out = capsys.readouterr().out
    assert out.startswith("The law 'legality' is broken")
    assert "Raised in claim, rule.py, line 6.\n\nUsual cause: A hook raises an error" in out


@pytest.mark.parametrize("seat", range(3))
def test_a_game_that_any_seat_has_left_keeps_the_laws(seat):
    game = kingdoms.new_game("kingdomino", players=3, size=3, seed=1).leave(seat, "time-out")
    while not game.is_over:
        game = game.play(game.legal_actions[0])
    check_game(game)


def test_a_long_game_is_saved_to_a_new_file(own_names, tmp_path):
    @kingdoms.variant("test-long")
    class Long(Kingdomino):
        WAITS = kingdoms.Key("test.waits", 0, public=True)

        @kingdoms.action("Seat {seat} waits.")
        def wait(self, state):
            return state.put(self.WAITS, state.get(self.WAITS) + 1)

        def longest_game(self):
            return 200

    game = kingdoms.new_game(Long, seed=1)
    for _ in range(210):
        game = game.play("wait")
    for _ in range(2):
        with pytest.raises(AssertionError, match="past 200 actions") as raised:
            check_game(game)
    assert fits_a_screen(str(raised.value))
    assert [len(kingdoms.load(path).history) for path in tmp_path.iterdir()] == [201, 201]
    with pytest.raises(AssertionError, match=r"^The law 'ending' is broken"):
        exec(textwrap.dedent(str(raised.value).rpartition("\n\n")[2]), {})


def test_a_long_error_is_cut_but_keeps_its_place(own_names):
    @kingdoms.variant("test-shouts")
    class Shouts(Kingdomino):
        def claim(self, state, number):
            raise ValueError("no\n" * 10_000)

    message = failure(Shouts)
    assert fits_a_screen(message)
    assert re.search(r"ValueError: no no .* Raised in claim", " ".join(message.split()))


@pytest.mark.parametrize(
    ("declared", "value", "advice"),
    [
        ({"default": (), "among": range(6), "secret": True}, (1, 2), "how many values"),
        ({"default": (), "secret": True, "per_seat": True}, (1, 2), "how many values"),
        ({"default": (), "secret": True, "face_down": True}, (1, 2), "how many values"),
        ({"default": 0, "secret": True}, 1, "Give it `among` or `between`"),
        ({"default": 0, "label": "Pile"}, 1, "declare it with `public=True`"),
    ],
)
def test_a_forgotten_key_is_told_what_it_lacks(own_names, declared, value, advice):
    @kingdoms.variant("test-forgotten")
    class Forgotten(Kingdomino):
        PILE = kingdoms.Key("test.pile", **declared)

        def lay_out(self, setup):
            return super().lay_out(setup).put(self.PILE.each([0])[0], value)

    message = " ".join(failure(Forgotten).split())
    assert advice in message
    assert ("secret=True" in message) != ("secret" in declared)


def test_what_was_never_reached_is_named(own_names, monkeypatch, capsys):
    never = kingdoms.need("never", "Never.", lambda state: False)

    @kingdoms.variant("test-unreached")
    class Unreached(Kingdomino):
        size: int = 3
        TOLL = kingdoms.Question("test.toll", "pay the toll")

        @kingdoms.action("Seat {seat} rests.", never)
        def rest(self, state):
            return self.TOLL.ask(state, 0)

        @kingdoms.action("Seat {seat} pays.", answers=TOLL)
        def pay(self, state):
            return state

        def bonuses(self, state, seat):
            yield from [Bonus("always", 1), Bonus("worthless", 0)]

    @kingdoms.variant("test-mean")
    class Mean(Kingdomino):
        def bonuses(self, state, seat):
            yield from super().bonuses(state, seat)

    missed = (
        "Actions never offered: pay and rest. Questions never asked: test.toll. Bonuses never "
        "earned: worthless. Variants whose `bonuses` never gave a point: test-mean."
    )
    monkeypatch.setattr(checking, "GAMES", 1)
    monkeypatch.setattr(checking, "LAWS", [law for law in LAWS if law.name == "progress"])
    with pytest.warns(UserWarning, match=f"in 6 games.* {missed}$"):
        check("test-unreached+test-mean", players=2)
    assert main(["check", "test-unreached+test-mean"]) == 0
    assert " ".join(capsys.readouterr().out.split()).endswith(missed)


def test_being_asked_may_not_give_a_hand_away(own_names):
    boast = kingdoms.Question("test.boast", "boast of a King", optional=True)

    @kingdoms.variant("test-boasting")
    class Boasting(GameOfKingdoms):
        def take(self, state):
            return super().take(boast.ask(state, state.attacker))

        @kingdoms.action(
            "Seat {seat} boasts.",
            kingdoms.need("a-king", "No.", lambda state, seat: "K" in str(state.hands[seat])),
            answers=boast,
        )
        def boasts(self, state):
            return state

    with pytest.raises(AssertionError, match=r"(?s)'secrecy'.*is asked to boast of a King only"):
        check(Boasting, players=2)
