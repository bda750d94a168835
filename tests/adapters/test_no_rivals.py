"""A game for one, or for one team, with cards that are dataclasses."""

from dataclasses import dataclass

import pytest

import kingdoms
from kingdoms import Deck, Hands, Outcome, action, among


@dataclass(frozen=True)
class Apple:
    weight: int

    def __str__(self):
        return f"apple{self.weight}"


@kingdoms.base_game("test-orchard")
class Orchard(kingdoms.Ruleset):
    """Seat 0 picks one apple for everyone."""

    TREE = Deck("tree", [Apple(3), Apple(8)], face="up")
    BASKET = Hands("basket", TREE)

    def player_counts(self):
        return 1, 2

    def partners(self, seat):
        return [other for other in range(self.players) if other != seat]

    def start(self, setup):
        return kingdoms.State()

    def to_move(self, state):
        return 0

    @action("", among(apple=TREE))
    def pick(self, state, apple):
        return self.BASKET[0].take(state, self.TREE, apple)

    def outcome(self, state):
        picked = state.get(self.BASKET[0])
        return Outcome.ranked([picked[0].weight] * self.players, "picked") if picked else None


@pytest.mark.parametrize("players", [1, 2])
def test_the_reward_is_the_score(players):
    for name in "gymnasium", "pettingzoo", "pyspiel":
        pytest.importorskip(name)
    from kingdoms.adapters import gymnasium, openspiel, pettingzoo

    single, table = (each.env(Orchard, players=players) for each in (gymnasium, pettingzoo))
    single.reset(seed=1)
    table.reset(seed=1)
    table.step(1)
    state = openspiel.load(Orchard, players=players).new_initial_state()
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[-1])
    assert single.step(1)[1] == 8
    assert [*table.rewards.values()] == state.returns() == [8] * players


def test_a_dataclass_is_data():
    view = kingdoms.new_game(Orchard, seed=1).view(0).to_dict()
    assert {"weight": 8} in view["extras"]["tree"]["cards"]
    assert kingdoms.schema(Orchard)["$defs"]["Apple"]["properties"] == {
        "weight": {"type": "integer"}
    }
