"""Every shipped variant can be played by clicking."""

import random

import pytest

import kingdoms
from tests.docs.browser.steps import click_move, open_game, played
from tests.shipped import ENTRIES, GAMES

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("playground")]


def samples(entry):
    """A position and an action for each kind of action, and for each new sort of word in one."""
    found = {}
    for seed in range(3):
        game = kingdoms.new_game(
            entry.name, seed=seed, players=max(n for n in entry.players if n < 5)
        )
        rng = random.Random(seed)
        while not game.is_over:
            for action in game.legal_actions:
                verb, *words = str(action).split()
                kind = verb, *(word.isdigit() for word in words[:2])
                found.setdefault(kind, (game, action))
            game = game.play(rng.choice(game.legal_actions))
    return found


@pytest.fixture(scope="module")
def plain():
    return {entry.name: samples(entry) for entry in ENTRIES if entry.name in GAMES}


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)
def test_each_kind_of_action_is_played_by_clicks(page, plain, entry):
    found = samples(entry)
    # Of what the plain game has too, a variant tries only the kind with the most words.
    kinds = [kind for kind in found if entry.name in GAMES or kind not in plain[entry.game]]
    for kind in kinds or [max(found, key=len)]:
        game, action = found[kind]
        open_game(page, game)
        click_move(page, str(action))
        assert played(page) == game.play(action)
