"""Rulesets that are wrong on purpose, each with the law that must catch it."""

import random
from itertools import count

import attrs

import kingdoms
from kingdoms import Action, IllegalAction, Key, Outcome
from kingdoms.games.conquest import Conquest
from kingdoms.games.game_of_kingdoms import Cards, Drew, GameOfKingdoms
from kingdoms.games.kingdomino import Bonus, Claim, Kingdomino

FAULTS = {}
NOTE = Key("test.note", None)
SHOWN = Key("test.shown", None, public=True)


def breaks(law):
    def register(cls):
        name = f"test-{cls.__name__.lower()}"
        FAULTS[name] = law
        return kingdoms.variant(name)(cls)

    return register


@attrs.frozen
class Wait(Action):
    turns: int = 0

    def __str__(self):
        return "wait"


class Waiting:
    """Offers `waits` at the very start, and plays each as the first ordinary action."""

    def offers(self, state):
        return [*super().offers(state), *(() if state.kingdoms[0].squares else self.waits())]

    def waits(self):
        return [Wait()]

    def all_actions(self):
        return [*super().all_actions(), *self.waits()]

    def apply(self, state, action):
        if isinstance(action, Wait):
            action = next(iter(super().offers(state)))
        return super().apply(state, action)


@breaks("secrecy")
class LeakedHand(GameOfKingdoms):
    def view(self, state, seat):
        return super().view(state, seat).put(NOTE, state.hands[state.defender])


@breaks("secrecy")
class LeakedDeck(Kingdomino):
    def view(self, state, seat):
        return super().view(state, seat).replace(unseen=state.deck + state.spare)


@breaks("secrecy")
class WholeState(Kingdomino):
    def view(self, state, seat):
        return super().view(state, seat).put(NOTE, state.replace(deck=(), spare=()))


@attrs.frozen
class Peeked(kingdoms.Event):
    cards: Cards


@breaks("secrecy")
class LeakyEvent(GameOfKingdoms):
    def draw(self, state, seat):
        drawn = super().draw(state, seat)
        self.tell(Peeked(drawn.hands[seat] - state.hands[seat]))
        return drawn


@breaks("secrecy")
class LeakyRefusal(GameOfKingdoms):
    def explain(self, state, action):
        return IllegalAction("no", f"No, and the next card is {state.stock[:1]}.")


@breaks("secrecy")
class SkipsEmptyHanded(GameOfKingdoms):
    def adders(self, state):
        return [s for s in super().adders(state) if state.hands[s].matching(state.table_cards)]


HIDDEN = Key("test.hidden", None, among=range(4), per_seat=True, secret=True)
DEALT = Key("test.dealt", None, among=range(9), per_seat=True, secret=True, dealt=True)
DICE = Key("test.dice", None)
UNCHOSEN = kingdoms.need("once", "Once.", lambda state, seat: state.get(HIDDEN[seat]) is None)


@breaks("secrecy")
class SentenceTellsASecretField(Kingdomino):
    @kingdoms.action("Seat {seat} buries {coins}.", UNCHOSEN, coins=range(4))
    def bury(self, state, seat, coins):
        return state.put(HIDDEN[seat], coins)


@breaks("secrecy")
class DefaultEventTellsASealedBid(Kingdomino):
    """The action is written by hand, so that the table hears "Seat 0 plays bid 3."."""

    def offers(self, state):
        may_bid = state.get(HIDDEN[self.to_move(state)]) is None
        return [Bid(n) for n in range(4)] if may_bid else super().offers(state)

    def apply(self, state, action):
        if isinstance(action, Bid):
            return state.put(HIDDEN[self.to_move(state)], action.coins)
        return super().apply(state, action)

    def all_actions(self):
        return [*super().all_actions(), *map(Bid, range(4))]


@attrs.frozen
class Bid(Action):
    coins: int


@attrs.frozen
class Told(kingdoms.Event):
    value: int


@breaks("secrecy")
class TellsTheDeal(Kingdomino):
    def opening(self, state, kings):
        self.tell(Told(state.get(DEALT[0])))
        return super().opening(state, kings)


@breaks("secrecy")
class TellsTheMoversSecretToOthers(Kingdomino):
    def claim(self, state, number):
        self.tell(Told(state.get(DEALT[self.to_move(state)])))
        return super().claim(state, number)


@breaks("secrecy")
class TellsAHiddenRoll(Kingdomino):
    def lay_out(self, setup):
        return super().lay_out(setup).put(DICE, setup.chance())

    def redeal(self, view, rng):
        return super().redeal(view, rng).put(DICE, kingdoms.Chance.fresh(rng))

    def claim(self, state, number):
        face, dice = state.get(DICE).roll(3)
        self.tell(Told(face))
        return super().claim(state.put(DICE, dice).put(HIDDEN[self.to_move(state)], face), number)


@breaks("secrecy")
class FogThatTellsOfBattles(Conquest):
    """Only a territory's owner sees its armies, but the game's own events tell everyone."""

    def view(self, state, seat):
        board = state.board
        for name, owner, _, wall in board:
            if owner is not None and owner != seat:
                board = board.put(name, owner, 1, wall)
        return super().view(state, seat).replace(board=board)

    def redeal(self, view, rng):
        state = super().redeal(view, rng)
        for name, owner, _, wall in view.board:
            if owner is not None and owner != view.seat and not view.battle:
                state = state.replace(board=state.board.put(name, owner, rng.randint(1, 5), wall))
        return state


@kingdoms.variant("test-one-point")
class OnePoint(Kingdomino):
    def _points(self):
        return 1

    def bonuses(self, state, seat):
        yield from super().bonuses(state, seat)
        yield Bonus("one", self._points())

    def place_kings(self, state, kings):
        return super().place_kings(state, tuple(sorted(kings)))


FAULTS["test-one-point+opening-draft"] = "stacking"


@breaks("invariants")
class HandsCalledKnown(GameOfKingdoms):
    def view(self, state, seat):
        return super().view(state, seat).replace(known=state.hands, unseen=Cards(state.stock[:-1]))


@breaks("invariants")
class LostCard(GameOfKingdoms):
    def take(self, state):
        return super().take(state.replace(table=state.table[:1]))


@breaks("invariants")
class LostDomino(Kingdomino):
    def discard(self, state):
        return self.lift_king(state)


@breaks("repeatable")
class GlobalRandom(GameOfKingdoms):
    def begin_round(self, state):
        return super().begin_round(state.replace(attacker=random.choice(state.clockwise(0))))


@breaks("repeatable")
class CounterInTheClass(Kingdomino):
    _calls = count()

    def bonuses(self, state, seat):
        yield Bonus("luck", next(self._calls))


@breaks("immutable")
class StateOnSelf(Kingdomino):
    def discard(self, state):
        self.discarded = True
        return super().discard(state)


@breaks("immutable")
class StateForcedOnSelf(Kingdomino):
    def discard(self, state):
        object.__setattr__(self, "discarded", True)
        return super().discard(state)


@breaks("immutable")
class ListInTheState(Kingdomino):
    def claim(self, state, number):
        return super().claim(state.put(SHOWN, [number]), number)


@breaks("immutable")
class ChangesThePast(GameOfKingdoms):
    def take(self, state):
        after = super().take(state)
        object.__setattr__(state, "idle_rounds", state.idle_rounds + 1)
        return after


@breaks("progress")
class DeadEnd(GameOfKingdoms):
    def offers(self, state):
        offers = super().offers(state)
        if state.step == "open":
            return [attack for attack in offers if not attack.cards.of_colour(state.trump)]
        return offers


@breaks("ending")
class EndlessLoop(Waiting, Kingdomino):
    def apply(self, state, action):
        return state if isinstance(action, Wait) else super().apply(state, action)


@breaks("ending")
class EndlessCount(Waiting, Kingdomino):
    def apply(self, state, action):
        if isinstance(action, Wait):
            return state.put(SHOWN, (state.get(SHOWN) or 0) + 1)
        return super().apply(state, action)

    def encode(self, view):
        return super().encode(view) | {SHOWN.name: [bool(view.get(SHOWN))]}


@breaks("legality")
class OfferedTwice(Kingdomino):
    def offers(self, state):
        return [*super().offers(state)] * 2


@breaks("legality")
class NeverApplied(Kingdomino):
    def offers(self, state):
        return [*super().offers(state), Wait()]


@breaks("legality")
class ReadsAnything(Kingdomino):
    def read(self, state, notation):
        return super().read(state, notation) or self.legal_actions(state)[0]


@breaks("legality")
class CrashInTheLastRound(Kingdomino):
    def lift_king(self, state):
        assert state.upcoming[0].domino.number
        return super().lift_king(state)


@breaks("notation")
class NotationClash(Waiting, Kingdomino):
    def waits(self):
        return [Wait(1), Wait(2)]


@breaks("outcomes")
class DenseRanks(Kingdomino):
    def outcome(self, state):
        outcome = super().outcome(state)
        return outcome and Outcome((1, 1, *[2] * (self.players - 2)), outcome.scores, "tied")


@breaks("outcomes")
class ScoreMissing(Kingdomino):
    def scores(self, state):
        return super().scores(state)[1:]


@breaks("views")
class BytesInTheView(Kingdomino):
    def view(self, state, seat):
        return super().view(state, seat).put(NOTE, b"raw")


@breaks("samples")
class SampleForgets(Kingdomino):
    def discard(self, state):
        return super().discard(state.put(NOTE, True))


@breaks("samples")
class SampleForgetsInTheLastRound(Kingdomino):
    def lift_king(self, state):
        return super().lift_king(state if state.upcoming else state.put(NOTE, True))


@breaks("samples")
class SampleDiffers(GameOfKingdoms):
    def redeal(self, view, rng):
        return super().redeal(view, rng).replace(idle_rounds=0)


@breaks("events")
class ChangingPast(GameOfKingdoms):
    _calls = count()

    def start(self, setup):
        self.tell(Drew(0, next(self._calls), Cards(), None))
        return super().start(setup)


@breaks("records")
class NumberAsKeyInTheSetUp(Kingdomino):
    def start(self, setup):
        setup.draw("pair", lambda rng: {1: "one"})
        return super().start(setup)


@attrs.frozen
class Unpicklable:
    def __reduce__(self):
        return tuple, ()


@breaks("pickles")
class ChangesInPickle(Kingdomino):
    def start(self, setup):
        return super().start(setup).put(NOTE, Unpicklable())

    def redeal(self, view, rng):
        return super().redeal(view, rng).put(NOTE, Unpicklable())


@breaks("numbering")
class UnnumberedAction(Kingdomino):
    def all_actions(self):
        return [action for action in super().all_actions() if action != Claim(48)]


@breaks("encoding")
class UnencodedState(Kingdomino):
    def discard(self, state):
        return super().discard(state.put(SHOWN, 1))


@breaks("symmetry")
@kingdoms.symmetric()
class FavoursTheNorth(Kingdomino):
    def bonuses(self, state, seat):
        yield Bonus("north", sum(row < 0 for row, _ in state.kingdoms[seat].squares))


@breaks("schemas")
class TellsNoneForANumber(Kingdomino):
    def discard(self, state):
        self.tell(Told(None))
        return super().discard(state)


@breaks("cards")
class TopCardInPublic(Kingdomino):
    OMENS = kingdoms.Deck("test.omens", "abcdef")

    def start(self, setup):
        state = super().start(setup)
        return state.put(SHOWN, state.get(self.OMENS)[-1])
