"""A sample is a position that the viewer could be in."""

from collections import Counter
from random import Random

import pytest

import kingdoms
from kingdoms import Key, Outcome, Question
from kingdoms.bots import bot
from kingdoms.core import view
from kingdoms.core.game import sampled
from kingdoms.core.playing.sampling import misfit, redealt
from kingdoms.core.stacking.building import playable
from kingdoms.games.conquest import Conquest
from kingdoms.games.kingdomino import Kingdomino
from kingdoms.testing import check_game
from tests.shipped import ENTRIES


@kingdoms.variant("test-secret-goal")
class SecretGoal(Conquest):
    """Win at once with 2, 9 or 10 territories."""

    GOAL = Key("test.goal", None, among=(2, 9, 10), per_seat=True, secret=True, dealt=True)

    def outcome(self, state):
        won = [state.board.count(n) == state.get(self.GOAL[n]) for n in range(self.players)]
        return Outcome.ranked([*map(int, won)], "goal") if any(won) else super().outcome(state)


@kingdoms.variant("test-mined")
class Mined(Kingdomino):
    """A secret that shows through: 0 bars a move, and 1 changes the mover."""

    MINE = Key("test.mine", 2, between=(0, 4), secret=True)

    def offers(self, state):
        return [*super().offers(state)][state.get(self.MINE) == 0 :]

    def to_move(self, state):
        return super().to_move(state) ^ (state.get(self.MINE) == 1)


@kingdoms.variant("test-secret-pile")
class SecretPile(Kingdomino):
    size: int = 3
    PILE = Key("test.pile", (), among=range(1, 7), secret=True)
    OWN = Key("test.own-pile", (), among=range(1, 7), per_seat=True, secret=True, face_down=True)

    def lay_out(self, setup):
        pile = tuple(setup.shuffled("pile", range(1, 7)))
        return super().lay_out(setup).put(self.PILE, pile[:4]).put(self.OWN[0], pile[4:])

    def redeal(self, view, rng):
        state = super().redeal(view, rng).put(self.PILE, tuple(rng.sample(range(1, 7), 4)))
        for seat in range(self.players):
            state = state.put(self.OWN[seat], tuple(rng.sample(range(1, 7), 2)))
        return state


@pytest.fixture(scope="module")
def two_lands():
    """Seat 1 holds two territories and has not won, and seat 0 is to move."""
    game, rng = kingdoms.new_game(SecretGoal, setup={"test.goal": [1, 2, 0]}, seed=1), Random(1)
    while not (game.state.board.count(1) == 2 and game.to_move == 0):
        game = game.play(rng.choice(game.legal_actions))
    return game


def test_no_sample_of_an_unfinished_game_is_over(two_lands):
    seen, rng = two_lands.view(0), Random(0)
    assert {redealt(seen, rng).get(SecretGoal.GOAL[1]) for _ in range(30)} == {2, 10}
    assert {seen.guess(rng).get(SecretGoal.GOAL[1]) for _ in range(30)} == {10}
    assert all(seen.sample(rng).view(0) == seen for _ in range(30))


@pytest.mark.parametrize("name", ["mcts", "strong", "greedy"])
def test_bots_play_under_a_secret_goal(two_lands, name):
    player = bot(name) if name == "greedy" else bot(name, iterations=8)
    assert player(two_lands.view(0), Random(0)) in two_lands.legal_actions


@pytest.mark.parametrize(("is_mover", "fitting"), [(True, {2, 3, 4}), (False, {0, 2, 3, 4})])
def test_the_positions_that_fit_are_equally_likely(is_mover, fitting):
    game, rng = kingdoms.new_game(Mined, seed=1), Random(0)
    seen = game.view(game.to_move if is_mover else None)
    counts = Counter(seen.guess(rng).get(Mined.MINE) for _ in range(300 * len(fitting)))
    assert counts.keys() == fitting
    assert all(250 < count < 350 for count in counts.values())


def test_a_secret_that_shows_through_still_breaks_secrecy():
    game = kingdoms.new_game(Mined, seed=1)
    game = game.play(game.legal_actions[0])
    with pytest.raises(AssertionError, match=r"(?s)'secrecy'.*`(legal_actions|to_move)`"):
        check_game(game.play(game.legal_actions[0]), skip="legality")


def test_a_seat_that_is_asked_has_an_answer(own_names):
    @kingdoms.variant("test-sevens")
    class Sevens(Kingdomino):
        CARD = Key("test.card", None, among=(5, 6, 7, 7), per_seat=True, secret=True, dealt=True)
        SHOW = Question("test.show", "show a seven", optional=True, sealed=True)

        def lay_out(self, setup):
            return self.SHOW.ask(super().lay_out(setup), 0, 1)

        @kingdoms.action(
            "Seat {seat} shows a seven.",
            kingdoms.need(
                "no-seven", "No.", lambda self, state, seat: state.get(self.CARD[seat]) == 7
            ),
            answers=SHOW,
        )
        def show(self, state):
            return state

    game, rng = kingdoms.new_game(Sevens, setup={"test.card": [2, 3, 0, 1]}), Random(0)
    assert game.waiting == (0, 1)
    assert {game.view(0).guess(rng).get(Sevens.CARD[1]) for _ in range(30)} == {7}


def test_a_redeal_that_never_fits_is_named(own_names, monkeypatch):
    @kingdoms.variant("test-never-fits")
    class NeverFits(Kingdomino):
        def redeal(self, view, rng):
            return super().redeal(view, rng).replace(current=(), claiming=())

    monkeypatch.setattr(view, "MOST_DEALS", 50)
    with pytest.raises(kingdoms.RulesetError, match=r"of seat 0: in the last, the game is over"):
        kingdoms.new_game(NeverFits).view(0).sample(Random(0))


def test_what_a_seat_can_see_is_kept_whatever_redeal_guesses():
    game = kingdoms.new_game(SecretPile, seed=1)
    for moment in game, game.resign(0):
        for seat in 0, 1, None:
            assert moment.view(seat).sample(Random(0)).view(seat) == moment.view(seat)
    check_game(game.resign(0))


MIXES = ["the-court+age-of-giants", "teams+showing+joining+pile-on+jokers", "fog+islands+regions"]


@pytest.mark.parametrize("spec", [*(entry.name for entry in ENTRIES), *MIXES])
def test_a_shipped_rulesets_first_guess_always_fits(spec):
    game, rng = kingdoms.new_game(playable(spec, {})[-1], seed=1), Random(1)
    while not game.is_over and game.number < 120:
        if game.number % 5 == 0:
            seen = game.view(rng.choice([game.to_move, 0, None]))
            assert misfit(seen, sampled(game.rules, seen.guess(rng), None)) is None
        game = game.play(rng.choice(game.legal_actions))
