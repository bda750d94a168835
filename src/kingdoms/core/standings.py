"""How a match stands, and when it is over."""

from __future__ import annotations

from typing import Any

import attrs

from kingdoms.core.outcome import Outcome
from kingdoms.core.support.value import Value
from kingdoms.core.support.words import listing, plural

MOST_GAMES = 1000
MOST_IDLE = 10
"""A match ends after so many games in a row that bring nobody nearer to its end."""


@attrs.frozen
class Terms(Value):
    """When a match ends, which is by whichever of these comes first, and what decides it.

    Attributes:
        games: After so many games.
        wins: When a seat has won so many.
        losses: When a seat has lost so many.
        total: When a seat's scores add up to so many, above or below zero.
        by: Whether the most `wins`, the fewest `losses` or the highest `total` wins.
    """

    games: int | None = None
    wins: int | None = None
    losses: int | None = None
    total: int | None = None
    by: str = "wins"

    def most_games(self, players: int) -> int:
        # No match has more.
        counts = [count for count in (self.wins, self.losses) if count]
        decisive = players * (min(counts) - 1) + 1 if counts and not self.total else MOST_GAMES
        return self.games or min(decisive * MOST_IDLE, MOST_GAMES)

    def ends(self) -> str:
        # "5 games or 3 wins"
        ends = [
            self.games and plural(self.games, "game"),
            self.wins and plural(self.wins, "win"),
            self.losses and plural(self.losses, "loss", "losses"),
            self.total and f"a total of {self.total}",
        ]
        return listing(filter(None, ends), "or")

    def __str__(self) -> str:
        best = {"wins": "most wins", "losses": "fewest losses", "total": "highest total"}[self.by]
        return f"to {self.ends()}, for the {best}"


@attrs.frozen
class Standings(Value):
    """How a match stands. It is public, and [`standings`][kingdoms.standings] gives it.

    Attributes:
        terms: When it ends, and what decides it.
        results: The outcome of each finished game.
        wins: How many each seat has won. A draw is neither won nor lost.
        losses: How many each has lost.
        totals: Each seat's scores, added up.
        is_over: Whether its last game has been played.
    """

    terms: Terms
    results: tuple[Outcome, ...]
    wins: tuple[int, ...]
    losses: tuple[int, ...]
    totals: tuple[int, ...]
    is_over: bool = False

    @property
    def number(self) -> int:
        """Which game is being played, or was the last, counting from 1."""
        return len(self.results) if self.is_over else len(self.results) + 1

    @property
    def scores(self) -> tuple[int, ...]:
        """What each seat is ranked by: its wins, minus its losses, or its total."""
        if self.terms.by == "losses":
            return tuple(-count for count in self.losses)
        return self.wins if self.terms.by == "wins" else self.totals

    def after(self, result: Outcome) -> Standings:
        # With one more game.
        winners, losers = result.winners, result.losers
        now = Standings(
            self.terms,
            (*self.results, result),
            tuple(count + (seat in winners) for seat, count in enumerate(self.wins)),
            tuple(count + (seat in losers) for seat, count in enumerate(self.losses)),
            tuple(map(sum, zip(self.totals, result.scores, strict=True))),
        )
        return now.replace(is_over=now.ending() is not None)

    def ending(self) -> str | None:
        # Why the match is over, if it is.
        terms, latest = self.terms, self.results[-MOST_IDLE:]
        if terms.wins and max(self.wins) >= terms.wins:
            return "match-wins"
        if terms.losses and max(self.losses) >= terms.losses:
            return "match-losses"
        if terms.total and max(map(abs, self.totals)) >= terms.total:
            return "match-total"
        if len(self.results) == (terms.games or MOST_GAMES):
            return "match-games"
        if not terms.games and len(latest) == MOST_IDLE and all(map(self._is_idle, latest)):
            return "match-stalemate"
        return None

    def outcome(self) -> Outcome:
        # That of a match which is over.
        outcome = Outcome.ranked(self.scores, reason := self.ending() or "")
        games = plural(len(self.results), "game")
        why = f", the last {MOST_IDLE} of them idle" if reason == "match-stalemate" else ""
        phrase = "{result} over {games}{why}. {standing}"
        return outcome.worded(phrase, games=games, why=why, standing=self.counts())

    def counts(self) -> str:
        # "Wins: 2, 1."
        name = "totals" if self.terms.by == "total" else self.terms.by
        counts: Any = getattr(self, name)
        return f"{name.capitalize()}: {', '.join(map(str, counts))}."

    def _is_idle(self, result: Outcome) -> bool:
        counts_winners = self.terms.wins or self.terms.losses
        return (result.is_draw or not counts_winners) and not (
            self.terms.total and any(result.scores)
        )

    def __str__(self) -> str:
        terms = self.terms
        is_fixed = not (terms.wins or terms.losses or terms.total)
        length = f" of {terms.games}" if is_fixed else f", to {terms.ends()}"
        return f"Game {self.number}{length}. {self.counts()}"
