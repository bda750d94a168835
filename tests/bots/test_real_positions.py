"""A bot shows a user's rules only positions that could arise. These variants refuse any other."""

from random import Random

import pytest

import kingdoms
from kingdoms.bots import bot
from kingdoms.bots.learning.lesson import Lesson
from kingdoms.bots.learning.practice import Round
from kingdoms.bots.learning.reader import Names
from kingdoms.games.game_of_kingdoms import GameOfKingdoms
from kingdoms.games.kingdomino import Bonus, Kingdom, Kingdomino
from kingdoms.games.kingdomino.bots.stakes import stakes
from kingdoms.search.clock import ENDLESS
from tests.games.game_of_kingdoms.bots.tables import finish

BLIGHTED = kingdoms.Key("test-blight.squares", (), public=True, per_seat=True)
REACHED = set()


@kingdoms.variant("test-blight")
class Blight(Kingdomino):
    """A domino's first half loses a crown, if it has any."""

    def place(self, state, placement):
        key = BLIGHTED[self.to_move(state)]
        if state.domino.a.crowns:
            state = state.put(key, (*state.get(key), placement.a))
        return super().place(state, placement)

    def areas(self, state, seat):
        squares = state.kingdoms[seat].squares
        for at in state.get(BLIGHTED[seat]):
            assert squares[at].crowns
            squares[at] = squares[at]._replace(crowns=squares[at].crowns - 1)
        return Kingdom(squares, self.size).crowned_areas


def open_table(state):
    """What a sample keeps of a position."""
    if hasattr(state, "hands"):
        return (*map(len, state.hands), state.table, state.discards, state.attacker, state.step)
    columns = state.current, state.upcoming
    if len(state.kingdoms) == 2:  # a seat's two dominoes might have come the other way round
        columns = frozenset(state.current + state.upcoming), len(state.current)
    return state.kingdoms, state.discards, state.claiming, len(state.deck), columns


def noting(hook):
    """`start` or `apply`, which also notes where it led."""

    def noted(*arguments):
        state = hook(*arguments)
        REACHED.add(open_table(state))
        return state

    return noted


def seen(state):
    assert open_table(state) in REACHED, "no legal play has led here"
    return state


@kingdoms.variant("test-strict-kingdomino")
class StrictKingdomino(Kingdomino):
    def apply(self, state, action):
        assert action in self.legal_actions(state)
        return super().apply(state, action)

    def offers(self, state):
        return super().offers(seen(state))

    def bonuses(self, state, seat):
        yield from super().bonuses(seen(state), seat)
        yield Bonus("width", state.kingdoms[seat].bounds[3])


@kingdoms.variant("test-strict-cards")
class StrictCards(GameOfKingdoms):
    def apply(self, state, action):
        assert action in self.legal_actions(seen(state))
        return super().apply(state, action)

    def scores(self, state):
        return super().scores(state if state.out else seen(state))  # `apply` may ask at the end

    def beaters(self, hand, card, trump):
        assert card not in hand
        return super().beaters(hand, card, trump)


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.fixture(autouse=True)
def _forget():
    yield
    REACHED.clear()


@pytest.mark.parametrize(
    ("spec", "options"),
    [
        ("test-strict-kingdomino", {"size": 3}),
        slow("test-strict-kingdomino", {"size": 3, "players": 3}),
        slow("test-blight", {}),
        slow("centre-castle+no-discard+test-strict-kingdomino", {}),
        slow("age-of-giants+test-strict-kingdomino", {"size": 3, "players": 3}),
        slow("short-deck+test-strict-cards", {}),
    ],
)
def test_every_bot_and_the_learner_keep_to_real_positions(spec, options, monkeypatch):
    rules = kingdoms.ruleset(spec, **options)
    for hook in ("start", "apply") if "strict" in spec else ():
        monkeypatch.setattr(type(rules), hook, noting(getattr(type(rules), hook)))
    players = [bot("strong", iterations=2), bot("greedy"), bot("mcts", iterations=2)]
    assert finish(kingdoms.new_game(rules, seed=1), players).is_over
    assert Round(rules, Names((), ()), Lesson(1.0), 1).play(0).seats


@kingdoms.variant("test-tidy")
class Tidy(Kingdomino):
    """Bonuses of a user's own: for the centre, for few discards, and for neither."""

    def bonuses(self, state, seat):
        yield from super().bonuses(state, seat)
        yield Bonus("crowns", state.kingdoms[seat].crowns)
        yield Bonus("tidy", max(7 - 4 * state.discards[seat], 0))
        if state.kingdoms[seat].bounds == (-2, -2, 2, 2):
            yield Bonus("middle", 12)


@pytest.mark.parametrize(
    ("spec", "discards", "sprawl"),
    [
        ("test-tidy", [4, 3], 12),
        ("centre-castle+test-tidy", [4, 3], 22),
        ("test-blight", [0, 0], 0),
    ],
)
def test_real_games_show_what_is_at_stake(spec, discards, sprawl):
    found = stakes(kingdoms.ruleset(spec), ENDLESS)
    assert ([found.discards[0], found.discards[1]], found.sprawl) == (discards, sprawl)


@pytest.mark.parametrize("players", [2, 3])
def test_playing_on_foresees_just_what_a_sketch_does(players):
    game = kingdoms.new_game(Tidy, seed=2, players=players, size=4)
    strong, rng = game.rules.bots()["strong"](iterations=1), Random(2)
    while not game.is_over:
        view = game.view(game.to_move)
        sketched = strong.for_format_1().learning_inputs(view, Random(0))
        assert strong.learning_inputs(view, Random(0)).rows == sketched.rows
        game = game.play(rng.choice(game.legal_actions))
