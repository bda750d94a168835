"""Variants that format 1's release played wrongly, alone or in a stack."""

from types import SimpleNamespace

import kingdoms
from kingdoms import IllegalAction, Key, Outcome
from kingdoms.games.game_of_kingdoms import GameOfKingdoms
from kingdoms.games.kingdomino import Bonus, Claim, Kingdomino, Terrain


@kingdoms.variant("kept-head-start")
class HeadStart(GameOfKingdoms):
    def scores(self, state):
        return tuple(n + 2 * seat for seat, n in enumerate(super().scores(state)))


@kingdoms.variant("kept-by-points")
class ByPoints(GameOfKingdoms):
    def scores(self, state):
        return tuple(n + (seat == 2) for seat, n in enumerate(super().scores(state)))

    def outcome(self, state):
        return (end := super().outcome(state)) and Outcome.ranked(self.scores(state), end.reason)


@kingdoms.variant("kept-lone-bonus")
class LoneBonus(Kingdomino):
    def bonuses(self, state, seat):
        yield Bonus("lone", 3)


@kingdoms.variant("kept-first-seat")
class FirstSeat(Kingdomino):
    def bonuses(self, state, seat):
        yield from super().bonuses(state, seat)
        yield Bonus("first seat", self._points() * (seat == 0))

    def _points(self):
        return 100


@kingdoms.variant("kept-second-seat")
class SecondSeat(Kingdomino):
    def bonuses(self, state, seat):
        yield from super().bonuses(state, seat)
        yield Bonus("second seat", self._points() * (seat == 1))

    def _points(self):
        return 1


@kingdoms.variant("kept-no-odd")
class NoOdd(Kingdomino):
    def forbids(self, state, action):
        if isinstance(action, Claim) and action.number % 2:
            return IllegalAction("no-odd", "Claim an even domino.")
        return super().forbids(state, action)


@kingdoms.variant("kept-no-tens")
class NoTens(Kingdomino):
    def forbids(self, state, action):
        if isinstance(action, Claim) and action.number % 10 == 0:
            return IllegalAction("no-tens", "Claim no multiple of ten.")
        return None


@kingdoms.variant("kept-wide")
class Wide(Kingdomino):
    def column_size(self):
        return 5


class Keys:
    GOAL = Key("kept.goal", None, among=Terrain, per_seat=True, secret=True, dealt=True)


ODD = SimpleNamespace(last=Key("kept.last", 0, public=True, per_seat=True, label="Last claim"))


@kingdoms.variant("kept-goal")
class Goal(Kingdomino):
    def claim(self, state, number):
        return super().claim(state.put(ODD.last[self.to_move(state)], number), number)

    def bonuses(self, state, seat):
        yield from super().bonuses(state, seat)
        yield Bonus("goal", 50 * (state.get(Keys.GOAL[seat]) is not None))
        yield Bonus("last claim", state.get(ODD.last[seat]))
