from functools import lru_cache
from random import Random

import pytest

import kingdoms
from kingdoms.bots import bot
from kingdoms.games.kingdomino import Claim, Place
from tests.games.kingdomino.bots.house_rules import choices, part_way

PAPER = kingdoms.ruleset("opening-draft+centre-castle+no-discard", players=4)
BOTH = ["greedy-placement", "greedy"]
GRID = {(row, column) for row in range(-2, 3) for column in range(-2, 3)}


def is_centred(kingdom):
    return set(kingdom.squares) <= GRID


def has_no_hole(kingdom):
    empty = GRID - {(0, 0), *kingdom.squares}
    return all(empty & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} for r, c in empty)


@lru_cache(maxsize=4096)  # a claim is rated by the kingdoms that rated the placement before it
def score(kingdom, discards):
    return kingdom.score + 10 * is_centred(kingdom) + 5 * (not discards)


def score_with(kingdom, discards, domino):
    results = [score(kingdom.place(domino, p), discards) for p in kingdom.placements(domino)]
    return max(results, default=score(kingdom, discards + 1))


def by_the_paper(name, view):
    """The actions that the paper's description allows, worked out the slow way."""
    kingdom, discards = view.kingdoms[view.seat], view.discards[view.seat]
    free = [domino for domino, king in view.columns[1] if king is None]
    played = len(kingdom.squares) // 2 + discards
    ratings = dict.fromkeys(view.legal_actions, 0)
    if view.claiming and played <= 1:
        ratings = {Claim(d.number): max(d.a.crowns, d.b.crowns) for d in free}
    elif view.claiming and name == "greedy":
        ratings = {Claim(d.number): score_with(kingdom, discards, d) for d in free}
    elif played and isinstance(view.legal_actions[0], Place):
        results = {place: kingdom.place(view.domino, place) for place in view.legal_actions}
        for keep in (is_centred, has_no_hole):
            results = {place: after for place, after in results.items() if keep(after)} or results
        ratings = {place: score(after, discards) for place, after in results.items()}
        if name == "greedy" and free:
            ratings = {
                place: max(score_with(after, discards, d) for d in free)
                for place, after in results.items()
            }
    return {action for action, rating in ratings.items() if rating == max(ratings.values())}


@pytest.mark.parametrize("name", BOTH)
@pytest.mark.parametrize("seed", range(3))
def test_every_action_is_one_that_the_paper_describes(name, seed):
    game, rng = kingdoms.new_game(PAPER, seed=seed), Random(seed)
    while not game.is_over:
        view = game.view(game.to_move)
        action = bot(name)(view, rng)
        assert action in by_the_paper(name, view)
        game = game.play(action)


@pytest.mark.parametrize("name", BOTH)
def test_the_first_placement_is_any_at_all(name):
    game = kingdoms.new_game("kingdomino", seed=1)
    assert choices(name, game, tries=200) == set(map(str, game.legal_actions))


@pytest.mark.parametrize("name", BOTH)
def test_the_castle_stays_centred_at_the_cost_of_points(name):
    # Only a place off the centred grid reaches the mine.
    game = part_way([". F F\nC F M3\n. F F"], [40, 41, 42])
    assert "place 0,3 0,4" in map(str, game.legal_actions)
    for notation in choices(name, game):
        assert is_centred(game.play(notation).state.kingdoms[0])


def test_only_greedy_chooses_its_claim():
    game = part_way(["C M3 M"], [1, 2, 3, 4, 13, 45]).play("place 1,0 2,0")
    assert choices("greedy", game) == {"claim 45"}
    assert choices("greedy-placement", game) == {"claim 4", "claim 13", "claim 45"}
