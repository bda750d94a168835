"""How a game ended."""

from collections.abc import Sequence
from typing import Any, Self

from kingdoms.core.value import Value, frozen
from kingdoms.core.words import listing


@frozen
class Outcome(Value):
    """The result of a finished game.

    Attributes:
        ranks: Each seat's place. 1 is best, and ties share a place, as in 1, 1, 3.
        scores: Each seat's score.
        reason: Why the game ended, such as `last-domino`.
    """

    ranks: tuple[int, ...]
    scores: tuple[int, ...]
    reason: str

    @classmethod
    def ranked(cls, scores: Sequence[int], reason: str, *, by: Sequence[Any] | None = None) -> Self:
        """Rank the seats, highest first.

        Args:
            scores: Each seat's score.
            reason: Why the game ended.
            by: What to compare in place of the scores, such as a tuple with tie-breaks a seat.
        """
        merits = scores if by is None else by
        ranks = [1 + sum([other > merit for other in merits]) for merit in merits]
        return cls(tuple(ranks), tuple(scores), reason)

    @property
    def is_draw(self) -> bool:
        """Whether every seat ranks first."""
        return max(self.ranks) == 1

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that rank first; none in a draw."""
        if self.is_draw:
            return ()
        return tuple(seat for seat, rank in enumerate(self.ranks) if rank == 1)

    @property
    def losers(self) -> tuple[int, ...]:
        """The seats that do not rank first."""
        return tuple(seat for seat, rank in enumerate(self.ranks) if rank > 1)

    def __str__(self) -> str:
        if self.is_draw:
            result = "A draw"
        elif len(self.winners) == 1:
            result = f"Seat {self.winners[0]} wins"
        elif len(self.losers) == 1:
            result = f"Seat {self.losers[0]} loses"
        else:
            result = f"Seats {listing(self.winners)} win"
        return f"{result} ({self.reason}). Scores: {', '.join(map(str, self.scores))}."
