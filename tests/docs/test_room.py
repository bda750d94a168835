"""The game-server guide's room keeps the promises that the guide makes."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import kingdoms
from docs.examples.room import Room, StaleMove
from kingdoms.bots import bot


@pytest.fixture
def room(tmp_path):
    return Room(kingdoms.new_game("game-of-kingdoms", seed=7), tmp_path / "room.json")


def test_of_many_clicks_at_once_one_is_played(room):
    move = room.game.to_move, str(room.game.legal_actions[0]), 1
    with ThreadPoolExecutor(8) as pool:
        errors = [each.exception() for each in [pool.submit(room.move, *move) for _ in range(8)]]
    assert sum(isinstance(error, StaleMove) for error in errors) == 7
    assert len(room.game.history) == 1


def test_a_client_that_drops_out_misses_nothing_and_hears_nothing_twice(room):
    rng, heard, since = random.Random(1), [], 0
    while not room.game.is_over:
        game = room.game
        room.move(game.to_move, rng.choice(game.legal_actions), len(game.history) + 1)
        if rng.random() < 0.3 or room.game.is_over:
            update = json.loads(json.dumps(room.update(0, since)))
            heard, since = heard + update["events"], update["next"]
    assert heard == room.update(0)["events"]
    assert kingdoms.load(room.path) == room.game


def test_a_move_that_cannot_be_saved_is_not_played(room, tmp_path):
    start, room.path = room.game, tmp_path / "missing" / "room.json"
    with pytest.raises(kingdoms.RecordError):
        room.move(start.to_move, start.legal_actions[0], 1)
    assert room.game is start


def test_a_bot_plays_its_own_seat_and_no_other(room):
    seat = room.game.to_move
    room.hand_over(seat, bot("greedy"))
    assert {mover for mover, _ in room.game.history} == {seat}
    assert room.game.to_move == 1 - seat
