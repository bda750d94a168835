from itertools import combinations

import pytest

import kingdoms
from kingdoms.games.conquest import Conquest, Map
from kingdoms.games.conquest.drawing.geography import CLEARANCE, chart
from kingdoms.games.conquest.drawing.roads import LAND, SIGN, routes
from tests.games.conquest.table import grid, lively, part_way, with_hooks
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
    "one spot": joined(LINE, dict.fromkeys("abcd", (0, 0))),
    "shared": joined(LINE, {"a": (0, 0), "b": (0, 0), "c": (5, 0), "d": (9, 3)}),
    "dense": joined(combinations(range(30), 2)),
    "squares": Map(grid(8, 9), "0-0 0-1"),
    "far-flung": joined(LINE, {"a": (0, 0), "b": (1, 0), "c": (2, 0), "d": (1e6, 1e6)}),
}


@pytest.mark.parametrize("name", MAPS)
def test_any_map_is_laid_out_without_overlaps(name):
    points = chart(MAPS[name]).points.values()
    assert min(abs(p - q) for p, q in combinations(points, 2)) >= CLEARANCE
    assert max(map(abs, points)) <= 2 * len(points)


def assert_truthful(map):
    """Each border is shown once, no road touches other land, and a sign is on one shore."""
    points, (roads, signs, unsigned) = chart(map).points, routes(map)
    borders = [{a, b} for a in points for b in map.touching[a] if a < b]
    assert sorted(sorted(each) for each in [*roads, *signs, *unsigned]) == sorted(
        sorted(each) for each in borders
    )
    assert all(b in map.neighbours[a] for a, b in [*roads, *signs, *unsigned])
    for ends, road in roads.items():
        course = [road.at(n / 40) for n in range(41)]
        near = [p for name, p in points.items() if name not in ends and abs(p - course[20]) < 5]
        assert all(abs(here - there) > LAND + 0.03 for here in course for there in near)
    for ends, places in signs.items():
        for name, place in zip(ends, places, strict=True):
            assert [n for n, point in points.items() if abs(point - place) < LAND + SIGN] == [name]


@pytest.mark.parametrize("name", [name for name in MAPS if name != "pair"])
def test_any_map_is_drawn_truthfully(name):
    assert_truthful(MAPS[name])


def test_a_border_round_the_world_is_a_pair_of_signs_at_its_edges():
    world = joined([(n, (n + 1) % 12) for n in range(12)], {str(n): (n, 0) for n in range(12)})
    west, east = routes(world).signs["0", "11"]
    assert west.real < 0 < chart(world).points["11"].real < east.real
    shown = labels(kingdoms.new_game(with_hooks(map=lambda _: world)).view(0).svg())
    assert shown.count("a") == 2
    assert "Territories with the same letter also border: (a) 0 – 11." in shown


def test_a_large_map_in_text_names_all_land_and_details_what_is_near():
    map = Map(grid(8, 9), "0-0 7-8")
    lines = str(kingdoms.new_game(with_hooks(map=lambda _: map)).view(0)).splitlines()
    assert {*map.territories} <= {word.rstrip("*") for line in lines for word in line.split()}
    assert "0-1     3 d3: 0-0 0-2 1-1" in "".join(lines)
    assert len(lines) < 20
    assert max(len(line) for line in lines) < 80


def test_a_ring_is_laid_out_as_a_ring():
    points = chart(MAPS["ring"]).points
    for name, here in points.items():
        nearest = sorted(points, key=lambda other: abs(points[other] - here))[1:3]
        assert {*nearest} == {*MAPS["ring"].neighbours[name]}


def test_hexagons_touch_only_if_they_are_neighbours():
    assert chart(kingdoms.ruleset("conquest").map()).is_tiled
    places = {"a": (0, 0), "b": (1, 0), "c": (0.5, 0.866)}
    assert not chart(joined(LINE[:2], places)).is_tiled
    assert len(routes(joined(LINE[:2], places)).roads) == 2


def test_a_road_goes_round_a_territory_in_its_way():
    row = joined([("a", "b"), ("b", "c"), ("a", "c")], {"a": (0, 0), "b": (1, 0), "c": (2, 0)})
    assert sorted(bool(control.imag) for _, control, _ in routes(row).roads.values()) == [
        False,
        False,
        True,
    ]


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
