"""The quests, with scores worked out by hand."""

import json
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kingdoms
from kingdoms import RulesetError
from kingdoms.games.kingdomino import Kingdom, Kingdomino, Pieces, Square, Terrain, Token
from kingdoms.games.kingdomino.variants.quests import QUESTS, Quest, Quests
from tests.cli.conftest import run  # noqa: F401
from tests.games.kingdomino.table import FULL, ended
from tests.games.support import error, finish
from tests.pictures import labels

CORNER = "C W W L L / W F W L L / F F F F F / M1 M1 M2 S S / W G G S W"


@kingdoms.variant("test-trolls")
class Trolls(Kingdomino):
    trolls = Pieces(Token("troll", crowns=-1), Token("well", crowns=1))


def bonuses(text, quest, rules="quests", **options):
    game = ended(text, "C", rules=rules, quest_names=quest, **options)
    return dict(game.rules.score(game.state, 0).bonuses)


@pytest.mark.rule("local-business", "four-corners", "lost-corner", "folie-des-grandeurs")
@pytest.mark.rule("bleak-king")
@pytest.mark.parametrize(
    ("quest", "text", "points"),
    [
        ("local-business-wheat", CORNER, 10),
        ("local-business-forest", CORNER, 5),
        ("local-business-lake", CORNER, 0),
        ("local-business-wheat", FULL, 40),
        ("four-corners-wheat", CORNER, 10),
        ("four-corners-lake", CORNER, 5),
        ("four-corners-wheat", "W W C W W / W W W W W", 0),
        ("four-corners-wheat", "W W C W W / W / W / W / W", 15),
        ("lost-corner", CORNER, 20),
        ("lost-corner", FULL, 0),
        ("lost-corner", "C W W W W / W W W W W", 0),
        ("folie-des-grandeurs", CORNER, 10),
        ("folie-des-grandeurs", "C W1 F1 L1 G1", 10),
        ("folie-des-grandeurs", "C / W1 F1 L1 G1 M3", 20),
        ("folie-des-grandeurs", "W1 C W1 W1", 0),
        ("folie-des-grandeurs", "W1 W1 W1 C / W1 W1 W1 / W1 W1 W1", 80),
        ("bleak-king", CORNER, 10),
        ("bleak-king", "C W W W W / L L L L L / S S S S S / G G G G G / F F F F F1", 20),
        ("harmony", FULL, 5),
        ("harmony", "C W W", 0),
        ("middle-kingdom", FULL, 10),
        ("middle-kingdom", "C W W W", 0),
    ],
)
def test_what_a_quest_pays(quest, text, points):
    assert bonuses(text, quest) == {quest: points}


def test_the_numbers_are_options():
    options = {"bleak_king_points": 3, "bleak_king_squares": 4, "lost_corner_points": 1}
    assert bonuses(CORNER, "Bleak King, lost_corner", **options) == {
        "bleak-king": 6,
        "lost-corner": 1,
    }


@pytest.mark.rule("covered-crowns")
def test_tokens_change_the_crowns_that_quests_see():
    both, rules = "bleak-king,folie-des-grandeurs", "quests+test-trolls"
    assert [*bonuses("C / W1+troll W W W W / L1 L1+troll L1", both, rules).values()] == [10, 0]
    assert [*bonuses("C / W+well W W W W / L1 L+well L1", both, rules).values()] == [0, 10]


@pytest.mark.rule("paid-once")
@pytest.mark.parametrize("rules", ["quests+harmony+centre-castle", "harmony+centre-castle+quests"])
def test_a_quest_that_is_a_variant_too_pays_once(rules):
    assert bonuses(FULL, "harmony,centre-castle", rules) == {"no-discard": 5, "centre-castle": 10}
    assert "middle-kingdom" not in kingdoms.ruleset("quests", size=6).quest_deck()


@pytest.mark.rule("quests")
def test_two_of_seventeen_are_drawn_and_the_deal_stays_the_same():
    games = [kingdoms.new_game("quests", seed=seed) for seed in range(80)]
    drawn = [game.view(None).get(QUESTS) for game in games]
    assert {len({*pair}) for pair in drawn} == {2}
    assert len({name for pair in drawn for name in pair}) == 17
    assert games[1].setup["deck"] == kingdoms.new_game("kingdomino", seed=1).setup["deck"]
    game = finish(games[1], Random(1))
    assert kingdoms.loads(kingdoms.dumps(game)) == game


@pytest.mark.parametrize(
    ("quests", "words"),
    [
        (["bleak"], "has no quest 'bleak'. Choose from local-business-wheat,"),
        (["harmony", "no-discard"], "The quest harmony is named twice."),
        ("harmony", "must be a list of quests' names."),
    ],
)
def test_wrong_quests_are_refused(quests, words):
    assert words in error(RulesetError, kingdoms.new_game, "quests", setup={"quests": quests})


def test_a_variant_adds_a_quest_of_its_own():
    @kingdoms.variant("test-hoarder")
    class Hoarder(Quests):
        def quest_deck(self):
            crowns = Quest(
                2, "Each crown", "crown", lambda state, seat: state.kingdoms[seat].crowns
            )
            return super().quest_deck() | {"hoard": crowns}

    assert bonuses(CORNER, "hoard", Hoarder) == {"hoard": 8}


def test_the_cards_are_shown():
    view = kingdoms.new_game("quests", setup={"quests": ["lost-corner", "bleak-king"]}).view(0)
    assert {"Quests", "Lost corner", "20"} <= {*labels(view.svg())}
    assert "Castle in a corner" in str(view)


def test_a_real_table_is_scored_only_once_its_quests_are_named(run):  # noqa: F811
    Path("ann.txt").write_text(CORNER.replace("/", "\n"))
    assert run("score ann.txt --rules quests").refused("The score depends on the quests in play")
    Path("ben.csv").write_text("Quests,Lost corner,Four corners: wheat\nC,W1,W")
    sheet = json.loads(run("score ann.txt ben.csv --rules quests --json").out)
    assert [entry["total"] for entry in sheet["kingdoms"]] == [12 + 20 + 10, 2]


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.sets(st.tuples(st.integers(0, 2), st.integers(0, 4)).filter(any), max_size=11))
def test_the_lines_counted_are_the_best_choice(crowned):
    steps = (0, 1), (1, 0), (1, 1), (1, -1)
    lines = [{(r + n * d, c + n * e) for n in range(3)} for r, c in crowned for d, e in steps]
    lines = [line for line in lines if line <= crowned]
    best = max(
        count
        for count in range(len(lines) + 1)
        if any(
            all(len(a & b) < 2 for a, b in combinations(choice, 2))
            for choice in combinations(lines, count)
        )
    )
    text = str(Kingdom(dict.fromkeys(crowned, Square(Terrain.MINE, 1))))
    assert bonuses(text, "folie-des-grandeurs") == {"folie-des-grandeurs": 10 * best}


@pytest.mark.parametrize(
    ("rules", "written", "name"),
    [
        ("quests", "The lost corner", "lost-corner"),
        ("quests", "THE BLEAK KING", "bleak-king"),
        ("quests", "La folie des grandeurs", "folie-des-grandeurs"),
        ("quests", "The Middle Kingdom", "middle-kingdom"),
        ("quests", "center castle", "middle-kingdom"),
        ("quests", "four corners grassland", "four-corners-grass"),
        ("quests", "The 4 corners: gold mines", "four-corners-mine"),
        ("quests", "Ocean local business", "local-business-lake"),
        ("origins+quests", "four corners (G)", "four-corners-grassland"),
    ],
)
def test_a_quest_is_the_same_however_it_is_spelt(rules, written, name):
    game = kingdoms.new_game(rules, quest_names=f"{written}, harmony", seed=1)
    plain = kingdoms.new_game(rules, quest_names=f"{name},harmony", seed=1)
    assert game.state.get(QUESTS) == (name, "harmony")
    assert (game, hash(game.rules)) == (plain, hash(plain.rules))
    record = json.loads(kingdoms.dumps(plain))
    record["options"]["quest_names"] = f"{written}, harmony"
    record["setup"]["quests"][0] = written
    assert kingdoms.loads(json.dumps(record)) == plain


def test_a_quest_in_two_spellings_is_named_twice():
    names = "four corners grass, four corners meadow"
    assert "named twice" in error(RulesetError, kingdoms.ruleset, "quests", quest_names=names)
