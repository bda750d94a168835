"""Ten house rules that change good play, for `learning.py`. No bot has a line for any of them."""

import attrs

import kingdoms
from kingdoms.core.support.value import put
from kingdoms.games.conquest import Conquest
from kingdoms.games.game_of_kingdoms import Cards, GameOfKingdoms
from kingdoms.games.kingdomino import Bonus, Kingdomino, Terrain

TERRAINS = Terrain.WHEAT, Terrain.FOREST, Terrain.LAKE
GOAL = kingdoms.Key("goal", None, among=TERRAINS, per_seat=True, secret=True, dealt=True)


@kingdoms.variant("corner-castle")
class CornerCastle(Kingdomino):
    """A bonus that needs planning: 20 points for a castle in a corner of a full-sized kingdom."""

    def bonuses(self, state, seat):
        yield from super().bonuses(state, seat)
        if (0, 0) in state.kingdoms[seat].corners:
            yield Bonus("corner", 20)


@kingdoms.variant("scattered-land")
class ScatteredLand(Kingdomino):
    """A penalty: at the end, each area without a crown costs 4 points."""

    def bonuses(self, state, seat):
        yield from super().bonuses(state, seat)
        if not state.upcoming:
            yield Bonus("waste", -4 * sum(not area.crowns for area in state.kingdoms[seat].areas))


@kingdoms.variant("widest-realm")
class WidestRealm(Kingdomino):
    """A changed ranking: the largest area wins, and points only break a tie."""

    def outcome(self, state):
        ended = super().outcome(state)
        if ended is None:
            return None
        largest = [max(area.squares for area in kingdom.areas) for kingdom in state.kingdoms]
        merits = [*zip(largest, ended.scores, strict=True)]
        return kingdoms.Outcome.ranked(ended.scores, ended.reason, by=merits)


@kingdoms.variant("secret-realm")
class SecretRealm(Kingdomino):
    """A secret goal: 25 points for an area of seven squares or more of your terrain."""

    def bonuses(self, state, seat):
        yield from super().bonuses(state, seat)
        goal, areas = state.get(GOAL[seat]), state.kingdoms[seat].areas
        if any(area.terrain is goal and area.squares >= 7 for area in areas):
            yield Bonus("goal", 25)


@kingdoms.variant("low-beats-high")
class LowBeatsHigh(GameOfKingdoms):
    """A changed order of cards: the lower card of a colour beats the higher."""

    def beaters(self, hand, card, trump):
        lower = (hand.of_colour(card.colour) - hand.beating(card, card.colour)).without(card)
        return lower if card.colour is trump else lower | hand.of_colour(trump)


HEROES = Cards.of_ranks(14)
FALLEN = kingdoms.Key("fallen-heroes.played", (0, 0), public=True)


@kingdoms.variant("fallen-heroes")
class FallenHeroes(GameOfKingdoms):
    """A changed ranking: whoever defended with more Heroes loses, or else the last holder."""

    def player_counts(self):
        return (2,)

    def beat(self, state, attack, defence):
        fallen, seat = state.get(FALLEN), state.defender
        state = state.put(FALLEN, put(fallen, seat, fallen[seat] + (defence in HEROES)))
        return super().beat(state, attack, defence)

    def outcome(self, state):
        ended = super().outcome(state)
        if ended is None:
            return None
        merits = [(-n, score) for n, score in zip(state.get(FALLEN), ended.scores, strict=True)]
        return kingdoms.Outcome.ranked(ended.scores, ended.reason, by=merits)


BURNED = kingdoms.Key("burning.used", (0, 0), public=True)


@attrs.frozen
class Burn(kingdoms.Action):
    """Throw the attack away unbeaten."""


@kingdoms.variant("burning")
class Burning(GameOfKingdoms):
    """A new action: twice a game, a defender may discard the table as if it were beaten."""

    def player_counts(self):
        return (2,)

    def offers(self, state):
        may_burn = state.step == "defend" and state.get(BURNED)[state.defender] < 2
        return [*super().offers(state), Burn()] if may_burn else super().offers(state)

    def apply(self, state, action):
        if not isinstance(action, Burn):
            return super().apply(state, action)
        used, seat = state.get(BURNED), state.defender
        return self.succeed(state.put(BURNED, put(used, seat, used[seat] + 1)))


@kingdoms.variant("hold-the-middle")
class HoldTheMiddle(Conquest):
    """A bonus that needs planning: 6 points for holding all of B2, C3 and D2, or B3, C3 and D3."""

    def scores(self, state):
        scores = [*super().scores(state)]
        for line in ("B2", "C3", "D2"), ("B3", "C3", "D3"):
            first, *rest = (state.board[name].owner for name in line)
            if first is not None and rest == [first, first]:
                scores[first] += 6
        return tuple(scores)


@kingdoms.variant("upkeep")
class Upkeep(Conquest):
    """A penalty: at the end, each wall costs two points."""

    def scores(self, state):
        scores = [*super().scores(state)]
        for _, owner, _, wall in () if state.actions_left else state.board:
            if wall and owner is not None:
                scores[owner] -= 2
        return tuple(scores)


@kingdoms.variant("richest-wins")
class RichestWins(Conquest):
    """A changed ranking: of the seats that are still in, the one with most resources wins."""

    def outcome(self, state):
        ended = super().outcome(state)
        if ended is None:
            return None
        merits = [*zip(map(bool, ended.scores), state.resources, ended.scores, strict=True)]
        return kingdoms.Outcome.ranked(ended.scores, ended.reason, by=merits)


RULES = [
    *("corner-castle", "scattered-land", "widest-realm", "secret-realm"),
    *("low-beats-high", "fallen-heroes", "burning"),
    *("hold-the-middle", "upkeep", "richest-wins"),
]
