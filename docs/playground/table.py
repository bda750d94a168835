"""A game at one screen, and what that screen may show of it."""

from typing import NamedTuple

import kingdoms
from kingdoms.bots.named import available
from kingdoms.core.stacking.building import changed_options
from kingdoms.server.table import showing
from kingdoms.server.table.choices import HUMAN


class Table(NamedTuple):
    """A game, who sits in each seat and under what name, its rules' code, and who is looking."""

    game: kingdoms.Game
    seats: tuple[str, ...]
    names: tuple[str, ...]  # empty for a seat without one
    source: str
    looking: int | None = None

    @property
    def viewer(self):
        """The person to move, or else the one who moved last; `None` if only bots play."""
        people = [seat for seat, name in enumerate(self.seats) if name == HUMAN]
        recent = [self.game.to_move, *(seat for seat, _ in reversed(self.game.history)), *people]
        return next((seat for seat in recent if seat in people), None)

    @property
    def is_covered(self):
        """Whether the viewer knows something that the person at the screen may not."""
        game, seat = self.game, self.viewer
        if self.seats.count(HUMAN) < 2 or seat == self.looking:
            return False
        own, public = game.view(seat).replace(seat=None, legal_actions=()), game.view(None)
        events = showing.latest_events
        return own != public or events(game, seat) != events(game, None)

    def say(self, thing):
        """A thing's text, or an action's label, with any names that the players have."""
        return kingdoms.Names(self.names).text(thing)

    def picked(self, words, clickable):
        """What the viewer's clicks mean."""
        return showing.picked(self.game, self.viewer, kingdoms.Names(self.names), words, clickable)

    def shown(self, step=None):
        """What the page shows now, or of an earlier step."""
        game, history = self.game, self.game.history
        for _ in history[step:] if step is not None else ():
            game = game.undo()
        is_past, is_covered = game is not self.game, self.is_covered
        is_shared = self.seats.count(HUMAN) > 1
        seat = None if is_covered or (is_past and is_shared) else self.viewer
        shown = showing.shown(game, seat, kingdoms.Names(self.names), can_move=not is_past)
        return shown | {
            "rules": game.rules.to_dict() | {"options": changed_options(game.rules)},
            "toMove": self.game.to_move,
            "isCovered": is_covered,
            "outcome": self.game.outcome and self.say(self.game.outcome),
            "news": step if is_past else showing.news_for(game, self.viewer),
            "ended": None if self.game.is_over else shown["ended"],
            "steps": len(history),
            "canUndo": any(self.seats[mover] == HUMAN for mover, _ in history),
            "seats": self.seats,
            "bots": list(available(game.rules)),
            "names": self.names,
            "record": kingdoms.dumps(self.game),
            "source": self.source,
        }
