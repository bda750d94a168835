"""A consolation for the loser, in a match or a rematch."""

from random import Random

from kingdoms import Chance, Key, Question, Setup, action, among, put, untold, variant
from kingdoms.games.game_of_kingdoms import (
    Cards,
    Colour,
    Dealt,
    GameOfKingdoms,
    Showed,
    State,
    TrumpTurned,
    View,
)

TRUMP = Question("losers-trump.trump", "name the trump")


@variant("losers-trump")
class LosersTrump(GameOfKingdoms):
    """In a match, the last loser names the trump before any card is dealt."""

    # The deal is counted out as usual, so that other variants have their say, and then put back.
    # For each card, this has the seat that is to get it, and whether all will see it.
    OWED = Key[tuple[tuple[int, bool], ...]]("_losers-trump.owed", (), public=True)
    CUT = Key[Chance | None]("_losers-trump.cut", None)

    def lay_out(self, setup: Setup) -> State:
        state = super().lay_out(setup)
        if (seat := self.trump_namer(setup)) is None:
            return state
        return TRUMP.ask(state.put(self.CUT, setup.chance("losers-trump")), seat)

    def trump_namer(self, setup: Setup) -> int | None:
        """Who names the trump, if anybody: of several losers, the dealer. Called at the start."""
        losers = setup.last.losers if setup.last and "trump" not in setup else ()
        if not losers:
            return None
        return dealer if (dealer := setup.get("dealer", losers[0])) in losers else losers[0]

    def start(self, setup: Setup) -> State:
        if self.trump_namer(setup) is None:
            return super().start(setup)
        with untold(Dealt, TrumpTurned, Showed):
            state = super().start(setup)
        # Without a stock, the turned card is the one that is known, and it is dealt last.
        held = [
            (card in state.known, s, card) for s, hand in enumerate(state.hands) for card in hand
        ]
        held.sort(key=lambda each: each[0])
        state = state.put(self.OWED, tuple((seat, is_known) for is_known, seat, _ in held))
        stock = (*(card for *_, card in held), *state.stock)
        hands = (Cards(),) * self.players
        return state.replace(hands=hands, known=Cards(), stock=stock, trump=Colour.RED)

    @action(
        "Seat {seat} names {trump} as trump.",
        among(
            "name-trump",
            "No {colour.word} card is in play.",
            colour=lambda state: [
                c for c in Colour if any(card.colour is c for card in state.stock)
            ],
        ),
        answers=TRUMP,
        event="named-trump",
        trump=lambda colour: colour.word,
        label="Name {colour.word} as trump",
    )
    def trump(self, state: State, seat: int, colour: Colour) -> State:
        """Name the trump, and have the cards dealt: `trump R`."""
        deck, owed, cut = [*state.stock], state.get(self.OWED), state.get(self.CUT)
        assert cut
        # Any card of the colour will do, or the deal would be less fair than a shuffle's.
        places = [place for place, card in enumerate(deck) if card.colour is colour]
        place = places[cut.roll(len(places))[0] - 1]
        deck[place], deck[-1] = deck[-1], deck[place]
        hands, known = state.hands, Cards()
        for (owner, is_known), card in zip(owed, deck, strict=False):
            hands = put(hands, owner, hands[owner] | Cards([card]))
            known |= Cards([card] if is_known else [])
        for owner, hand in enumerate(hands):
            self.tell(Dealt(owner, len(hand), hand))
        self.tell(TrumpTurned(deck[-1]))
        state = state.put(self.OWED, ()).put(self.CUT, None)
        state = state.replace(hands=hands, known=known, stock=(*deck[len(owed) :],), trump=colour)
        return state if state.stock else self.show(state, owed[-1][0], Cards(deck[-1:]))

    def view(self, state: State, seat: int | None) -> View:
        view = super().view(state, seat)
        return (
            view.replace(turned=None, unseen=Cards(state.stock)) if state.get(self.OWED) else view
        )

    def redeal(self, view: View, rng: Random) -> State:
        state = super().redeal(view, rng)
        return state.put(self.CUT, Chance.fresh(rng)) if view.get(self.OWED) else state


Trump = LosersTrump.trump.action
NamedTrump = LosersTrump.trump.event
