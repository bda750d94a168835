"""The game-server guide's room keeps the promises that the guide makes."""

import json
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

import kingdoms
from docs.examples import auction  # noqa: F401
from docs.examples.room import Lobby, StaleMove


@pytest.fixture
def lobby():
    lobby = Lobby(":memory:")
    yield lobby
    lobby.db.close()


@pytest.fixture
def room(lobby):
    return lobby.create("kingdomino", {}, [{"name": "Ann"}, {"name": "Bo"}])


@pytest.mark.parametrize(
    ("options", "seat"),
    [({"seed": 1}, {}), ({"setup": {}}, {}), ({}, {"bot": "a/b.bot"}), ({}, {"name": 3})],
)
def test_a_client_chooses_neither_the_deal_nor_a_file(lobby, options, seat):
    with pytest.raises(kingdoms.KingdomsError):
        lobby.create("kingdomino", options, [{}, seat])


def test_of_many_clicks_at_once_one_is_played(room):
    move = room.game.to_move, str(room.game.legal_actions[0]), 1
    with ThreadPoolExecutor(8) as pool:
        errors = [each.exception() for each in [pool.submit(room.move, *move) for _ in range(8)]]
    assert sum(isinstance(error, StaleMove) for error in errors) == 7
    assert len(room.game.history) == 1


def test_sealed_answers_share_a_number_but_do_not_carry_over(lobby):
    room = lobby.create("auction", {}, [{}, {}, {}])
    for seat in 2, 0, 1:
        room.move(seat, "bid 1", 1)
    for seat in range(3):
        with pytest.raises(StaleMove):
            room.move(seat, "bid 1", 1)


def test_clicks_are_read_for_the_seat_that_made_them_and_play_nothing(lobby):
    room = lobby.create("auction", {}, [{}, {}, {}])
    picked = json.loads(json.dumps(room.pick(2, ["1"], ["0", "1"])))
    assert (picked["settled"]["notation"], room.game.history) == ("bid 1", ())
    room.move(2, picked["settled"], 1)
    with pytest.raises(kingdoms.IllegalAction):
        room.pick(2, ["1"], ["0", "1"])


def test_a_client_that_drops_out_misses_nothing_and_hears_nothing_twice(lobby, room):
    rng, heard, since = random.Random(1), [], 0
    while not room.game.is_over:
        game = room.game
        room.move(game.to_move, rng.choice(game.legal_actions), len(game.history) + 1)
        if rng.random() < 0.1 or room.game.is_over:
            update = json.loads(json.dumps(room.update(0, since)))
            heard, since = heard + update["events"], update["next"]
    assert heard == room.update(0)["events"]
    lobby.rooms.clear()
    assert lobby.find(room.id).game == room.game


def test_a_move_that_cannot_be_saved_is_not_played(lobby, room):
    start = room.game
    lobby.db.execute("PRAGMA query_only = true")
    with pytest.raises(sqlite3.OperationalError):
        room.move(start.to_move, start.legal_actions[0], 1)
    assert room.game is start


def test_a_bot_plays_its_own_seat_and_no_other(lobby):
    room = lobby.create("auction", {}, [{}, {"bot": "random"}])
    for _ in range(2):
        room.let_bots_move()
    assert [mover for mover, _ in room.game.history] == [1]
