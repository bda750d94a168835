"""A game at one screen, and what that screen may show of it."""

import re
from html import unescape
from typing import NamedTuple

import kingdoms
from kingdoms.bots.named import available
from kingdoms.core.stacking.building import changed_options
from kingdoms.pieces.clicking import words_of

HUMAN = "human"
MAX_EVENTS = 200
PICK = re.compile(r"""<[^<>]*\sdata-pick=(["'])(.*?)\1""")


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
        return own != public or _events(game, seat) != _events(game, None)

    def say(self, thing):
        """A thing's text, or an action's label, with any names that the players have."""
        return kingdoms.Names(self.names).text(thing)

    def picked(self, words, clickable):
        """What the viewer's clicks mean."""
        picked = kingdoms.pick(self.game, words, clickable=clickable, by=self.viewer)
        refusal = picked.refusal and self.say(picked.refusal)
        if refusal and picked.refusal.rule != "unreadable":
            refusal += f" ({picked.refusal.rule})"
        return {
            "settled": picked.settled and str(picked.settled),
            "fitting": [*map(str, picked.fitting)],
            "next": _next(picked),
            "refusal": refusal,
        }

    def shown(self, step=None):
        """What the page shows now, or of an earlier step."""
        game, history = self.game, self.game.history
        for _ in history[step:] if step is not None else ():
            game = game.undo()
        is_past, is_covered = game is not self.game, self.is_covered
        is_shared = self.seats.count(HUMAN) > 1
        seat = None if is_covered or (is_past and is_shared) else self.viewer
        view, say = game.view(seat), self.say
        actions = () if is_past else view.legal_actions
        svg = kingdoms.Names(self.names).svg(view)
        clickable = {unescape(word) for _, word in PICK.findall(svg)}
        # News is what has happened since the viewer's last action, or at an earlier step, in it.
        own = [n for n, (mover, _) in enumerate(history, 1) if mover == self.viewer]
        news = step if is_past else own[-1] if own else len(history)
        return {
            "rules": game.rules.to_dict() | {"options": changed_options(game.rules)},
            "seat": seat,
            "toMove": self.game.to_move,
            "isCovered": is_covered,
            "moves": [
                _move(game.rules, action, clickable) | {"label": say(action)} for action in actions
            ],
            "clickable": sorted(clickable),
            "first": _next(kingdoms.pick(game, [], clickable=clickable, by=seat))
            if actions
            else [],
            "outcome": self.game.outcome and say(self.game.outcome),
            "step": len(game.history),
            "steps": len(history),
            "canUndo": any(self.seats[mover] == HUMAN for mover, _ in history),
            "svg": svg,
            "text": say(view),
            "events": [{"text": say(e), "isNew": e.number >= news} for e in _events(game, seat)],
            "seats": self.seats,
            "bots": list(available(game.rules)),
            "names": self.names,
            "record": kingdoms.dumps(self.game),
            "source": self.source,
        }


def _events(game, seat):
    return game.events(seat, since=max(0, len(game.history) - MAX_EVENTS))[-MAX_EVENTS:]


def _move(rules, action, clickable):
    """An action's notation, its verb, and those of its words that are drawn."""
    slots = [word.click for word in words_of(rules, action) if word.click in clickable]
    return {"notation": str(action), "verb": str(action).partition(" ")[0], "slots": slots}


def _next(picked):
    """Each word that may be clicked next, with the moves that it leads to."""
    return [(word, [*map(str, actions)]) for word, actions in picked.next.items()]
