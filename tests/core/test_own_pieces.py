"""A piece that players bring reaches the rules, the record and the command line."""

import json
import pickle

import pytest

import kingdoms
from kingdoms import RulesetError
from kingdoms.cli import main
from kingdoms.core.declaring.own_pieces import OwnPiece
from tests.core.toy import Race
from tests.games.support import error


def read_track(given):
    if isinstance(given, bytes):
        given = given.decode().split()
    if not isinstance(given, list | tuple) or len(given) < 2:
        raise RulesetError("A track needs two lanes.")
    return tuple(given)


@kingdoms.variant("test-own-track")
class OwnTrack(Race):
    _track = OwnPiece("track", read_track)

    def player_counts(self):
        return [len(self._track)] if self._track else super().player_counts()


LANES = ["a", "b", "c", "d", "e"]


def test_a_piece_is_given_like_an_option_or_in_the_set_up():
    rules = kingdoms.ruleset(OwnTrack, players=5, track=b"a b c d e")
    game = kingdoms.new_game(rules, seed=1)
    assert game == kingdoms.new_game(OwnTrack, seed=1, players=5, setup={"track": LANES})
    assert game.setup["track"] == LANES
    assert "track" not in rules.options
    assert rules.replace(goal=3)._track == tuple(LANES)
    assert rules != rules.replace(track=LANES[::-1])
    assert rules.replace(track=None, players=2) == kingdoms.ruleset(OwnTrack)
    built = kingdoms.ruleset(OwnTrack)
    assert kingdoms.new_game(built, setup={"track": ["x", "y"]}).rules._track == ("x", "y")


def test_a_piece_stays_with_the_game():
    game = kingdoms.new_game(OwnTrack, players=5, track=LANES).play("roll")
    assert json.loads(kingdoms.dumps(game))["setup"]["track"] == LANES
    assert kingdoms.loads(kingdoms.dumps(game)) == pickle.loads(pickle.dumps(game)) == game
    assert game.rematch().rules == game.rules
    assert game.events(0)


@pytest.mark.parametrize("given", [{"track": ["a"]}, {"setup": {"track": ["a"]}}])
def test_a_bad_piece_is_refused_by_its_reader(given):
    assert error(RulesetError, kingdoms.new_game, OwnTrack, **given) == "A track needs two lanes."


def test_a_variant_may_have_its_own_use_for_the_key():
    @kingdoms.variant("test-named-track")
    class Named(OwnTrack):
        def start(self, setup):
            setup.get("track", "oval")
            return super().start(setup)

    game = kingdoms.new_game(Named, setup={"track": "ring"})
    assert kingdoms.loads(kingdoms.dumps(game)).setup["track"] == "ring"


def test_the_command_line_reads_a_piece_from_a_file(tmp_path, capsys):
    track, saved = tmp_path / "track.txt", tmp_path / "game.json"
    command = ["play", "test-own-track", "--seats", "random,random", "-o", f"track={track}"]
    track.write_text("in out")
    assert main([*command, "--save", str(saved)]) == 0
    assert kingdoms.load(saved).setup["track"] == ["in", "out"]
    track.write_text("in")
    assert main(command) == 1
    assert "track.txt: A track needs two lanes." in capsys.readouterr().err
