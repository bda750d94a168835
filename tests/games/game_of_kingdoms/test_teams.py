"""Two sides, worked by hand, and the first release's example of the same name."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import kingdoms
from kingdoms import Outcome, RulesetError
from kingdoms.games.game_of_kingdoms import GameOfKingdoms
from kingdoms.games.game_of_kingdoms.variants.teams import Teams
from tests.games.game_of_kingdoms.table import part_way, roles
from tests.games.support import error, finish, legal, play, refusal
from tests.shipped import every_variant

HERE = Path(__file__).parent
OTHERS = [name for name in every_variant("game-of-kingdoms") if name != "teams"]


def teams(*held, rules="teams", **others):
    return part_way(*held, rules=rules, **others)


@pytest.mark.rule("teams")
def test_it_is_for_four_or_six_and_shows_the_sides():
    assert error(RulesetError, kingdoms.ruleset, "teams", players=5).endswith(
        "is for 4 or 6 players, not 5."
    )
    seats = str(kingdoms.new_game("teams", seed=1)).split("Seat ")[1:5]
    assert ["team even" in seat for seat in seats] == [True, False, True, False]


@pytest.mark.rule("teams")
def test_an_attack_or_a_pass_goes_to_the_nearest_opponent():
    assert roles(teams("R5", "", "R6", "R7 R8")) == (0, 3, 2)
    game = teams("R5 R6 R7", "B5", "", "G5 G6", rules="teams+passing")
    assert roles(play(game, "attack R5", "pass B5")) == (1, 0, 2)


@pytest.mark.rule("spare-partner")
def test_the_defenders_partner_is_asked_but_may_add_nothing():
    game = teams("R5", "R6 R7", "G5", "B5", rules="teams+joining")
    game = play(game, "attack R5", "beat R5 with R6")
    assert (game.to_move, legal(game)) == (2, ["attack G5", "done"])
    game = game.play("done")
    assert (game.to_move, legal(game)) == (3, ["done"])
    assert refusal(game, "attack B5") == ("spare-partner", "You may not attack your partner.")


@pytest.mark.rule("teams")
def test_after_a_take_the_next_seat_attacks_even_if_it_is_the_takers_partner():
    assert roles(play(teams("R5 R6", "B5", "", "G5"), "attack R5", "take"))[:2] == (3, 0)


@pytest.mark.rule("last-team")
def test_a_side_loses_together_and_both_may_go_out_at_once():
    outcome = play(teams("R5", "B6", "", ""), "attack R5", "take").outcome
    assert outcome == Outcome((1, 3, 1, 3), (0, -1, 0, -1), "last-team")
    assert str(outcome) == "Seats 0 and 2 win: their side was the first to be rid of its cards."
    assert play(teams("R5", "R6", "", ""), "attack R5", "beat R5 with R6").outcome.is_draw


@kingdoms.variant("test-teams-play-on")
class PlayOn(GameOfKingdoms, after="teams", replaces="outcome"):
    """The side that is left plays on, to find one loser."""

    def outcome(self, state):
        return GameOfKingdoms.outcome(self, state)


@pytest.mark.rule("last-team")
@pytest.mark.parametrize("other", ["game-of-kingdoms", *OTHERS])
def test_one_side_out_ends_the_game_unless_another_variant_plays_on(other):
    held = "", "R6 B6 R8", "", "R7 G6 G8", "", "Y6 B7"
    assert teams(*held, attacker=1, rules=f"teams+{other}").outcome.losers == (1, 3, 5)
    game = teams(*held, attacker=1, rules=f"teams+{other}+test-teams-play-on")
    assert roles(game) == (1, 3, 3)
    assert "attack B6" in legal(play(game, "attack R6", "beat R6 with R7"))
    for seed in range(5):
        assert finish(game, Random(seed)).outcome.reason in ("last-holder", "all-out")


@pytest.mark.parametrize("stack", ["teams+test-teams-aim", "test-teams-aim+teams"])
@pytest.mark.parametrize(("step", "defender"), [(-1, 3), (2, 1)])
def test_under_another_choice_of_defender(stack, step, defender):
    @kingdoms.variant("test-teams-aim")
    class Aim(GameOfKingdoms):
        def defender(self, state, attacker):
            return state.clockwise(attacker)[step]

    if stack.endswith("+teams"):
        assert teams("R5", "R6", "R7", "R8", rules=stack).state.defender == defender
    else:
        with pytest.raises(kingdoms.RulesetError, match="hides teams's `defender`"):
            kingdoms.ruleset(stack)


def test_the_records_of_the_first_releases_example_open_under_the_shipped_variant():
    lines = (HERE / "released_teams.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 6
    for line in lines:
        game, record = kingdoms.loads(line), json.loads(line)
        assert isinstance(game.rules, Teams)
        assert [str(action) for _, action in game.history] == record["actions"]
        assert [legal(game), game.outcome and [*game.outcome.ranks]] == record["expected"]


def test_a_program_that_copied_that_example_keeps_its_own():
    program = (HERE / "released_teams.py").read_text(encoding="utf-8") + (
        "import sys\n"
        "for line in sys.stdin:\n"
        "    game = kingdoms.loads(line)\n"
        "    print(isinstance(game.rules, Teams), len(game.history))\n"
    )
    records = (HERE / "released_teams.jsonl").read_text(encoding="utf-8")
    command = [sys.executable, "-W", "error", "-c", program]
    said = subprocess.check_output(command, input=records, text=True)
    lengths = [len(json.loads(line)["actions"]) for line in records.splitlines()]
    assert said.splitlines() == [f"True {length}" for length in lengths]


@pytest.mark.rule("last-team")
@pytest.mark.parametrize("other", ["game-of-kingdoms", *OTHERS])
@pytest.mark.parametrize(("seat", "losers"), [(0, (0, 2)), (2, (0, 2)), (1, (1, 3))])
def test_a_player_resigns_for_their_side_even_from_out_of_the_game(other, seat, losers):
    game = teams("R6", "R7", "", "R8", rules=f"teams+{other}").resign(seat)
    assert (game.outcome.losers, game.outcome.reason) == (losers, "resigned")
    assert kingdoms.loads(kingdoms.dumps(game)).outcome == game.outcome
