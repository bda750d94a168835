import shutil
from random import Random

import pytest

import kingdoms
from kingdoms.bots import bot
from kingdoms.games.kingdomino import Kingdom
from kingdoms.games.kingdomino.bots.land import Land
from kingdoms.games.kingdomino.bots.prospects import Prospects
from kingdoms.games.kingdomino.bots.shapes import room
from kingdoms.games.kingdomino.pieces import DOMINOES
from tests.games.kingdomino.bots.house_rules import choices, part_way, play
from trainers import kingdomino

PAPER = kingdoms.ruleset("opening-draft+centre-castle+no-discard", players=4)


def test_a_seed_repeats_a_game():
    rules = kingdoms.ruleset("kingdomino", size=4)
    assert play(rules, [bot("strong")] * 2) == play(rules, [bot("strong")] * 2)


@pytest.mark.parametrize("effort", [{"seconds": 1e-9}, {"seconds": 3600}, {"iterations": 10**6}])
def test_any_effort_gives_a_legal_action(effort):
    view = part_way(["C M3 M"], [1, 2, 3, 7, 13, 45, 20, 21, 22]).view(0)
    assert bot("strong", **effort)(view, Random(0)) in view.legal_actions


def test_it_denies_a_rival_when_that_is_worth_more_than_its_own_gain():
    deck = [1, 2, 3, 4, 5, 48]
    own, rival = "F3 F C", "C M M\n. M M\n. M M"
    game = part_way([own], deck).play("place 1,0 2,0")
    assert choices("strong", game, tries=1) <= {"claim 4", "claim 5"}
    game = part_way([own, rival], deck).play("place 1,0 2,0")
    assert choices("strong", game, tries=1) == {"claim 48"}


@pytest.mark.parametrize(("spec", "reach"), [("kingdomino", 3), ("centre-castle", 2)])
def test_it_leaves_the_centre_only_when_that_pays(spec, reach):
    game = part_way([". F F\nC F M3\n. F F"], [40, 41, 42], spec)
    (notation,) = choices("strong", game, tries=1)
    assert min(game.play(notation).state.kingdoms[0].bounds[3], 3) == reach


@pytest.mark.slow
def test_it_beats_three_greedy_players():
    bots = [bot("strong", iterations=1), *[bot("greedy")] * 3]
    scores = [play(PAPER, bots, seed).outcome.scores for seed in range(30)]
    assert sum(own > max(others) for own, *others in scores) >= 20


@pytest.mark.parametrize("size", [3, 5, 7])
def test_a_land_grows_as_its_kingdom_does(size):
    rng = Random(size)
    kingdom = Kingdom(size=size)
    land = Land.of(kingdom, 30)
    for domino in rng.sample(DOMINOES, 30):
        grown = [kingdom.place(domino, place) for place in kingdom.placements(domino)] or [kingdom]
        lands = land.with_domino(domino)
        assert sorted(map(outline, lands)) == sorted(outline(Land.of(each)) for each in grown)
        assert land.best_score(domino) == max(each.score for each in grown)
        if places := kingdom.placements(domino):
            assert [*land.scores(domino, places)] == [each.score for each in grown]
        kingdom = rng.choice(grown)
        land = next(each for each in lands if outline(each) == outline(Land.of(kingdom)))
        assert land.score == kingdom.score


def outline(land):
    patches = [(t, edge & land.free, s, c) for t, edge, s, c in land.patches if edge & land.free]
    return land.free, land.score, sorted(patches)


@pytest.mark.parametrize(
    ("rows", "pockets", "capacity"),
    [
        ([0b1], 0, 0),
        ([0b111], 1, 1),
        ([0b111, 0b010], 1, 1),
        ([0b11011, 0b11000], 2, 3),
        ([0b111, 0b111, 0b111], 1, 4),
    ],
)
def test_how_many_dominoes_a_space_holds(rows, pockets, capacity):
    space = room(sum(row << 10 * n for n, row in enumerate(rows)), 10)
    assert (len(space.pockets), space.capacity) == (pockets, capacity)


@pytest.mark.parametrize("size", [5, 7])
def test_a_land_promises_more_with_crowns_to_build_on_and_an_early_pick(size):
    prospects = Prospects(DOMINOES[2:-2], size, players=2, kings=2)
    empty = Land.of(Kingdom(size=size), size**2 // 2)
    plain, crowned = (max(empty.with_domino(DOMINOES[n]), key=prospects.worth) for n in (0, 47))
    assert prospects.worth(crowned) > prospects.worth(plain) > size**2 / 2
    assert prospects.lateness(crowned) < 0


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("c++"), reason="fitting needs a C++ compiler")
@pytest.mark.parametrize("subject", [kingdomino.SMALL, kingdomino.LARGE], ids=["small", "large"])
def test_the_fitting_program_sees_what_the_bot_sees(subject, monkeypatch):
    monkeypatch.setattr(kingdomino, "CHECKED", 1)
    weights, rng = subject.file.read_text(encoding="utf-8"), Random(0)
    scores = [course.result for _ in range(10) for course in subject.play(rng, weights)]
    assert sum(scores) / len(scores) > 1.5 * subject.play.size**2
