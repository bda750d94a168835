"""A revealed replay shows everything."""

import json
import re
from html import unescape
from itertools import islice

import attrs

import kingdoms
from docs.examples import bidding  # noqa: F401
from kingdoms.games.conquest import Conquest
from kingdoms.games.game_of_kingdoms import GameOfKingdoms
from kingdoms.games.game_of_kingdoms.pieces import NONE
from tests.pictures import labels, positions

TRAP = kingdoms.Key("test-revealing.trap", "")
WISH = kingdoms.Key("test-revealing.wish", "", secret=True, per_seat=True, label="Wish")
OMEN = kingdoms.Key("test-revealing.omen", "", secret=True, label="Omen")


def replayed(game, **how):
    """Each moment's pictures, and what is listed as face down."""
    page = kingdoms.replay_page(game, **how)
    data = json.loads(re.search(r'application/json">(.*)</script>', page)[1])

    def text(numbers):
        return "\n".join(data["lines"][n] for n in numbers)

    films = zip(*(data["hands"] or [data["frames"]]), strict=True)
    pictures = [[*map(text, frames)] for frames in films]
    return page, pictures, [unescape(text(numbers)) for numbers in data["secrets"]]


def test_fog_is_lifted_from_every_moment():
    def played(rules):
        game = kingdoms.new_game(rules, players=3, seed=1)
        for action in "attack C2 from C1", game.play("attack C2 from C1").legal_actions[0]:
            game = game.play(action)
        return game.resign(1)

    page, pictures, _ = replayed(played("fog"), reveal=True)
    assert "out of sight" not in page
    assert "unknown" not in page
    _, plain, _ = replayed(played("conquest"), reveal=True)
    for foggy, clear in zip(pictures, plain, strict=True):
        assert [[w for w in labels(p) if w != "fog"] for p in foggy] == [*map(labels, clear)]
    assert "out of sight" in kingdoms.replay_page(played("fog"))


def test_what_a_variant_hides_is_shown_with_true_figures():
    @kingdoms.variant("test-revealing-walls")
    class HiddenWalls(Conquest):
        def start(self, setup):
            state = super().start(setup).put(TRAP, "<C4>")
            return state.put(WISH[1], "gold").put(OMEN, "comet")

        def view(self, state, seat):
            return super().view(state, seat).replace(board=without_the_wall(state.board))

        def redeal(self, view, rng):
            return super().redeal(view.replace(board=without_the_wall(view.board)), rng)

    def without_the_wall(board):
        return board.put("C3", None, 3, False)

    game = kingdoms.new_game(HiddenWalls, seed=1, setup={"board": {"C3": {"wall": True}}}).resign(0)
    page, pictures, listed = replayed(game, reveal=True)
    for picture in pictures[0]:
        assert "C3: neutral, 3 armies, a wall, defence 9" in picture
        assert {"Wish gold", "Omen comet"} <= {*labels(picture)}
    assert "trap: <C4>" in listed[0]
    assert "<C4>" not in page
    assert f"deck: {', '.join(map(str, game.state.deck))}" in listed[0]
    _, pictures, listed = replayed(game, seat=0)
    assert listed == ["", ""]
    assert not re.search("a wall|gold|comet", pictures[0][0])


def test_a_hand_that_is_hidden_from_its_own_seat_is_shown():
    @kingdoms.variant("test-revealing-blind")
    class Blind(GameOfKingdoms):
        def view(self, state, seat):
            return super().view(state, seat).replace(hand=NONE)

    game = kingdoms.new_game(Blind, seed=1).resign(0)
    for picture, hand in zip(replayed(game, reveal=True)[1][0], game.state.hands, strict=True):
        assert all(card.name in picture for card in hand)


def test_what_no_seat_ever_sees_of_a_new_game_is_listed():
    @attrs.frozen
    class Field(kingdoms.State):
        digs: kingdoms.Public[int]
        treasure: int
        dice: kingdoms.Chance

    @kingdoms.base_game("test-revealing-dig")
    class Digging(kingdoms.Ruleset):
        def start(self, setup):
            return Field(0, 0, setup.chance())

        def to_move(self, state):
            return 0

        def offers(self, state):
            return ()

        def apply(self, state, action):
            return state

        def outcome(self, state):
            return kingdoms.Outcome.ranked((1, 0), "dug")

    listed = replayed(kingdoms.new_game(Digging, seed=1), reveal=True)[2]
    assert listed == ["<li>treasure: 0</li>"]


def test_only_what_is_face_down_is_listed():
    game = next(islice(positions("kingdomino"), 6, None)).resign(0)
    assert re.findall(r"<li>(\w+):", replayed(game, reveal=True)[2][-1]) == ["deck", "spare"]


def test_a_sealed_choice_that_was_never_opened_is_listed():
    game = kingdoms.new_game("bidding", seed=1).play("bid 4").resign(1)
    assert "sealed choice of Ann: bid 4" in replayed(game, names=["Ann", "Bo"], reveal=True)[2][-1]
