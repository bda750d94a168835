"""Different tokens look different, and keep their looks."""

import re
from itertools import product
from xml.etree import ElementTree

import pytest

import kingdoms
from kingdoms import Mark
from kingdoms.drawing.looks import Looks, colour, emblems, signs, spellings, told_apart
from kingdoms.games.kingdomino import Kingdomino, Pieces, Token
from tests.core.test_marks import GAMES, showing
from tests.pictures import SVG, elements

ALIKE = [
    "mill",
    "manor",
    "market",
    "marsh",
    "coin",
    "gold coin",
    "lucky coin",
    "tower 1",
    "tower 2",
]


def drawn(svg):
    """Each token's shapes and letters, by its name."""
    return {
        token[0].text: b"".join(map(ElementTree.tostring, token[1:]))
        for token in elements(svg, "g")
        if token.get("class") == "mark" and token[0].tag == SVG + "title"
    }


def with_tokens(game, names):
    def marks(view):
        places = {
            "kingdomino": product((-1, 1, 2), (-1, 0, 1)),
            "game-of-kingdoms": [*getattr(view, "hand", ())] * 2,
            "conquest": ["A1", "A2", "A3", "B1", "B2", "B3", "B4", "C2", "C3"],
            "test-noughts": product((3, 4, 5), (0, 1, 2)),
        }
        return [Mark(name, on=place) for name, place in zip(names, places[game], strict=False)]

    game_shown = showing(game, marks)
    return game_shown.view(game_shown.to_move)


def key(view):
    """The sign of each name in a grid of text."""
    entries = re.split(r"\s{2,}", str(view).partition("Key: ")[2].split("\ntest-")[0].strip())
    return {name: sign for sign, _, name in (entry.partition(" ") for entry in entries)}


@pytest.mark.parametrize("game", GAMES)
def test_tokens_differ_and_keep_their_looks_as_others_come(game):
    crowd, alone = with_tokens(game, ALIKE), with_tokens(game, ALIKE[:1])
    looks = drawn(crowd.svg())
    assert len({looks[name] for name in ALIKE}) == len(ALIKE)
    assert drawn(alone.svg())["mill"] == looks["mill"]
    if game in ("kingdomino", "test-noughts"):
        assert len({key(crowd)[name] for name in ALIKE}) == len(ALIKE)
        assert key(alone)["mill"] == key(crowd)["mill"]
    else:
        assert all(f"{name} on " in " ".join(str(crowd).split()) for name in ALIKE)


def test_declared_tokens_have_their_looks_before_their_like_is_seen():
    @kingdoms.variant("test-looks-houses")
    class Houses(Kingdomino):
        pieces = Pieces(
            Token("mill"), Token("manor"), Token("inn", "house"), Token("barn", "house")
        )

    def view(grid):
        setup = {"kingdoms": [grid, "C"], "deck": [1, 2, 3, 4], "kings": [0, 1, 1, 0]}
        return kingdoms.new_game(Houses, setup=setup).view(0)

    every = view("C W+mill W+manor\n. F+inn F+barn")
    assert len({*drawn(every.svg()).values()}) == 4
    assert len({*drawn(every.kingdoms[0]._repr_svg_()).values()}) == 4
    assert drawn(view("C F+barn F").svg())["barn"] == drawn(every.svg())["barn"]


def test_a_token_on_shared_land_shows_whose_it_is():
    views = [showing("conquest", [Mark("knight", on="C3", seat=n)]).view(None) for n in (0, 1)]
    assert drawn(views[0].svg()) != drawn(views[1].svg())
    assert "knight of Seat 1 on C3" in str(views[1])


def test_looks_and_signs_never_run_out():
    names = [f"{stem} {n}" for stem in ("manor", "coin", "東", "?") for n in range(100, 160)]
    marks = [*map(Mark, [*names, "Keynote", "Bowl", "ß", "🐉", "🐲"])]
    looks = [*map(Looks(lying=marks).of, marks)]
    assert len({(*emblems(look), colour(look)) for look in looks}) == len(marks)
    assert emblems(Mark("Keynote")) == ["Ky"]  # and not the emblem `key`
    for ways in signs, spellings:
        assert len({*told_apart(names, ways).values()}) == len(names)
