"""Each worked variant has its effect, keeps the laws, and uses public names alone."""

import ast
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

import kingdoms
from kingdoms.games.kingdomino import Bonus
from tests.effort import CHECKS
from tests.games.support import finish, legal, play, refusal, told
from tests.shipped import GAMES

EXAMPLES = [
    "great-lake",
    "dry-castle",
    "six-by-six",
    "five-players",
    "coins",
    "swap",
    "no-trump-opening",
    "gentle-start",
    "neighbours",
    "full-deck",
    "first-out",
    "open-hands",
    "tribute",
    "market",
    "wish",
    "bidding",
    "auction",
    "hideout",
    "legacies",
    "hearts",
    "go-fish",
    "pig",
]
MODULES = [import_module(f"docs.examples.{name.replace('-', '_')}") for name in EXAMPLES]

FIRST_HOOKS = ["deal", "opening", "next_round", "show", "begin_round", "begin_turn"]


def dominoes(rules, grid, deck=()):
    setup = {"kingdoms": [grid, "C"], "deck": list(deck), "kings": [0, 0, 1, 1]}
    return kingdoms.new_game(rules, setup=setup)


def cards(rules, *hands):
    setup = {"hands": list(hands), "stock": [], "trump": "Y", "attacker": 0}
    return kingdoms.new_game(rules, players=len(hands), setup=setup)


@pytest.mark.slow
@pytest.mark.parametrize("name", EXAMPLES)
@CHECKS
def test_it_keeps_the_laws(name, check):
    check(name)


@pytest.mark.slow
@pytest.mark.parametrize(
    "stack",
    [
        "coins+swap+tribute+market+wish+opening-draft+bidding",
        "coins+swap+dry-castle+great-lake+five-players+second-edition+opening-draft+no-discard",
        "first-out+neighbours+ruthless+pile-on+full-deck+gentle-start+no-trump-opening+open-hands",
    ],
)
@CHECKS
def test_they_stack(stack, check):
    check(stack)


@pytest.mark.parametrize("module", MODULES, ids=EXAMPLES)
def test_it_uses_public_names_alone(module):
    for node in ast.walk(ast.parse(Path(module.__file__).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Attribute):
            assert not node.attr.startswith("_") or ast.unparse(node.value) == "self"
        if isinstance(node, ast.ImportFrom) and node.module.startswith("kingdoms"):
            public = getattr(import_module(node.module), "__all__", ())
            assert ".variants." in node.module or {name.name for name in node.names} <= {*public}


def test_coins():
    game = dominoes("coins", "C", range(1, 9))
    game = play(game, "place 0,1 0,2", "claim 8")
    assert told(game) == ["Seat 0 claims 8 (L L).", "Coins: seat 0 pays 1, and has 2."]
    game = play(game, "place 1,0 2,0", "claim 7")
    assert game.resign(0).outcome.scores == (4, 6)


@pytest.mark.parametrize("game", GAMES)
def test_what_lay_out_puts_is_there_for_every_other_hook(game):
    key, (base,), seen = kingdoms.Key("test.laid", False), kingdoms.ruleset(game).makeup.parts, []

    def watching(name):
        def hook(self, state, *rest):
            seen.append(state.get(key))
            return getattr(base, name)(self, state, *rest)

        return hook

    hooks = {name: watching(name) for name in FIRST_HOOKS if hasattr(base, name)}
    hooks["lay_out"] = lambda self, setup: base.lay_out(self, setup).put(key, True)
    laid = kingdoms.variant(f"test-laid-{game}")(type("Laid", (base,), hooks))
    kingdoms.new_game(laid, seed=1)
    assert set(seen) == {True}


def test_great_lake():
    assert dominoes("great-lake", "C L L L L\n. L").view(0).scores[0].bonuses == (
        Bonus("great-lake", 7),
    )
    assert dominoes("great-lake", "C L L L L\nL W").outcome.scores == (0, 0)


def test_dry_castle():
    game = dominoes("dry-castle", "C", [14, 15, 16, 17])
    assert refusal(game, "place 0,2 0,1") == ("dry-castle", "A lake may not touch the castle.")
    assert "place 0,1 0,2" in legal(game)
    assert legal(dominoes("dry-castle", "C", [7, 15, 16, 17])) == ["discard"]


def test_six_by_six():
    assert "place 0,4 0,5" in legal(dominoes("six-by-six", "C W W W", [1, 2, 3, 4]))
    assert "place 0,5 0,6" not in legal(dominoes("six-by-six", "C W W W W", [1, 2, 3, 4]))


def test_five_players():
    game = finish(kingdoms.new_game("five-players", players=5, seed=1), Random(0))
    dealt = [d.number for e in game.events(None) for d in getattr(e, "dominoes", ())]
    assert sorted(dealt) == [*range(1, 61)]
    assert len(game.outcome.ranks) == 5


def test_swap():
    game = dominoes("swap", "C", [1, 2, 3, 4]).play("swap")
    assert game.state.discards[0] == dominoes("swap", "C", [1, 2, 3, 4]).state.discards[0] + 1
    assert refusal(game, "swap")[0] == "swap-once"
    assert "swap" not in legal(game.view(1).sample(Random(0)))
    assert "swap" in legal(game.play(game.legal_actions[0]))


def test_market():
    stock = ["Mill", "Well", "Chapel", "Forge"] * 3
    game = kingdoms.new_game("market", seed=1, setup={"market.stock": stock})
    while game.view(None).prompt.name != "market.shop":
        game = game.play(game.legal_actions[0])
    seat = game.to_move
    assert legal(game) == ["buy Mill", "decline"]
    assert refusal(game, "buy Well")[1] == "Not enough coins: that costs 4, and you have 3."
    assert refusal(game, "buy Forge")[1] == "There is no Forge in the market."
    game = game.play("buy Mill")
    assert game.state.get(game.rules.MARKET) == ("Well", "Chapel", "Forge")
    assert game.state.get(game.rules.COINS[seat]) == 0
    assert game.view(None).scores[seat].bonuses == (Bonus("buildings", 3), Bonus("seal", 5))


def test_no_trump_opening():
    game = cards("no-trump-opening", "R5 Y5", "B6 B7")
    assert legal(game) == ["attack R5"]
    assert refusal(game, "attack R5 Y5")[0] == "no-trump-opening"
    assert legal(cards("no-trump-opening", "Y5", "B6")) == ["attack Y5"]


def test_gentle_start():
    game = kingdoms.new_game("gentle-start", seed=1)
    assert game.state.limit == 5
    assert play(game, game.legal_actions[0], "take").state.limit == 6


def test_neighbours():
    game = cards("neighbours", "R5 G9", "R6 R7", "B5", "G5", "Y5")
    assert play(game, "attack R5", "beat R5 with R6").state.asking == (0, 2)


def test_full_deck():
    game = kingdoms.new_game("full-deck", seed=1)
    assert len(game.setup["deck"]) == 52
    assert "beat R2 with R3" in legal(cards("full-deck", "R2", "R3").play("attack R2"))


def test_first_out():
    game = play(cards("first-out", "R5", "B6", "B7 B8 B9"), "attack R5", "take")
    assert game.outcome == kingdoms.Outcome((1, 2, 3), (0, -2, -3), "first-out")


def test_open_hands():
    game = kingdoms.new_game("open-hands", players=3, seed=1)
    for _ in range(30):
        assert game.view(None).known == game.state.hands
        game = game.play(game.legal_actions[0])


def test_pig():
    game = kingdoms.new_game("pig", turns=1, setup={"chance": [6, 5, 4, 1]})
    game = play(game, "roll", "roll", "hold", "roll", "roll")
    assert game.outcome == kingdoms.Outcome((1, 2), (11, 0), "last-turn")
    assert told(game)[1] == "Rolled: face 1."
    assert kingdoms.loads(kingdoms.dumps(game)) == game


def test_auction():
    game = play(kingdoms.new_game("auction"), "bid 4", "bid 2", "bid 1", "bid 1")
    assert (game.state.coins, game.state.points, game.state.sold) == ((5, 7), (3, 0), 2)


def test_hideout():
    game = kingdoms.new_game("hideout", setup={"one": 3, "other": 8})
    assert (game.view(0).hideout, game.view(None).hideout) == (3, None)
    game = play(game, "ask 7", "ask 4")
    guesses = {game.view(0).sample(Random(seed)).state.hideouts for seed in range(20)}
    assert guesses == {(3, 8), (3, 9)}
    assert game.play("ask 8").outcome.winners == (0,)


def test_legacies():
    setup = {"legacies.chest": [*map(str, range(1, 13))]}
    game = kingdoms.new_game("legacies", seed=3, setup=setup)
    seat = game.to_move
    game = game.play(f"change {1 + seat}")
    assert game.rules.scores(game.state)[seat] == 3 + seat + 5
    assert [game.view(s).get(game.rules.CHEST)[0] for s in (seat, 1 - seat)] == [1 + seat, None]


@pytest.mark.parametrize(
    ("name", "most"), [("swap", 20), ("market", 35), ("wish", 15), ("pig", 52), ("auction", 59)]
)
def test_it_is_short(name, most):
    path = Path(MODULES[EXAMPLES.index(name)].__file__)
    assert len(path.read_text(encoding="utf-8").splitlines()) <= most
