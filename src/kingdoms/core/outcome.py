"""How a game ended."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self, SupportsIndex

import attrs

from kingdoms.core.messages.phrases import filled
from kingdoms.core.messages.plain import plain, plain_fields
from kingdoms.core.support.data import SentenceJson
from kingdoms.core.support.value import T, Value, quick
from kingdoms.core.support.words import listing

Words = tuple[str, dict[str, object]]


class _Wordable(Value):
    """Words are no field of an outcome, so they are not compared, and a changed copy has none."""

    __slots__ = ("_words",)


@quick
@attrs.frozen
class Outcome(_Wordable):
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

    def worded(self, phrase: str, /, **facts: object) -> Self:
        """The same outcome, with a sentence that says what happened.

        Args:
            phrase: Such as "{result} by reaching {goal}.". `{result}` is like "Seat 0 wins", and
                `{scores}` like "31, 39". `replace` drops it, since it may then be untrue.
            **facts: The values of its other blanks.
        """
        return _with_words(self.replace(), (phrase, facts))

    def to_dict(self) -> dict[str, Any]:
        """Its fields and properties, its `text` and that text's `facts`, JSON-ready."""
        sentence = SentenceJson(text=str(self), facts=plain(self._wording()[1]))
        return {**plain_fields(self), **sentence}

    def _wording(self) -> Words:
        return getattr(self, "_words", ("{result} ({reason}). Scores: {scores}.", {}))

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        if hasattr(self, "_words"):
            return _with_words, (self.replace(), self._wording())
        return object.__reduce_ex__(self, protocol)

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
        phrase, facts = self._wording()
        scores = ", ".join(map(str, self.scores))
        return filled(phrase, {"result": result, "reason": self.reason, "scores": scores, **facts})


def _with_words(outcome: T, words: Words) -> T:
    object.__setattr__(outcome, "_words", words)
    return outcome


def on_points(
    scores: Sequence[int], reason: str, tie_breaks: Callable[[int], Mapping[str, int]]
) -> Outcome:
    """The outcome by scores and then by each seat's named tie-breaks, saying which one decided."""
    ties = [tie_breaks(seat) if scores.count(n) > 1 else {} for seat, n in enumerate(scores)]
    merits = [(score, *tie.values()) for score, tie in zip(scores, ties, strict=True)]
    outcome = Outcome.ranked(scores, reason, by=merits)
    best = merits.index(max(merits))
    beaten = [merit for merit in merits if merit[0] == scores[best] and merit != merits[best]]
    for place, name in enumerate(ties[best] if beaten else (), 1):
        if max(beaten)[place : place + 1] != merits[best][place : place + 1]:
            phrase = "{result} on the tie-break: {tie_break}. Scores: {scores}."
            return outcome.worded(phrase, tie_break=name)
    return outcome.worded("{result}. Scores: {scores}.")
