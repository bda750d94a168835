"""Rules as users write them, with keys, questions, secrets and pieces, for `greedy.py`."""

from kingdoms import Counters, Deck, Hands, Key, Question, action, among, need, pays, variant
from kingdoms.games.conquest import Conquest
from kingdoms.games.game_of_kingdoms import GameOfKingdoms
from kingdoms.games.kingdomino import Bonus, Kingdomino, Terrain


@variant("rainbow")
class Rainbow(Kingdomino):
    """The README's: ten points for holding all six terrains."""

    def bonuses(self, state, seat):
        if len({area.terrain for area in state.kingdoms[seat].areas}) == 6:
            yield Bonus("rainbow", 10)


@variant("royal-estate")
class RoyalEstate(Kingdomino):
    """The home page's: your largest area is worth a point a square."""

    def bonuses(self, state, seat):
        sizes = [area.squares for area in state.kingdoms[seat].areas]
        yield Bonus("royal estate", max(sizes, default=0))


@variant("water-mills")
class WaterMills(Kingdomino):
    """Two points for each wheat field beside a lake."""

    def bonuses(self, state, seat):
        kingdom, mills = state.kingdoms[seat], 0
        for at, square in kingdom.squares.items():
            if square.terrain is Terrain.WHEAT:
                mills += any(n.terrain is Terrain.LAKE for n in kingdom.neighbours(at).values())
        yield Bonus("mills", 2 * mills)


@variant("crown-tax")
class CrownTax(Kingdomino):
    """Each crown that you place brings a coin. Four buy a statue, and most crowns earn 6 points."""

    COINS = Counters("crown-tax.coins", most=20)
    STATUES = Counters("crown-tax.statues", most=12)
    BUILD = Question("crown-tax.build", "build a statue, or decline", optional=True)

    def place(self, state, placement):
        seat, domino = self.to_move(state), state.domino
        state = self.COINS[seat].earn(state, domino.a.crowns + domino.b.crowns)
        return super().place(self.BUILD.ask(state, seat), placement)

    @action("Seat {seat} builds a statue.", pays(COINS, price=4), answers=BUILD)
    def build(self, state, seat):
        return self.STATUES[seat].earn(state)

    def bonuses(self, state, seat):
        yield Bonus("statues", 5 * state.get(self.STATUES[seat]))
        if state.kingdoms[seat].crowns == max(kingdom.crowns for kingdom in state.kingdoms):
            yield Bonus("most crowns", 6)


@variant("bounties")
class Bounties(GameOfKingdoms):
    """A point for beating a card of your secret rank, and five off for the last holder."""

    RANK = Key("bounties.rank", None, among=range(5, 11), per_seat=True, secret=True, dealt=True)
    EARNED = Counters("bounties.earned", most=30, secret=True)

    def beat(self, state, attack, defence):
        if attack.rank == state.get(self.RANK[state.defender]):
            state = self.EARNED[state.defender].earn(state)
        return super().beat(state, attack, defence)

    def scores(self, state):
        usual = enumerate(super().scores(state))
        return tuple(5 * score + state.get(self.EARNED[seat]) for seat, score in usual)


@variant("favours")
class Favours(GameOfKingdoms):
    """Whoever takes draws a favour. A defender may play one as high as the table to discard it."""

    FAVOURS = Deck("favours.deck", [1, 1, 1, 1, 2, 2, 2, 3])
    HELD = Hands("favours.held", FAVOURS)

    def take(self, state):
        return super().take(self.HELD[state.defender].draw(state, self.FAVOURS))

    @action(
        "Seat {seat} calls in a favour of {favour}.",
        need("favour-defends", "A favour is a defence.", lambda state: state.step == "defend"),
        among(favour=HELD),
        need("favour-size", "It is too small.", lambda state, favour: favour >= len(state.table)),
    )
    def call(self, state, seat, favour):
        return self.succeed(self.HELD[seat].play(state, favour, self.FAVOURS, under=True))


@variant("missions")
class Missions(Conquest):
    """Four points for holding your secret territory."""

    PLACES = "B2", "B3", "C3", "D2", "D3"
    MISSION = Key("missions.place", None, among=PLACES, per_seat=True, secret=True, dealt=True)

    def scores(self, state):
        return tuple(
            score + 4 * (state.board[state.get(self.MISSION[seat])].owner == seat)
            for seat, score in enumerate(super().scores(state))
        )


@variant("plunder")
class Plunder(Conquest):
    """A conquest brings a relic, to keep for its points or to melt down for resources."""

    RELICS = Deck("plunder.relics", [0, 0, 1, 1, 1, 2] * 4)
    HOARD = Hands("plunder.hoard", RELICS)
    MELT = Question("plunder.melt", "melt a relic down, or decline", optional=True)

    def conquer(self, state, territory, armies):
        state = self.MELT.ask(self.HOARD[state.turn].draw(state, self.RELICS), state.turn)
        return super().conquer(state, territory, armies)

    @action("Seat {seat} melts down a relic of {relic}.", among(relic=HOARD), answers=MELT)
    def melt(self, state, seat, relic):
        resources = [n + 4 * (each == seat) for each, n in enumerate(state.resources)]
        state = self.HOARD[seat].play(state, relic, self.RELICS, under=True)
        return state.replace(resources=tuple(resources))

    def scores(self, state):
        usual = enumerate(super().scores(state))
        return tuple(score + sum(state.get(self.HOARD[seat])) for seat, score in usual)
