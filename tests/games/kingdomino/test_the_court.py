import csv
import re
from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kingdoms
from kingdoms.bots import bot
from kingdoms.core.stacking.building import playable
from kingdoms.games.kingdomino.variants._court_tiles import TILES
from kingdoms.games.kingdomino.variants.the_court import _PILE, FOR_SALE
from tests.games.kingdomino.table import ended
from tests.games.support import error, finish, legal, pick, play, reference, refusal, told
from tests.pictures import labels, marked

BOX = [name for name, tile in TILES.items() for _ in range(tile.copies)]
RESOURCES = {"W": "wheat", "F": "wood", "L": "fish", "G": "sheep"}
WARRIORS = ["captain", "light-archer", "heavy-archer", "axe-warrior", "sword-warrior"]
TWO_KINDS = "C W+wheat W+wheat L+fish / S M1 . ."
BESIDE = ["", "+second-edition+opening-draft", "+mighty-duel", "+age-of-giants"]
RULESETS = [rules for other in BESIDE for rules in playable("the-court" + other, {})]


def shopping(
    grid, first=("farmer", "lake-building", "queen"), deck=(12, 40, 48, 1, 3, 7), **options
):
    """Three players, of whom seat 0 is to place two swamps, with these tiles on top."""
    rest = Counter(BOX) - Counter(first)
    setup = {
        "kingdoms": [grid.replace("/", "\n"), "C", "C"],
        "deck": deck,
        "kings": [0, 1, 2],
        "tiles": [*first, *rest.elements()],
    }
    return kingdoms.new_game("the-court", players=3, setup=setup, seed=1, **options)


def asked(grid, **options):
    return play(shopping(grid, **options), "place -1,0 -2,0", "claim 1")


def row(game, number):
    squares = game.state.kingdoms[0].squares
    return [str(square) for (at, _), square in squares.items() if at == number]


@pytest.mark.rule("characters")
def test_the_tiles_are_those_of_the_reference_table():
    with reference("the-court-tiles.csv").open(encoding="utf-8") as table:
        rows = [*csv.DictReader(table)]
    assert len(BOX) == sum(int(each["copies"]) for each in rows) == 25
    for each in rows:
        name = each["name"].replace(" ", "-") + "-2" * (each["crowns"] == "2")
        tile, wanted = TILES[name], [int(each[n]) for n in ("copies", "base_points", "crowns")]
        assert [tile.copies, tile.points, tile.token.crowns] == wanted
        assert tile.terrain == (name.split("-")[0] if each["kind"] == "building" else None)
        assert (name in WARRIORS) == (each["warrior"] == "yes")
        assert " ".join(each["points_from_the_8_neighbours"].split()[:3]) in tile.token.text


@pytest.mark.rule("the-court")
def test_crownless_squares_of_four_terrains_are_dealt_with_a_resource():
    game = shopping("C", deck=(14, 18, 22, 12, 37, 40))
    dominoes = [f"{d.a} {d.b}" for column in game.view(0).columns for d, _ in column]
    assert dominoes == [
        "W+wheat L+fish",
        "F+wood G+sheep",
        "W1 S",
        "S S",
        "L+fish G1",
        "M1 W+wheat",
    ]
    assert row(game.play("place 0,1 0,2"), 0) == ["W+wheat", "L+fish"]


@pytest.mark.rule("tile-price", "tile-site", "building-terrain", "tile-for-sale", "room-for-tile")
def test_what_may_be_bought_and_where():
    game = asked(TWO_KINDS)
    assert legal(game) == ["buy farmer", "buy queen", "buy lake-building", "decline"]
    assert refusal(game, "buy king")[0] == "tile-for-sale"
    farmer, building = game.play("buy farmer"), game.play("buy lake-building")
    assert legal(farmer) == [f"put {at}" for at in ["-2,0", "-1,0", "0,1", "0,2", "0,3", "1,0"]]
    assert refusal(farmer, "put 1,1")[0] == refusal(farmer, "put 2,2")[0] == "tile-site"
    assert legal(building) == ["put 0,3"]
    assert refusal(building, "put 0,1")[0] == "building-terrain"
    assert refusal(asked("C W+wheat G+sheep"), "buy lake-building")[0] == "room-for-tile"
    assert refusal(game, "fetch king") == (
        "tile-price",
        "That takes 4 different resources, and you have 2.",
    )
    assert asked("C W+wheat W+wheat").to_move == 1
    assert asked("C W+wheat W+wheat", tile_price=1).to_move == 0
    assert asked("C W+wheat G+sheep", first=["lake-building"] * 3).to_move == 1


@pytest.mark.rule("pay-a-resource", "different-resources", "tile-site")
def test_the_buyer_chooses_the_squares_that_pay():
    game = play(asked(TWO_KINDS), "buy farmer", "put 1,0")
    assert legal(game) == ["pay 0,1", "pay 0,2", "pay 0,3"]
    assert refusal(game, "pay 1,0")[0] == "pay-a-resource"
    game = game.play("pay 0,2")
    assert told(game) == ["Seat 0 pays with the wheat at 0,2."]
    assert refusal(game, "pay 0,1") == ("different-resources", "You have paid with wheat already.")
    game = game.play("pay 0,3")
    assert (game.to_move, row(game, 0)) == (1, ["W+wheat", "W", "L"])
    assert game.view(0).scores[0].bonuses == (("farmer", 3 + 3),)

    game = play(asked(TWO_KINDS), "buy lake-building", "put 0,3")
    assert legal(game) == ["pay 0,1", "pay 0,2"]
    assert row(game.play("pay 0,1"), 0) == ["W", "W+wheat", "L+lake-building"]
    assert game.view(0).scores[0].total == 1 + 1


@pytest.mark.rule("tile-in-pile")
def test_four_resources_fetch_any_tile_and_the_pile_is_shuffled():
    game = asked("C W+wheat F+wood L+fish G+sheep")
    assert refusal(game, "fetch farmer")[0] == "tile-in-pile"
    fetched = {text.split()[1] for text in legal(game) if text.startswith("fetch")}
    assert fetched == {*BOX} - {"farmer", "queen"}
    assert marked(game.view(0).svg()) == {*BOX}
    after = play(
        game, "fetch swamp-building-2", "put -1,0", "pay 0,1", "pay 0,2", "pay 0,3", "pay 0,4"
    )
    assert (after.to_move, row(after, 0), after.view(0).scores[0].total) == (1, [*"WFLG"], 4)
    rest = [name for name in game.state.get(_PILE) if name != "swamp-building-2"]
    assert rest != [*after.state.get(_PILE)]
    assert sorted(rest) == sorted(after.state.get(_PILE))


@pytest.mark.rule("tile-for-sale", "tile-price")
def test_the_last_buyer_acts_before_the_next_column_and_the_gap_is_filled_with_it():
    setup = {
        "kingdoms": ["C W+wheat L+fish", "C", "C"],
        "deck": [10, 11, 12, 1, 2, 3, 4, 5, 6],
        "kings": [1, 2, 0],
        "tiles": BOX,
    }
    game = kingdoms.new_game("the-court", players=3, setup=setup, seed=1)
    game = play(game, "place 0,1 0,2", "claim 1", "place 0,1 0,2", "claim 2")
    game = play(game, "place 1,0 2,0", "claim 3", "buy farmer", "put 0,1")
    assert (game.view(0).deck_size, game.state.get(FOR_SALE)) == (3, ("lumberjack", "fisherman"))
    game = game.play("pay 0,2")
    assert (game.view(0).deck_size, told(game)[-1]) == (0, "Now for sale: shepherdess.")


@pytest.mark.rule("tile-price")
def test_the_last_turn_ends_with_a_purchase_after_any_giant():
    setup = {"kingdoms": ["C", "C", "C M1 S"], "deck": [*"ABDEF"], "kings": [0, 1, 2]}
    game = kingdoms.new_game("age-of-giants+the-court", players=3, setup=setup, seed=1)
    game = play(game, "place 1,0 2,0", "decline", "place 1,0 2,0", "place 1,0 2,0")
    assert legal(game) == ["cover 0,1"]
    game = game.play("cover 0,1")
    assert game.view(2).prompt.name == "the-court.buy"
    assert refusal(game.play(game.legal_actions[0]), "put 0,1")[0] == "tile-site"
    assert game.play("decline").is_over


@pytest.mark.rule("characters", "building-terrain")
def test_a_worked_score():
    grid = """W+wheat W+farmer W+wheat F+wood F+lumberjack
              W+wheat L+merchant G+sheep F+queen F+captain
              L+fish L+fisherman C F+light-archer F+axe-warrior
              M2 S+king G+grass-building-2 G+shepherdess G+sheep
              M1 S1 G+sheep G S+swamp-building"""
    score = ended(grid, "C", rules="the-court").view(0).scores[0]
    assert dict(score.bonuses) == {
        "farmer": 3 + 3 * 3,
        "lumberjack": 3 + 3 * 1,
        "merchant": 2 + 2 * 5,
        "queen": 2 + 2 * 4,
        "captain": 1 + 3 * 2,
        "fisherman": 3 + 3 * 1,
        "light-archer": 4,
        "axe-warrior": 3,
        "king": 2 + 1 + 1 + 2,
        "shepherdess": 3 + 3 * 2,
    }
    # Grass is 5×2, the swamps are 2×1 and 1×1, and the mine is 2×3.
    assert score.total == 75 + 10 + 2 + 1 + 6


@pytest.mark.parametrize(
    ("grid", "reason"),
    [
        ("C W+fish", "fish goes only on lake"),
        ("C W+lake-building", "lake-building goes only on lake"),
        ("C W1+king", "king goes only where no crown is printed"),
        ("C W+king+wheat", "one tile or one resource"),
        ("C W+king L+king", "2 of king: the box has 1"),
    ],
)
def test_a_table_that_no_game_could_reach_is_refused(grid, reason):
    assert reason in error(kingdoms.RulesetError, ended, grid, "C", rules="the-court")


def test_the_order_of_the_pile_is_secret():
    game = kingdoms.new_game("the-court", seed=1)
    samples = [game.view(0).sample(Random(seed)) for seed in range(5)]
    assert len({sample.state.get(_PILE) for sample in [game, *samples]}) == 6
    assert {sample.view(0) for sample in samples} == {game.view(0)}
    shown = str(game.view(0)) + " ".join(labels(game.view(0).svg())) + str(game.view(0).extras)
    assert {name for name in BOX if re.search(rf"\b{name}(?!-)\b", shown)} == {
        *game.state.get(FOR_SALE)
    }


@pytest.mark.parametrize("name", ["greedy", "strong"])
def test_bots_buy_the_best_tile_and_pay_from_afar(name):
    grid = "C W+wheat S W+wheat / L+fish . W+wheat . / . . . W+wheat"
    game = shopping(grid, ("farmer", "king", "queen"), deck=(12, 40, 48)).play("place -1,0 -2,0")
    while game.to_move == 0:
        game = game.play(bot(name)(game.view(0), Random(0)))
    assert game.view(0).scores[0].bonuses == (("farmer", 3 + 3 * 3),)


@pytest.mark.parametrize("name", ["greedy", "strong"])
@pytest.mark.parametrize(
    ("grid", "tile"),
    [
        ("C W+wheat S W+wheat / L+fish . W+wheat . / . . . W+wheat", "farmer"),
        ("C L+fish S L+fish / W+wheat . L+fish . / . . . L+fish", "fisherman"),
        ("C W+wheat G1 G1 / L+fish . S G1 / . G1 G1 G1", "king"),
    ],
)
def test_bots_buy_the_tile_that_suits_their_kingdom(name, grid, tile):
    game = shopping(grid, ("farmer", "king", "fisherman"), deck=(12, 40, 48))
    game = game.play("place -1,0 -2,0")
    assert {"buy farmer", "buy king", "buy fisherman"} <= {*legal(game)}
    assert str(bot(name)(game.view(0), Random(0))) == f"buy {tile}"


def naive_points(kingdom):
    """The characters' points, from the grid's text alone."""
    cells = {at: str(square).split("+") for at, square in kingdom.squares.items()}
    fixed = {"light-archer": 4, "heavy-archer": 4, "axe-warrior": 3, "sword-warrior": 3}
    trades = dict(zip(BOX, RESOURCES.values(), strict=False))
    total = 0
    for (down, across), (_, *names) in cells.items():
        near = [(down + a, across + b) for a, b in product((-1, 0, 1), repeat=2) if a or b]
        around = [name for at in near for name in cells.get(at, [])]
        crowns = sum(kingdom.squares[at].crowns for at in near if at in cells)
        worth = fixed | {name: 3 + 3 * around.count(kind) for name, kind in trades.items()}
        worth["merchant"] = 2 + 2 * sum(map(around.count, RESOURCES.values()))
        worth["queen"] = 2 + 2 * sum(map(around.count, BOX[:12]))
        worth["captain"] = 1 + 3 * sum(map(around.count, WARRIORS))
        total += sum((worth | {"king": crowns}).get(name, 0) for name in names)
    return total


@settings(derandomize=True, deadline=None, database=None, max_examples=6)
@given(st.sampled_from(RULESETS), st.integers(0, 2**32))
def test_every_resource_is_kept_or_spent_and_scores_match_a_naive_count(rules, seed):
    game, rng = kingdoms.new_game(rules, seed=seed), Random(seed)
    while not game.is_over:
        assert all(rules.invariants(game.state).values())
        game = game.play(pick(game.legal_actions, rng))
    assert game == finish(kingdoms.new_game(rules, seed=seed), Random(seed))
    for seat, kingdom in enumerate(game.state.kingdoms):
        verbs = [str(action).split()[0] for mover, action in game.history if mover == seat]
        bare = [s for s in kingdom.squares.values() if str(s.printed) in RESOURCES]
        kept = sum(RESOURCES[str(s.printed)] in map(str, s.tokens) for s in bare)
        assert len(bare) - kept == 2 * verbs.count("buy") + 4 * verbs.count("fetch")
        bonuses = game.view(seat).scores[seat].bonuses
        assert sum(points for name, points in bonuses if name in TILES) == naive_points(kingdom)
