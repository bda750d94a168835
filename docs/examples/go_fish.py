import attrs

import kingdoms
from kingdoms import Deck, Hands, Outcome, Pile, Public, Seat, Setup, action, among, need

RANKS = "A23456789TJQK"


@attrs.frozen
class State(kingdoms.State):
    turn: Public[Seat] = 0


@kingdoms.base_game("go-fish")
class GoFish(kingdoms.Ruleset[State, kingdoms.View]):
    """Ask for a rank that you hold, or go fishing. The most books win when cards run out."""

    POND = Deck("pond", RANKS * 4)
    HAND = Hands("hand", POND)
    BOOKS = Pile("books", POND, face="up", per_seat=True)

    def player_counts(self) -> range:
        return range(2, 6)

    def start(self, setup: Setup) -> State:
        state = self.POND.deal(State(), self.HAND, 7 if self.players < 4 else 5)
        for seat in range(self.players):
            state = self.lay_books(state, seat)
        return state

    def to_move(self, state: State) -> int:
        return state.turn

    @action(
        "Seat {seat} asks seat {other} for {rank}.",
        need("ask-another", "Ask somebody else.", lambda seat, other: other != seat),
        among(rank=HAND),
        other=lambda self: range(self.players),
    )
    def ask(self, state: State, seat: int, other: int, rank: str) -> State:
        mine, theirs = self.HAND[seat], self.HAND[other]
        caught = [card for card in state.get(theirs) if card == rank]
        state = mine.show(state, rank)  # asking gives away that you hold one
        state = theirs.lacks(mine.take(state, theirs, caught, show=True), rank)
        if not caught and state.get(self.POND)[-1:] == (rank,):
            state = mine.draw(self.POND.show(state, at=-1), self.POND)
        elif not caught:
            state = mine.draw(state, self.POND).replace(turn=(seat + 1) % self.players)
        return self.lay_books(state, seat)

    def lay_books(self, state: State, seat: int) -> State:
        for rank in RANKS:
            if state.get(self.HAND[seat]).count(rank) == 4:
                state = self.HAND[seat].play(state, [rank] * 4, self.BOOKS[seat])
        return state

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(len(state.get(self.BOOKS[seat])) // 4 for seat in range(self.players))

    def outcome(self, state: State) -> Outcome | None:
        if state.get(self.POND) and all(state.get(self.HAND[n]) for n in range(self.players)):
            return None
        return Outcome.ranked(self.scores(state), "out-of-cards")
