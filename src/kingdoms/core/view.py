"""What one seat may know."""

from __future__ import annotations

from random import Random
from typing import Any, Self

import attrs

from kingdoms.core.action import Action
from kingdoms.core.declaring import hidden
from kingdoms.core.declaring.public import copier
from kingdoms.core.declaring.question import asked, waiting
from kingdoms.core.errors import RulesetError
from kingdoms.core.game import Game, sampled
from kingdoms.core.messages.phrases import Prompt
from kingdoms.core.messages.plain import plain, plain_fields, refuse_fields
from kingdoms.core.outcome import Outcome
from kingdoms.core.playing import leaving, sampling
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.state import Extensible

MOST_DEALS = 10_000


@attrs.frozen
class View(Extensible):
    """What one seat may know now: safe to send to that player, and all that a bot gets.

    A game subclasses it with `@attrs.frozen` and its own fields. `Game.view` fills in these.

    Attributes:
        rules: The ruleset in play.
        seat: Whose view it is; `None` is a spectator.
        to_move: The seat that must act; `None` once the game is over.
        legal_actions: This seat's actions; empty unless it is one of those `waiting`.
        outcome: The result; `None` until the end.
    """

    rules: AnyRuleset = attrs.field(default=None, kw_only=True)
    seat: int | None = attrs.field(default=None, kw_only=True)
    to_move: int | None = attrs.field(default=None, kw_only=True)
    legal_actions: tuple[Action, ...] = attrs.field(default=(), kw_only=True, repr=False)
    outcome: Outcome | None = attrs.field(default=None, kw_only=True)

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        refuse_fields(cls)

    @classmethod
    def of(cls, state: Any, /, **others: Any) -> Self:
        """A view with the state's `Public` fields, and these for the rest. It suits `view`."""
        own: type = cls
        made: Self = copier(state.__class__, own)(state, **others)
        return made

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that may act now, as in `Game.waiting`."""
        return waiting(self, self.to_move)

    @property
    def absent(self) -> tuple[int, ...]:
        """The seats that have left, as in `Game.absent`."""
        return leaving.absent(self)

    @property
    def prompt(self) -> Prompt | None:
        """What the seat to move is asked, by a question or by the game; `None` at the end."""
        if self.to_move is None:
            return None
        return now.prompt if (now := asked(self)) else self.rules.prompt(self)

    def sample(self, rng: Random) -> Game[Any, Self]:
        """A playable game that looks just like this from this seat, its secrets dealt anew.

        It is over only if the game is, the same seats are waiting, and this seat has the same legal
        actions. It has no history and no record.

        Raises:
            RulesetError: The rules' `redeal` gives no such position, or too seldom.
        """
        # Dealing again from scratch keeps the odds of the positions that fit in proportion.
        for _ in range(MOST_DEALS):
            game = sampled(self.rules, sampling.redealt(self, rng), self.outcome)
            if not (misfit := self._misfit(game)):
                return game
        viewer = "a spectator" if self.seat is None else f"seat {self.seat}"
        raise RulesetError(
            f"None of {MOST_DEALS:,} guesses at the secrets of {self.rules} fits the view of "
            f"{viewer}: in the last, {misfit}. Have `redeal` guess only what can still be true."
        )

    def guess(self, rng: Random) -> Any:
        """The state of such a sample, for a bot that calls the rules itself."""
        if self.rules.makeup.is_shipped:  # the tests hold every guess of theirs to fit
            return sampling.redealt(self, rng)
        return View.sample(self, rng).state

    def _misfit(self, game: Game[Any, Any]) -> str | None:
        return sampling.misfit(self, game)  # a view with narrowed actions asks less

    def to_dict(self) -> dict[str, Any]:
        """Every field and property, JSON-ready.

        `extras` has variants' values by key name. A key for each seat gives a list, and a secret
        that this seat cannot see is `None`.
        """
        shown = {key.name: plain(value) for key, value in self.extras if key.name[0] != "_"}
        for key in self.rules.makeup.described_keys if self.rules else ():
            owns = key.each(range(self.rules.players))
            if key.public or key.secret:
                values = [
                    plain(self.get(own)) if hidden.is_seen(self, own) else None for own in owns
                ]
                shown = {
                    name: value
                    for name, value in shown.items()
                    if name not in [o.name for o in owns]
                }
                shown[key.name] = values if key.per_seat else values[0]
        for piece in self.rules.makeup.pieces if self.rules else ():
            shown |= piece.as_json(self)
        return plain_fields(self, skip="extras") | {"extras": shown}

    def __str__(self) -> str:
        from kingdoms.drawing.fallback import view_text

        return view_text(self)

    def svg(self) -> str:
        """The table as a picture."""
        from kingdoms.drawing.fallback import view_svg

        return view_svg(self)

    def _repr_svg_(self) -> str:
        return self.svg()
