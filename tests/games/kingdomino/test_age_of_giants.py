import csv
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kingdoms
from kingdoms.bots import bot
from kingdoms.core.stacking.building import playable
from kingdoms.games.kingdomino import Dealt, Kingdomino, Pieces, Placed, Terrain
from kingdoms.games.kingdomino.variants.age_of_giants import DOMINOES, GIANT, GiantLeft
from tests.games.kingdomino.table import WALLED_IN, ended, part_way
from tests.games.support import error, finish, legal, play, reference, refusal, told
from tests.pictures import elements, marked

NEXT = [40, 41, 42, 43, 44]
BESIDE = ["", "+second-edition", "+opening-draft", "+mighty-duel", "+no-discard", "+the-court"]
RULESETS = [rules for other in BESIDE for rules in playable("age-of-giants" + other, {})]


def holding(domino, *grids, then=NEXT):
    """Three players, of whom seat 0 is to place this domino."""
    others = {"A": [1, 2, 3, 4], 49: [50, 51, 52, 53]}[domino]
    return part_way(*grids, deck=[domino, *others, *then], rules="age-of-giants", quest_count=0)


def giants(game):
    return [
        sum(tokens.count(GIANT) for tokens in kingdom.tokens.values())
        for kingdom in game.state.kingdoms
    ]


@pytest.mark.rule("age-of-giants")
def test_the_dominoes_are_those_of_the_reference_table():
    with reference("age-of-giants-dominoes.csv").open(encoding="utf-8") as table:
        rows = [[*row.values()] for row in csv.DictReader(table)]
    assert [[d.label, *map(str, [*d.a, *d.b]), *d.marks] for d in DOMINOES] == rows


@pytest.mark.rule("age-of-giants", "column-of-five")
@pytest.mark.parametrize(
    ("rules", "players", "kept"),
    [
        ("age-of-giants", 2, "A F 48 54"),
        ("age-of-giants", 3, "A 1 54"),
        ("age-of-giants", 4, "A F 48 54"),
        ("age-of-giants", 5, "A F 1 48 54"),
        ("age-of-giants+second-edition", 3, "A F 48 54"),
        ("second-edition+age-of-giants", 3, "A F 48 54"),
    ],
)
def test_a_column_is_five_with_letters_on_top_less_those_removed(rules, players, kept):
    deck = [54, 1, "F", 48, "A", *range(2, 48), *range(49, 54), *"BCDE"]
    game = kingdoms.new_game(f"{rules}+opening-draft", players=players, setup={"deck": deck})
    assert legal(game) == [f"claim {label}" for label in kept.split()]
    assert game.play("claim a") == game.play("claim A")
    assert not {d.label for d in game.view(0).unseen} & {"A", "F", "1", "48", "54"}


@pytest.mark.rule("column-of-five")
def test_the_rounds_are_those_of_the_game_without_giants():
    for rules in RULESETS:
        assert rules.rounds() == (6 if (rules.players, rules.size) == (2, 5) else 12)
    for spec in "age-of-giants+mighty-duel", "mighty-duel+age-of-giants":
        assert [rules.players for rules in playable(spec, {})] == [2]


@pytest.mark.rule("cover-a-crown")
def test_a_giant_must_cover_a_crown_before_the_claim():
    game = holding("A", "C M2 M1+giant W1 W", "C", "C").play("place 1,0 1,1")
    assert str(game.view(1).prompt) == "choose a crown for the giant to cover"
    assert legal(game) == ["cover 0,1", "cover 0,3"]
    assert [refusal(game, f"cover {at}")[0] for at in ("0,2", "0,4", "2,2")] == [
        "cover-a-crown"
    ] * 3
    assert refusal(game, "claim 40")[0] == "answer-first"
    assert game.view(0).scores[0].total == 2 * 2 + 2 * 1
    game = game.play("cover 0,1")
    assert told(game) == ["Seat 0 puts a giant on a crown at 0,1."]
    assert game.view(0).scores[0].total == 2 * 1 + 2 * 1
    assert legal(game) == ["claim 40", "claim 42", "claim 44"]


@pytest.mark.rule("cover-a-crown", "send-a-giant")
def test_nothing_is_asked_without_a_crown_or_a_giant_or_after_a_discard():
    for game in (
        holding("A", "C W1+giant W", "C", "C").play("place 1,0 1,1"),
        holding(49, "C W1 W", "C", "C").play("place 1,0 1,1"),
        holding("A", WALLED_IN.replace("M", "M1"), "C", "C").play("discard"),
        holding(49, WALLED_IN.replace("M", "S1+giant"), "C", "C").play("discard"),
    ):
        assert game.view(0).prompt.name == "claim"


@pytest.mark.rule("send-a-giant", "to-an-opponent")
def test_footprints_send_a_giant_and_the_opponent_chooses_the_crown():
    game = holding(49, "C M2+giant M1", "C W W", "C L1 G2").play("place 1,0 1,1")
    assert legal(game) == ["send 0,1 1", "send 0,1 2", "decline"]
    assert refusal(game, "send 0,2 1")[0] == "send-a-giant"
    assert refusal(game, "send 0,1 0")[0] == "to-an-opponent"
    assert giants(game.play("decline")) == [1, 0, 0]

    sent = game.play("send 0,1 2")
    assert (sent.to_move, legal(sent)) == (2, ["cover 0,1", "cover 0,2"])
    sent = sent.play("cover 0,2")
    assert [score.total for score in sent.view(0).scores] == [2 * 3 + 2 + 1, 0, 1 + 1]
    assert (sent.to_move, sent.view(0).prompt.name, giants(sent)) == (0, "claim", [0, 0, 1])

    gone = game.play("send 0,1 1")
    assert told(gone)[1] == "Seat 1 has no crown to cover, so the giant leaves the game."
    assert (gone.to_move, giants(gone)) == (0, [0, 0, 0])


@pytest.mark.rule("cover-a-crown")
def test_the_game_waits_for_the_giant_of_its_last_domino():
    setup = {"kingdoms": ["C M3 M"] * 3, "deck": [*"ABCDE"], "kings": [0, 1, 2]}
    game = kingdoms.new_game("age-of-giants", players=3, setup=setup, quest_count=0)
    game = play(game, *["place 1,0 2,0", "cover 0,1"] * 2, "place 1,0 2,0")
    assert not game.is_over
    assert game.play("cover 0,1").outcome.scores == (4, 4, 4)


@pytest.mark.rule("covered-crowns")
def test_a_worked_score_with_quests():
    grid = "F1+giant F F F F / W1 W1 W1+giant L L / G G C L1 L / M2+giant M2 M1 S S / G G G S2 S"
    game = ended(grid, "C", rules="age-of-giants", quest_names="bleak king, folie des grandeurs")
    # Wheat is 3×2, lake 4×1, mine 3×4 and swamp 4×2. Giants make the forest bleak and break the
    # line of wheat, but the mines keep a crown each.
    assert game.view(0).scores[0].bonuses == (("bleak-king", 10), ("folie-des-grandeurs", 10))
    assert game.outcome.scores[0] == 6 + 4 + 12 + 8 + 20


def test_a_set_without_the_printed_terrains_is_refused():
    pieces = Pieces(Terrain.new("tundra", colour="white"))

    @kingdoms.variant("test-giants-tundra")
    class Tundra(Kingdomino, replaces="dominoes"):
        own = pieces

        def dominoes(self):
            return [pieces.domino(100 + n, "T T1") for n in range(60)]

    for other in "age-of-giants", "the-court":
        for stack in [Tundra, other], [other, Tundra]:
            assert "Kingdomino's own" in error(kingdoms.RulesetError, kingdoms.ruleset, *stack)


@pytest.mark.parametrize("name", ["greedy", "strong"])
def test_bots_cover_the_cheapest_crown_and_get_rid_of_giants(name):
    grid = "W W1 W W W / W W C L1 L / . G1 F F F"
    game = holding("A", grid, "C", "C", then=[]).play("place 2,0 2,1")
    assert str(bot(name)(game.view(0), Random(0))) == "cover 1,-1"
    game = holding(49, grid.replace("1", "1+giant"), "C M1 M", "C M1 M", then=[])
    game = game.play("place 2,1 2,0")
    assert str(bot(name)(game.view(0), Random(0))).startswith("send -1,-1")


def test_the_picture_has_the_giant_in_place_of_his_crown_and_takes_the_answers():
    game = holding(49, "C M2+giant M1", "C W1 W", "C L1 G2", then=[1, 2, 3, 4, 5])
    game = game.play("place 1,0 1,1")
    svg = game.view(0).svg()
    titles = [title.text for title in elements(svg, "title")]
    assert (titles.count("giant"), titles.count("mine, 1 crown")) == (1, 3)
    picks = [
        (panel.get("data-seat"), node.get("data-pick"))
        for panel in elements(svg)
        for node in panel.iter()
        if "data-part" in panel.attrib and node.get("data-pick")
    ]
    assert picks == [("0", "0,1"), ("1", "1"), ("2", "2")]
    assert marked(game.play("send 0,1 2").view(2).svg()) == {"0,1", "0,2"}
    assert "data-held" not in svg


@settings(derandomize=True, deadline=None, database=None, max_examples=12)
@given(st.sampled_from(RULESETS), st.integers(0, 2**32))
def test_every_giant_and_domino_is_accounted_for(rules, seed):
    game = finish(kingdoms.new_game(rules, seed=seed), Random(seed))
    events = game.events(None)
    dealt = [event.dominoes for event in events if isinstance(event, Dealt)]
    assert [*map(len, dealt)] == [5] * rules.rounds()
    verbs = [str(action).split()[0] for _, action in game.history]
    left = sum(isinstance(event, GiantLeft) for event in events)
    brought = sum("giant" in e.domino.marks for e in events if isinstance(e, Placed))
    assert sum(giants(game)) == verbs.count("cover") - verbs.count("send") <= brought - left
    for kingdom, discards in zip(game.state.kingdoms, game.state.discards, strict=True):
        assert len(kingdom.squares) + 2 * discards == rules.size**2 - 1
    assert kingdoms.loads(kingdoms.dumps(game)) == game
