"""Action numbers and encodings, pinned. Trained models depend on them, so no pin may change."""

import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from random import Random

import attrs
import pytest

import kingdoms
from kingdoms.encoding.encoder import Encoder
from kingdoms.encoding.numbering import Numbering
from kingdoms.games.kingdomino import Domino, Kingdomino, Terrain
from tests import shipped
from tests.adapters.games import extremes
from tests.games.conquest.table import part_way
from tests.games.support import label, pick, play

PAGE = Path(__file__).parents[2] / "docs/reference/encodings.md"

# The count and digest of the actions, then the size and digest of every view of one seeded game.
PINS = {
    ("kingdomino", 2): (329, "c8dcbdce0c", 1599, "c172741257"),
    ("kingdomino", 3): (329, "c8dcbdce0c", 2226, "5d946d1c24"),
    ("kingdomino", 4): (329, "c8dcbdce0c", 2927, "34c3e233ed"),
    ("mighty-duel", 2): (665, "5be073ee3f", 3007, "9c1c807dd4"),
    ("second-edition+opening-draft", 3): (329, "c8dcbdce0c", 2260, "8993c1dc54"),
    ("centre-castle+no-discard", 2): (329, "c8dcbdce0c", 1599, "c172741257"),
    ("quests", 2): (329, "c8dcbdce0c", 1616, "b1fdea9a6c"),
    ("origins", 3): (410, "93a1bc16c0", 3337, "60999f1e66"),
    ("age-of-giants", 5): (828, "c5a1ecc590", 4124, "73046ec338"),
    ("the-court", 2): (530, "70001aea1b", 5771, "091f702654"),
    ("game-of-kingdoms", 2): (1532, "b8788424c5", 598, "62b2eb1332"),
    ("game-of-kingdoms", 6): (1532, "b8788424c5", 1046, "a7bb55e4d3"),
    ("short-deck", 2): (1253, "6116b3588f", 598, "8d70fb7ce2"),
    ("ruthless+pile-on", 4): (1572, "6010f822bf", 823, "47fa339a26"),
    ("jokers", 2): (1575, "cd6f4e9ea1", 620, "ab45321ae6"),
    ("showing+teams", 4): (1612, "79dc3aae9b", 823, "1829f6178d"),
    ("losers-trump", 2): (1536, "967ef28bb5", 601, "14b648d6dd"),
    ("conquest", 2): (483, "121f983e96", 196, "5a69043195"),
    ("conquest", 4): (483, "121f983e96", 290, "d01c3d90b7"),
    ("islands", 3): (383, "7fcfa23346", 223, "b11e984f1b"),
    ("regions", 2): (483, "121f983e96", 196, "d14ea98a3c"),
    ("fog", 3): (483, "121f983e96", 283, "c80b626758"),
    ("fair-start", 4): (483, "121f983e96", 290, "98c5b1c89e"),
}

NUMBERS = {
    "kingdomino": {0: "place -4,-4 -4,-3", 280: "discard", 281: "claim 1", 328: "claim 48"},
    "game-of-kingdoms": {0: "attack R5", 4: "attack R5 B5", 1530: "take", 1531: "done"},
    "conquest": {
        0: "draw",
        3: "pass",
        4: "defend 1",
        8: "commit 1",
        21: "commit 4 4",
        22: "spend 0",
        29: "recruit 1",
        38: "fortify A1",
        57: "attack A2 from A1",
        141: "march A1 to A2",
        482: "march E3 to E2",
    },
}


def positions(rules, seed=1):
    """One game, with moves chosen by number, so that the order of `offers` does not matter."""
    numbering, game, rng = Numbering(rules), kingdoms.new_game(rules, seed=seed), Random(seed)
    yield game
    while not game.is_over:
        number = pick(sorted(numbering.numbers(game.legal_actions)), rng)
        yield (game := game.play(numbering.actions[number]))


def fingerprint(rules):
    actions, encoder = Numbering(rules).actions, Encoder(rules)
    views = sha256(repr(encoder.lengths).encode())
    for game in positions(rules):
        for seat in (None, *range(rules.players)):
            views.update(encoder.encode(game.view(seat)))
    names = sha256("\n".join(map(str, actions)).encode())
    return len(actions), names.hexdigest()[:10], encoder.size, views.hexdigest()[:10]


def rows(view):
    return {name: [*row] for name, row in view.rules.encode(view).items()}


def marked(row):
    return {place: number for place, number in enumerate(row) if number}


@pytest.mark.parametrize(("name", "players"), PINS)
def test_numbers_and_encodings_never_change(name, players):
    assert fingerprint(kingdoms.ruleset(name, players=players)) == PINS[name, players]


def test_every_game_and_variant_is_pinned():
    pinned = {part for name, _ in PINS for part in kingdoms.ruleset(name).name.split("+")}
    assert pinned == {n for game in shipped.GAMES for n in (game, *shipped.every_variant(game))}


@pytest.mark.parametrize("name", NUMBERS)
def test_the_documented_numbers(name):
    actions = Numbering(kingdoms.ruleset(name)).actions
    assert {number: str(actions[number]) for number in NUMBERS[name]} == NUMBERS[name]


def test_the_manual_lists_every_row_in_order():
    sections = [
        re.findall(r"^\| `([\w.-]+)` \|", s, re.M) for s in PAGE.read_text("utf-8").split("\n## ")
    ]
    common = ["seat", "to_move", "ranks"]
    assert common in sections
    for game in shipped.GAMES:
        names = [*Encoder(kingdoms.ruleset(game)).lengths]
        assert names[:3] == common
        assert names[3:] in sections


@pytest.mark.parametrize("rules", extremes(), ids=label)
def test_every_field_that_varies_changes_the_rows(rules):
    views = [game.view(0) for game in positions(rules)]
    encoder = Encoder(rules)
    for field in attrs.fields(type(views[0])):
        # The mask shows the actions, and some dominoes differ only in a number that a column shows.
        if field.name in ("legal_actions", "domino"):
            continue
        view, values = views[len(views) // 2], {getattr(each, field.name) for each in views}
        rows = {repr(rules.encode(view.replace(**{field.alias: value}))) for value in values}
        assert len(rows) == len(values), field.name
    assert len({*map(encoder.encode, views)}) == len({*views})


@pytest.mark.parametrize("size", range(3, 10))
def test_kingdoms_are_grids_around_the_castle(size):
    side = 2 * size - 1
    late = [*positions(kingdoms.ruleset("kingdomino", size=size, players=3))][-7]
    view, expected = late.view(1), []
    for seat in (1, 2, 0):
        squares = view.kingdoms[seat].squares
        grids = [[0] * side**2 for _ in range(8)]
        for row in range(1 - size, size):
            for column in range(1 - size, size):
                place = (row + size - 1) * side + column + size - 1
                if square := squares.get((row, column)):
                    grids[[*Terrain].index(square.terrain)][place] = 1
                    grids[6][place] = square.crowns
                elif (row, column) != (0, 0):
                    lines = zip((row, column), (0, 0), *squares, strict=True)
                    grids[7][place] = all(max(line) - min(line) < size for line in lines)
        expected += [number for grid in grids for number in grid]
    assert rows(view)["kingdoms"] == expected


def test_kingdominos_columns():
    setup = {"deck": [48, 19, 1, 2, 3, 4, *range(5, 19), *range(20, 36)], "kings": [2, 0, 1]}
    game = kingdoms.new_game("kingdomino", players=3, setup=setup).play("place 0,1 0,2")
    seen = rows(game.view(1))
    wheat, forest, mine = [1, 0, 0, 0, 0, 0], [0, 1, 0, 0, 0, 0], [0, 0, 0, 0, 0, 1]
    assert seen["current"] == [
        *[*wheat, 1, *forest, 0, 0, 0, 1],
        *[*wheat, 0, *mine, 3, 1, 0, 0],
        *[0] * 17,
    ]
    assert marked(seen["current_numbers"]) == {18: 1, 47: 2}
    assert marked(seen["upcoming_numbers"]) == {1: 1, 2: 2, 3: 3}
    assert (seen["seat"], seen["to_move"]) == ([0, 1, 0], [0, 1, 0])
    assert seen["claiming"] == [0, 1, 0, 0, 0, 0, 0, 0, 0]
    assert (seen["domino"], seen["deck_size"], sum(seen["unseen"])) == ([0] * 14, [30], 42)
    assert rows(game.play("claim 3").view(1))["domino"] == [*wheat, 1, *forest, 0]


def test_a_big_box_with_gaps_in_its_numbers():
    @kingdoms.variant("test-big-box")
    class BigBox(Kingdomino):
        def dominoes(self):
            return [Domino.parse(10 * n, "W M3") for n in range(300, 0, -1)]

        def column_size(self):
            return 50

    game = kingdoms.new_game(BigBox, setup={"deck": [*range(10, 3001, 10)]})
    seen = rows(game.view(0))
    assert seen["deck_size"] == [0, 200]
    assert seen["unseen"] == [0] * 100 + [1] * 200


def test_the_card_table():
    hands = ["R5 B5 YH", "R6 G9 Y7", "B8"]
    setup = {"hands": hands, "stock": "G6 GQ", "trump": "G", "attacker": 0}
    game = kingdoms.new_game("game-of-kingdoms", players=3, setup=setup)
    game = play(game, "attack R5 B5", "beat B5 with G9")
    seen = rows(game.view(1))
    r5, b5, r6, y7, g9, gq = 12, 13, 16, 23, 30, 42
    assert marked(seen["hand"]) == {r6: 1, y7: 1}
    assert marked(seen["attacks"]) == {r5: 1, b5: 2}
    assert marked(seen["defences"]) == {g9: 2}
    assert marked(seen["unbeaten"]) == {r5: 1}
    assert marked(seen["laid"]) == {2 * 52 + r5: 1, 2 * 52 + b5: 1}
    assert marked(seen["turned"]) == {gq: 1}
    assert (seen["hand_sizes"], seen["trump"], seen["step"]) == ([2, 1, 1], [0, 0, 1, 0], [0, 1, 0])
    assert (seen["attacker"], seen["defender"]) == ([0, 0, 1], [1, 0, 0])
    known = marked(rows(game.play("take").view(2))["known"])
    assert [*known] == [52 + gq, 104 + r5, 104 + b5, 104 + g9]
    assert rows(game.resign(0).view(1))["ranks"] == [1, 1, 3]


def test_a_battle_for_a_territory():
    land, setup = "C3=0:5 C4=1:2# E3=-:0", {"round": 300, "discards": [3]}
    game = part_way(land, ["124", "34", ""], [3, 700, 0], setup=setup, rounds=400)
    seen = rows(play(game, "gather", "attack C4 from C3", "commit 1 4", "spend 2").view(1))
    a3, c1, c3, c4, e3 = 2, 7, 9, 10, 18
    assert [*marked(seen["owners"])] == [a3, c4, 38 + c1, 38 + c3]
    assert [*marked(seen["homes"])] == [a3, 19 + e3, 38 + c1]
    assert [marked(seen[row]) for row in ("source", "target")] == [{c3: 1}, {c4: 1}]
    assert (marked(seen["walls"]), seen["armies"][c3 : c4 + 1]) == ({c4: 1}, [5, 2])
    assert {name: row for name, row in seen.items() if len(row) < 19} == {
        "seat": [0, 1, 0],
        "to_move": [1, 0, 0],
        "ranks": [0, 0, 0],
        "resources": [2, 188, 0, 0, 0, 3],
        "hand": [0, 0, 1, 1],
        "hand_sizes": [2, 0, 1],
        "deck_size": [34],
        "discards": [0, 0, 1, 0],
        "unseen": [9, 10, 8, 8],
        "round": [1, 44],
        "first": [0, 0, 1],
        "turn": [0, 0, 1],
        "actions_left": [2],
        "gathered": [1],
        "step": [0, 0, 0, 1],
        "attackers": [4],
        "committed": [1, 0, 0, 1],
        "spent": [2],
        "out": [0, 1, 0],
    }


def test_playing_loads_no_encoding_and_encoding_a_view_loads_no_numpy():
    program = (
        "import kingdoms, sys\n"
        f"games = [kingdoms.new_game(name) for name in {[*shipped.GAMES]}]\n"
        "assert not [name for name in sys.modules if '.encoding' in name or 'mirror' in name]\n"
        "assert all(game.rules.encode(game.view(0)) for game in games)\n"
        "assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
