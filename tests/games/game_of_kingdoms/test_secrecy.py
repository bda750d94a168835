"""Nothing that a seat is given depends on where the cards that it has not seen are."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kingdoms
from kingdoms.games.game_of_kingdoms import GameOfKingdoms, Showed
from tests.games.game_of_kingdoms.table import cards, dealt, hands, part_way
from tests.games.support import pick, play
from tests.shipped import rulesets

RULESETS = rulesets("game-of-kingdoms")


def given_to(game, view, pair):
    """All that reaches the view's seat at this moment, by channel."""
    seat, (a, b) = view.seat, pair
    on_table = game.state.table[0].attack if game.state.table else b
    tries = [f"attack {a}", f"beat {on_table} with {a}", f"beat {a} with {b}"]
    tries += [f"{word} {a}" for word in ("pass", "show") if f"{word}ing" in game.rules.name]
    return {
        "who is asked": game.to_move,
        "view": view,
        "events": game.events(seat, since=len(game.history)),
        "refusals": [repr(game.why_not(t, by=seat)) for t in tries] if seat is not None else [],
        "sample": view.sample(Random(1)).state,
    }


def swap_and_compare(rules, seed):
    """The first channel in which a swap of two unseen cards shows, and the steps compared."""
    rng = Random(seed)
    games = [kingdoms.new_game(rules, seed=seed)]
    while not games[-1].is_over:
        games.append(games[-1].play(pick(games[-1].legal_actions, rng)))
    seat = pick([*range(rules.players), None], rng)
    # Cards that are still unseen late in the game keep the comparison going longest.
    hidden = [*pick([g for g in games if len(g.view(seat).unseen) > 1], rng).view(seat).unseen]
    a = pick(hidden, rng)
    b = pick([card for card in hidden if card != a], rng)
    swap = {str(a): str(b), str(b): str(a)}
    deck = [swap.get(card, card) for card in games[0].setup["deck"]]
    twin = kingdoms.new_game(rules, setup={"deck": deck})
    for steps, game in enumerate(games):
        view = game.view(seat)
        if a not in view.unseen or b not in view.unseen:
            break
        if steps:
            twin = twin.play(game.last_action)
        twins_view = twin.view(seat)
        if a not in twins_view.unseen or b not in twins_view.unseen:
            break  # it has become the lowest trump
        ours, theirs = given_to(game, view, (a, b)), given_to(twin, twins_view, (a, b))
        for channel in ours:
            if ours[channel] != theirs[channel]:
                return channel, steps
    return None, steps


@pytest.mark.rule("hidden-cards")
def test_swapping_two_unseen_cards_changes_nothing_until_one_shows():
    some = Random(0).sample(RULESETS, 80)
    leaks, steps = zip(*map(swap_and_compare, some, range(len(some))), strict=True)
    assert {*leaks} == {None}
    assert sum(steps) > 20 * len(some)


@pytest.mark.slow
@pytest.mark.exhaustive
@pytest.mark.rule("hidden-cards")
@settings(derandomize=True, deadline=None, database=None, max_examples=250)
@given(st.sampled_from(RULESETS), st.integers(0, 2**32))
def test_any_swap_of_unseen_cards_changes_nothing(rules, seed):
    assert swap_and_compare(rules, seed)[0] is None


@kingdoms.variant("test-leaky-asking")
class LeakyAsking(GameOfKingdoms):
    def adders(self, state):
        return [s for s in super().adders(state) if state.hands[s].matching(state.table_cards)]


@kingdoms.variant("test-leaky-view")
class LeakyView(GameOfKingdoms):
    def view(self, state, seat):
        return super().view(state, seat).replace(discards=state.discards | state.hands[0])


@kingdoms.variant("test-leaky-events")
class LeakyEvents(GameOfKingdoms):
    def draw(self, state, seat):
        self.tell(Showed(seat, state.hands[seat]))
        return super().draw(state, seat)


@kingdoms.variant("test-leaky-refusals")
class LeakyRefusals(GameOfKingdoms):
    def explain(self, state, action):
        if any(card in state.stock for card in getattr(action, "cards", ())):
            return kingdoms.IllegalAction("own-cards", "That card is still in the stock.")
        return super().explain(state, action)


@pytest.mark.parametrize(
    ("leaky", "channel"),
    [
        (LeakyAsking, "who is asked"),
        (LeakyView, "view"),
        (LeakyEvents, "events"),
        (LeakyRefusals, "refusals"),
    ],
)
def test_a_planted_leak_is_found(leaky, channel):
    rules = kingdoms.ruleset(leaky)
    leaks = (swap_and_compare(rules, seed)[0] for seed in range(200))
    assert next(filter(None, leaks), None) == channel


def after_a_take():
    """Seat 1 is known to hold R5. Seat 0 has not seen B5, B6, G5 or G6."""
    game = part_way("R5 R6 R7", "B5", "B6", stock="G5 G6 Y5", hand_size=1)
    return play(game, "attack R5", "take")


@pytest.mark.rule("samples")
def test_every_arrangement_of_the_unseen_cards_is_equally_likely():
    view, rng, seen = after_a_take().view(0), Random(0), Counter()
    for _ in range(2400):
        sample = view.sample(rng)
        seen[(*hands(sample), *map(str, sample.state.stock))] += 1
    assert {*seen} == {
        ("R6 R7", f"R5 {a}", b, c, d, "Y5") for a, b, c, d in permutations(["B5", "B6", "G5", "G6"])
    }
    assert sum((count - 100) ** 2 / 100 for count in seen.values()) < 49.7  # 23 d.f., p = 0.001


@pytest.mark.rule("samples")
def test_a_spectators_sample_redeals_every_hand_around_the_known_cards():
    view, rng = after_a_take().view(None), Random(0)
    samples = [view.sample(rng) for _ in range(200)]
    assert len({sample.state.hands[0] for sample in samples}) == 15
    assert all(cards("R5") <= sample.state.hands[1] for sample in samples)
    assert all(sample.view(None) == view for sample in samples)


@pytest.mark.rule("samples")
def test_a_sample_infers_nothing_from_the_lowest_trump():
    game = dealt("R9 B5 B6 B7 B8 B9 B10 BN BQ BK BH G5 RH")
    assert game.state.known == cards("R9")
    view, rng = game.view(None), Random(0)
    assert any(cards("R5") <= view.sample(rng).state.hands[0] for _ in range(100))
