"""The expansion in which giants stand on crowns, and are sent on to the neighbours."""

from collections.abc import Iterable, Sequence

import attrs

from kingdoms import Event, Question, RulesetError, action, among, need, option, symmetric, variant
from kingdoms.games.kingdomino import (
    Domino,
    Kingdom,
    Pieces,
    Place,
    Position,
    State,
    Terrain,
    Token,
)
from kingdoms.games.kingdomino.variants.quests import Quests

GIANT = Token("giant", crowns=-1)
PIECES = Pieces(GIANT)
DOMINOES = PIECES.box("""
label,terrain_a,crowns_a,terrain_b,crowns_b,effect
A,forest,0,wheat,0,giant
B,forest,0,wheat,0,giant
C,lake,0,wheat,0,giant
D,mine,0,grass,0,giant
E,swamp,0,grass,0,giant
F,lake,0,grass,0,giant
49,wheat,2,forest,1,footprints
50,forest,2,lake,1,footprints
51,lake,2,grass,1,footprints
52,grass,2,swamp,1,footprints
53,swamp,2,mine,1,footprints
54,mine,2,swamp,1,footprints
""")

COVER = Question("age-of-giants.cover", "choose a crown for the giant to cover")
SEND = Question("age-of-giants.send", "send a giant to an opponent, or decline", optional=True)


@attrs.frozen
class Removed(Event):
    """These `dominoes` were taken out of the new column, and leave the game."""

    dominoes: tuple[Domino, ...]

    def __str__(self) -> str:
        return f"Removed from the column: {', '.join(map(str, self.dominoes))}."


@attrs.frozen
class GiantLeft(Event):
    """A giant was sent to a `seat` that had no crown to cover."""

    seat: int

    def __str__(self) -> str:
        return f"Seat {self.seat} has no crown to cover, so the giant leaves the game."


def _crowned(state: State, seat: int) -> list[Position]:
    return [at for at, square in state.kingdoms[seat].squares.items() if square.crowns]


def _giants(state: State, seat: int) -> list[Position]:
    return [at for at, tokens in state.kingdoms[seat].tokens.items() if GIANT in tokens]


@symmetric()
@variant("age-of-giants")
class AgeOfGiants(Quests):
    """Giants cover crowns, footprints send them to an opponent, and two quests lie face up."""

    giants_deal: int = option(5, "How many dominoes are drawn for a column", between=(2, 12))
    giants_pieces = PIECES

    def player_counts(self) -> Iterable[int]:
        counts = {*super().player_counts()}
        return sorted(counts | {5} if 4 in counts else counts)

    def dominoes(self) -> Sequence[Domino]:
        return [*super().dominoes(), *DOMINOES]

    def deal_size(self) -> int:
        return max(self.giants_deal, super().deal_size())

    def validate(self) -> None:
        box = {*self.dominoes()}
        terrains = {half.terrain for domino in box - {*DOMINOES} for half in domino[1:]}
        if not (box.issuperset(DOMINOES) and terrains.intersection(Terrain)):
            raise RulesetError(f"{self} cannot be played: the giants join Kingdomino's own set.")
        super().validate()

    def deal(self, state: State) -> State:
        state = super().deal(state)
        column, keep = state.upcoming, self.column_size()
        if len(column) <= keep:
            return state
        # Spread evenly from top to bottom, so five lose the third, or the second and the fourth.
        kept = [column[round(n * (len(column) - 1) / max(keep - 1, 1))] for n in range(keep)]
        self.tell(Removed(tuple(slot.domino for slot in column if slot not in kept)))
        return state.replace(upcoming=tuple(kept))

    def place(self, state: State, placement: Place) -> State:
        for mark, question in ("giant", COVER), ("footprints", SEND):
            if mark in state.current[0].domino.marks:
                state = question.ask(state, self.to_move(state))
        return super().place(state, placement)

    @action(
        "Seat {seat} puts a giant on a crown at {square}.",
        among("cover-a-crown", "You have no uncovered crown at {square}.", square=_crowned),
        square=lambda self: Kingdom(size=self.size).reach,
        answers=COVER,
        event="covered",
        label="Cover {square}",
    )
    def cover(self, state: State, seat: int, square: Position) -> State:
        return state.with_kingdom(seat, state.kingdoms[seat].put(square, GIANT))

    @action(
        "Seat {seat} sends the giant at {square} to seat {rival}.",
        among("send-a-giant", "You have no giant at {square}.", square=_giants),
        need("to-an-opponent", "A giant goes to an opponent.", lambda seat, rival: rival != seat),
        square=lambda self: Kingdom(size=self.size).reach,
        rival=lambda self: range(self.players),
        answers=SEND,
        event="sent",
        label="Send the giant at {square} to seat {rival}",
    )
    def send(self, state: State, seat: int, square: Position, rival: int) -> State:
        if not _crowned(state, rival):
            self.tell(GiantLeft(rival))
        state = state.with_kingdom(seat, state.kingdoms[seat].take(square, GIANT))
        return COVER.ask(state, rival)
