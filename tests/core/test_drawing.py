import re
from random import Random

import attrs
import pytest

import kingdoms
from kingdoms.drawing.captions import describe
from kingdoms.drawing.text import in_colour, width
from tests.core.toy import Race
from tests.pictures import HOSTILE, elements, labels, marked, positions

TABLES = [
    ("kingdomino+centre-castle+no-discard", 4),
    ("kingdomino+opening-draft+second-edition", 3),
    ("kingdomino+mighty-duel", 2),
    ("game-of-kingdoms", 2),
    ("game-of-kingdoms+ruthless+pile-on", 6),
    ("conquest", 4),
    ("conquest+islands", 3),
]
MOTTO = kingdoms.Key[str]("test-drawing.motto", "", public=True)
SECRET = kingdoms.Key[str]("test-drawing.secret", "")


@pytest.mark.parametrize(("rules", "players"), TABLES)
def test_every_stage_of_a_game_is_drawn_to_fit(rules, players):
    games = list(positions(rules, players=players))
    for game in [*games[:: len(games) // 5], games[-1], games[3].resign(1)]:
        for view in game.view(game.to_move or 0), game.view(None):
            text, svg = str(view), view.svg()
            assert text.isascii()
            assert max(map(len, text.splitlines())) < 80
            assert game.is_over or len(text.splitlines()) <= 19
            words = {word for action in view.legal_actions for word in str(action).split()}
            assert marked(svg) <= words
            assert bool(words) or not marked(svg, "data-word")
            assert not re.search(r"<script|<style| id=|href=", svg)
            with in_colour():
                coloured = str(view)
            assert coloured != text
            assert re.sub(r"\x1b\[[\d;]*m", "", coloured).split() == text.split()


@pytest.mark.parametrize("rules", ["kingdomino", "game-of-kingdoms", "conquest"])
def test_a_picture_is_the_same_whatever_the_secrets_are(rules):
    game = list(positions(rules))[12]
    other = game.view(0).sample(Random(5))
    assert other.state != game.state
    assert (str(other.view(0)), other.view(0).svg()) == (str(game.view(0)), game.view(0).svg())
    assert (str(game), game._repr_svg_()) == (str(game.view(None)), game.view(None).svg())


@pytest.mark.parametrize("name", ["kingdomino", "game-of-kingdoms", "conquest"])
def test_a_variants_public_state_is_shown_as_text(name):
    @kingdoms.variant(f"test-motto-{name}")
    class Motto(kingdoms.ruleset(name).makeup.game):
        def start(self, setup):
            return super().start(setup).put(MOTTO, HOSTILE + "\x1b\0").put(SECRET, "hush")

    view = kingdoms.new_game(Motto, seed=1).view(0)
    assert f"test-drawing.motto: {HOSTILE}??" in str(view).splitlines()
    assert f"test-drawing.motto: {HOSTILE}??" in labels(view.svg())
    assert not elements(view.svg(), "script")
    assert "hush" not in str(view) + view.svg()


@attrs.frozen
class Noughts(kingdoms.View):
    rows: tuple[tuple[str, ...], ...]
    last_said: str


def noughts(cls=Noughts):
    rows = (("x", "o"), ("o", "x"))
    return cls(rows, HOSTILE, rules=kingdoms.ruleset(Race), seat=1, to_move=1)


def test_a_new_game_gets_a_plain_table():
    assert str(noughts()).splitlines() == [
        "test-race: Seat 1 (you) to move.",
        "rows:      x, o",
        "           o, x",
        f"last said: {HOSTILE}",
    ]
    assert {"rows", "x, o", "o, x", "last said", HOSTILE} <= {*labels(noughts().svg())}


def test_the_plain_picture_follows_a_games_own_text():
    class Own(Noughts):
        def __str__(self):
            return "x | o\no | <"

    assert labels(noughts(Own).svg())[-2:] == ["x | o", "o | <"]


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (True, "yes"),
        (1, "1"),
        (None, "-"),
        ((), "-"),
        (frozenset("ba"), "a, b"),
        ({"gold": (1, 2)}, "gold (1, 2)"),
        (attrs.make_class("Pot", ["gold", "_lead"])(3, 4), "gold 3"),
    ],
)
def test_values_are_described_in_words(value, words):
    assert describe(value) == words


def test_a_joined_emoji_is_as_wide_as_one():
    assert [*map(width, ["👩\u200d🚀", "🚀\ufe0f", "e\u0301", "東a"])] == [2, 2, 1, 3]
