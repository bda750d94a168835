"""The bots show the rules only positions that could arise."""

from random import Random

import pytest

import kingdoms
from kingdoms.bots import bot
from kingdoms.games.conquest import Conquest, Defend
from tests.games.conquest.table import lively, part_way

TAKEN = kingdoms.Key("test-supposing.taken", frozenset(), public=True)
TOP = kingdoms.Key("test-supposing.top", ())


class Watchful(Conquest):
    """Its hooks rely on what play keeps true."""

    def cards(self):
        return [2, 3, 7] * 8

    def forbids(self, state, action):
        return kingdoms.IllegalAction("no", "No.") if action == Defend(3) else None

    def apply(self, state, action):
        assert action in self.legal_actions(state)
        assert all(self.invariants(state).values())
        return super().apply(state, action)

    def fight(self, state, card):
        after = super().fight(state, card)
        return after.put(TAKEN, frozenset(t.name for t in after.board if t.owner is not None))

    def scores(self, state):
        held = {land.name for land in state.board if land.owner is not None}
        assert held <= state.get(TAKEN) | {*state.homes}
        return super().scores(state)

    def income(self, state, seat):
        assert state.board[state.homes[seat]].owner == seat
        return super().income(state, seat)

    def strength(self, state, battle):
        assert {*battle.cards} <= {2, 3, 7}
        return super().strength(state, battle)

    def survivors(self, armies, margin):
        assert margin >= 0
        return super().survivors(armies, margin)


@pytest.mark.parametrize("name", ["greedy", "strong"])
def test_a_variant_may_rely_on_what_play_keeps_true(name):
    rules = kingdoms.ruleset(kingdoms.variant("test-watchful")(Watchful), players=3, rounds=7)
    player = bot("strong", iterations=2) if name == "strong" else bot(name)
    games = [*lively(rules, 2, slips=0.1)][:-1]
    assert any(game.state.step == "defend" for game in games)
    for game in games[::3]:
        assert player(game.view(game.to_move), Random(0)) in game.legal_actions


def test_cards_that_a_variant_shows_stay_where_they_are():
    seen = set()

    @kingdoms.variant("test-supposing-spy")
    class Spy(Conquest):
        def view(self, state, seat):
            return super().view(state, seat).put(TOP, (state.hands, state.deck))

        def redeal(self, view, rng):
            hands, deck = view.get(TOP)
            return super().redeal(view, rng).replace(hands=hands, deck=deck)

        def draw(self, state):
            seen.add(state.deck[:2])
            return super().draw(state)

        def defend(self, state, card):
            seen.add(card)
            return super().defend(state, card)

    game = part_way("C3=0:4 C4=1:1", ["11", "44"], [0, 0], rules=Spy)
    for moment in game, game.play("attack C4 from C3"):
        bot("strong", iterations=1)(moment.view(0), Random(0))
    assert seen == {game.state.deck[:2], 4}


def test_greedy_goes_for_points_that_only_a_real_conquest_gives():
    @kingdoms.variant("test-supposing-shrine")
    class Shrine(Conquest):
        def conquer(self, state, territory, armies):
            after = super().conquer(state, territory, armies)
            return after.put(TAKEN, state.get(TAKEN) | {(territory, state.turn)})

        def scores(self, state):
            land = enumerate(super().scores(state))
            return tuple(n + 5 * (("D1", seat) in state.get(TAKEN)) for seat, n in land)

    view = part_way("C1=0:5", rules=Shrine).view(0)
    assert str(bot("greedy")(view, Random(0))) == "attack D1 from C1"
