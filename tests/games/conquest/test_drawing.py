from itertools import combinations

import pytest

import kingdoms
from kingdoms.games.conquest import Conquest, Map
from kingdoms.games.conquest.drawing.geography import CLEARANCE, chart, roads
from tests.games.conquest.table import lively, part_way, with_hooks
from tests.pictures import labels, marked


def joined(borders, positions=None):
    neighbours = {}
    for a, b in borders:
        neighbours.setdefault(str(a), []).append(str(b))
        neighbours.setdefault(str(b), []).append(str(a))
    return Map(neighbours, [*neighbours][:2], positions)


LINE = [("a", "b"), ("b", "c"), ("c", "d")]
MAPS = {
    "pair": joined(LINE[:1]),
    "ring": joined([(n, (n + 1) % 12) for n in range(12)]),
    "star": joined([(0, n) for n in range(1, 20)]),
    "all touching": joined(combinations(range(7), 2)),
    "crowded": joined(LINE, {"a": (0, 0), "b": (1e-9, 0), "c": (5, 0), "d": (9, 3)}),
    "far-flung": joined(LINE, {"a": (0, 0), "b": (1, 0), "c": (2, 0), "d": (1e6, 1e6)}),
}


@pytest.mark.parametrize("name", MAPS)
def test_any_map_is_laid_out_without_overlaps(name):
    points = chart(MAPS[name]).points.values()
    assert min(abs(p - q) for p, q in combinations(points, 2)) >= CLEARANCE
    assert max(map(abs, points)) <= 2 * len(points)


def test_a_ring_is_laid_out_as_a_ring():
    points = chart(MAPS["ring"]).points
    for name, here in points.items():
        nearest = sorted(points, key=lambda other: abs(points[other] - here))[1:3]
        assert {*nearest} == {*MAPS["ring"].neighbours[name]}


def test_hexagons_touch_only_if_they_are_neighbours():
    assert chart(kingdoms.ruleset("conquest").map()).is_tiled
    places = {"a": (0, 0), "b": (1, 0), "c": (0.5, 0.866)}
    assert not chart(joined(LINE[:2], places)).is_tiled
    assert len(roads(joined(LINE[:2], places))) == 2


def test_a_road_goes_round_a_territory_in_its_way():
    row = joined([("a", "b"), ("b", "c"), ("a", "c")], {"a": (0, 0), "b": (1, 0), "c": (2, 0)})
    assert sorted(bool(control.imag) for _, control, _ in roads(row)) == [False, False, True]


def test_a_users_map_is_drawn_with_its_names_as_text():
    names = ["<b>&\"'", "Öland", "東京", "[red]"]

    @kingdoms.variant("test-drawn-map")
    class Mine(Conquest):
        def map(self):
            return joined(zip(names, names[1:] + names[:1], strict=True))

    game = kingdoms.new_game(Mine, seed=1)
    view = game.view(game.to_move)
    assert {*names} <= {*labels(view.svg())}
    assert marked(view.svg()) | marked(view.svg(), "data-word") == {*names}
    assert "Öland [red]" in str(view)


def test_cards_are_clicked_in_a_battle_and_territories_outside_one():
    games = list(lively(kingdoms.ruleset("conquest"), 1))[:-1]
    for step in "act", "commit", "spend", "defend":
        view = next(v for game in games if (v := game.view(game.to_move)).step == step)
        things = {"act": {*view.map.territories}, "spend": set()}.get(step, {*map(str, view.hand)})
        assert marked(view.svg()) | marked(view.svg(), "data-word") == things
    assert f"{view.battle.source} attacks {view.battle.target}" in str(view)


def test_a_territory_shows_its_owner_armies_wall_and_defence():
    view = part_way("C1=0:10# C2=0:2").view(0)
    text = str(view)
    assert "/C1* @0 \\ / C2 @0 \\ /  C3   \\" in text
    assert "\\10# d22/ \\ 2 d8  / \\ 3 d3  /" in text
    assert text.splitlines()[-2:] == [
        "Hand: [1] [2] [4]",
        "Seat 0 (you) to act, with 3 actions left. Round 1 of 12. Deck: 34.",
    ]
    assert "C1: seat 0, 10 armies, a wall, defence 22" in view.svg()
    assert "C3: neutral, 3 armies, defence 3" in view.svg()


def test_a_seat_that_is_out_has_no_home_marked():
    view = part_way("E3=0:2", ["1", "1", ""]).view(None)
    assert [name in str(view) for name in ("A3* @1", "E3 @0", "E3*")] == [True, True, False]
    assert labels(view.svg()).count("Out of the game") == 1


def test_a_long_name_is_parted_after_the_hyphen_nearest_its_middle():
    map = joined([("Isle-of-Long-Shadows", "Llanfairpwllgwyngyll")])
    shown = labels(kingdoms.new_game(with_hooks(map=lambda _: map)).view(0).svg())
    assert {"Isle-of-", "Long-Shadows", "Llanfairpwllgwyngyll"} <= {*shown}
