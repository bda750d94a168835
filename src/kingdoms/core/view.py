"""What one seat may know."""

from __future__ import annotations

from random import Random
from typing import Any, Self

import attrs

from kingdoms.core.action import Action
from kingdoms.core.game import Game, sampled
from kingdoms.core.outcome import Outcome
from kingdoms.core.plain import plain, plain_fields
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.state import Extensible
from kingdoms.core.value import frozen


@frozen
class View(Extensible):
    """What one seat may know now: safe to send to that player, and all that a bot gets.

    A game subclasses it with `@attrs.frozen` and its own fields. `Game.view` fills in these.

    Attributes:
        rules: The ruleset in play.
        seat: Whose view it is; `None` is a spectator.
        to_move: The seat that must act; `None` once the game is over.
        legal_actions: This seat's actions; empty unless it is to move.
        outcome: The result; `None` until the end.
    """

    rules: AnyRuleset = attrs.field(default=None, kw_only=True)
    seat: int | None = attrs.field(default=None, kw_only=True)
    to_move: int | None = attrs.field(default=None, kw_only=True)
    legal_actions: tuple[Action, ...] = attrs.field(default=(), kw_only=True, repr=False)
    outcome: Outcome | None = attrs.field(default=None, kw_only=True)

    def sample(self, rng: Random) -> Game[Any, Self]:
        """A playable game that looks just like this from this seat, its secrets dealt anew.

        It has no history and no record.
        """
        return sampled(self.rules, self._redealt(rng), self.outcome)

    def _redealt(self, rng: Random) -> Any:
        state = self.rules.redeal(self, rng)
        for key, value in self.extras:
            if all(key != held for held, _ in state.extras):
                state = state.put(key, value)
        return state

    def to_dict(self) -> dict[str, Any]:
        """Every field and property, JSON-ready. `extras` has variants' values by key name."""
        shown = {key.name: plain(value) for key, value in self.extras}
        return plain_fields(self, skip="extras") | {"extras": shown}

    def __str__(self) -> str:
        from kingdoms.core.drawing import plain_text

        return plain_text(self)

    def svg(self) -> str:
        """The table as a picture."""
        from kingdoms.core.drawing import plain_svg

        return plain_svg(self)

    def _repr_svg_(self) -> str:
        return self.svg()
