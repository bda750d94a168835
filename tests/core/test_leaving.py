import json
import pickle
from random import Random

import attrs
import pytest

import kingdoms
from docs.examples import auction, bidding, pig, tribute, wish  # noqa: F401
from kingdoms import IllegalAction, Leave, Left, Outcome, Public, action
from kingdoms.bots import bot
from kingdoms.testing import check_game
from tests.shipped import ENTRIES

QUICK = ["game-of-kingdoms", "conquest", "auction", "bidding", "pig", "tribute"]
OTHERS = {entry.name for entry in ENTRIES if 4 in entry.players} - {*QUICK} | {"wish"}
SPECS = [*QUICK, *(pytest.param(spec, marks=pytest.mark.slow) for spec in sorted(OTHERS))]


def table(spec, seed=1):
    return kingdoms.new_game(spec, players=4, seed=seed)


def play_on(game, rng, until=lambda game: False):
    while not game.is_over and not until(game):
        assert not {*game.waiting} & {*game.absent}
        seat = rng.choice(game.waiting)
        game = game.play(rng.choice(game.view(seat).legal_actions), by=seat)
    return game


@pytest.mark.parametrize("spec", SPECS)
def test_the_others_play_on_and_the_leaver_ranks_last(spec):
    rng = Random(spec)
    stop = rng.randrange(1, 8)
    before = play_on(table(spec), rng, lambda game: game.number == stop)
    seat = before.to_move
    left = before.leave(seat, "time-out")
    assert (left.undo(), left.history[-1]) == (before, (seat, Leave(seat, "time-out")))
    assert left.absent == left.view(None).absent == (seat,)
    assert left.why_not("x", by=seat).rule == "has-left"

    sample = left.view(left.to_move).sample(rng)
    assert sample.view(left.to_move) == left.view(left.to_move)
    end = play_on(left, rng)
    for ranks in end.outcome.ranks, play_on(sample, rng).outcome.ranks:
        assert ranks[seat] == len(ranks)
    assert seat not in [mover for mover, _ in end.history[stop + 1 :]]
    for copy in kingdoms.loads(kingdoms.dumps(end)), pickle.loads(pickle.dumps(end)):
        assert (copy, copy.state, str(copy.outcome)) == (end, end.state, str(end.outcome))
    events = end.events(0)
    assert Left(seat, "time-out", number=stop + 1) in events
    assert events[: len(left.events(0))] == left.events(0)


def test_the_game_ends_when_one_is_left_and_the_first_to_leave_is_last():
    game = table("kingdomino").leave(2).leave(0)
    assert not game.is_over
    assert "Seat 2 (left)" in str(game)
    assert game.resign(1).outcome.ranks == (3, 2, 4, 1)
    outcome = game.leave(3).outcome
    assert (outcome.ranks, outcome.reason) == ((3, 1, 4, 2), "left")
    assert str(outcome).startswith("Seats 0, 2 and 3 left. Seat 1 wins.")


def test_a_player_resigns_for_the_side_but_leaves_alone():
    game = table("teams")
    assert game.resign(1).outcome.ranks == (1, 3, 1, 3)
    assert not game.leave(1).is_over


def test_a_seat_that_went_out_safe_keeps_its_place():
    game = play_on(table("game-of-kingdoms"), Random(1), lambda game: game.state.out)
    [safe] = game.state.out
    a, b, c = (seat for seat in range(4) if seat != safe)
    assert play_on(game.leave(safe), Random(1)).outcome.ranks[safe] == 1
    ranks = game.leave(safe).leave(a).leave(b).outcome.ranks
    assert [ranks[seat] for seat in (safe, c, b, a)] == [1, 1, 3, 4]


def test_of_those_who_stay_the_last_to_hold_cards_still_loses():
    game = kingdoms.new_game("game-of-kingdoms", players=3, seed=1).leave(1)
    for seed in range(8):
        assert sorted(play_on(game, Random(seed)).outcome.ranks) == [1, 2, 3]


@attrs.frozen
class Lamp(kingdoms.State):
    lit: Public[bool]
    turns: Public[int]


@kingdoms.base_game("lamp")
class LampGame(kingdoms.Ruleset[Lamp, kingdoms.View]):
    """The first action on offer never ends a turn, and seat 3 is knocked out from the start."""

    def player_counts(self):
        return [4]

    def start(self, setup):
        return Lamp(False, 0)

    def to_move(self, state):
        return state.turns % 3

    @action("Seat {seat} switches.")
    def switch(self, state):
        return Lamp(not state.lit, state.turns)

    @action("Seat {seat} goes.", door=range(2))
    def leave(self, state, door):
        return Lamp(state.lit, state.turns + 1)

    def settled_ranks(self, state):
        return {3: 4}

    def outcome(self, state):
        return Outcome.ranked([9, 2, 1, 0], "dawn") if state.turns == 6 else None


def test_a_game_needs_no_code_for_leaving():
    game = kingdoms.new_game("lamp", players=4).leave(0).play("leave 1")
    assert json.loads(kingdoms.dumps(game))["actions"] == ["seat 0 leaves", "leave 1"]
    assert kingdoms.loads(kingdoms.dumps(game)).absent == (0,)
    assert play_on(game, Random(1)).outcome.ranks == (3, 1, 2, 4)


def test_a_sealed_answer_is_made_at_once_and_kept_secret():
    game = kingdoms.new_game("auction", players=3).play("bid 7", by=1).leave(2)
    assert game.waiting == (0,)
    told = ["Seat 1 has chosen.", "Seat 2 leaves.", "Seat 2 has chosen."]
    assert [*map(str, game.events(0))] == told
    assert "Seat 1 bids 7." in map(str, game.leave(1).undo().play("bid 1").events(0))


def test_an_absent_kingdom_attacks_nobody():
    end = play_on(table("conquest").leave(1), Random(1))
    moves = {type(e).__name__ for e in end.events(None) if getattr(e, "seat", None) == 1}
    assert not moves & {"Attacked", "Recruited", "Marched"}


@pytest.mark.parametrize("spec", ["game-of-kingdoms", "auction"])
def test_the_test_kit_takes_a_game_that_a_seat_left(spec):
    check_game(play_on(table(spec).leave(1), Random(1), lambda game: game.number > 25))


@pytest.mark.parametrize("spec", ["kingdomino", "game-of-kingdoms", "conquest"])
@pytest.mark.parametrize("name", ["greedy", "mcts", "strong"])
def test_bots_play_on(spec, name):
    game, player = table(spec).leave(1), bot(name, **{"iterations": 2} if name == "mcts" else {})
    for _ in range(2):
        game = game.play(player(game.view(game.to_move), Random(1)))


@pytest.mark.rule("has-left")
def test_wrong_ways_to_leave():
    game = table("kingdomino").leave(1, " lost\nsignal ")
    assert game.history[-1][1].reason == "lost signal"
    for again in game.leave, game.resign:
        with pytest.raises(IllegalAction, match="Seat 1 has left"):
            again(1)
    for wrong in (4, ""), (True, ""), (0, None), (0, "x" * 101), (0, "\x1b[2J"):
        with pytest.raises(kingdoms.KingdomsError, match=r"no seat|A reason is"):
            game.leave(*wrong)
    assert "call leave()" in str(game.why_not(Leave(0)))
    with pytest.raises(IllegalAction, match="over"):
        game.resign(0).leave(2)
