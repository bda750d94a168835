"""Having any bot choose among only some of its actions."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

import attrs

from kingdoms.core.action import Action
from kingdoms.core.game import Game
from kingdoms.core.playing import sampling
from kingdoms.core.view import View

V = TypeVar("V", bound=View)


def narrowed(view: V, actions: Iterable[Action]) -> V:
    """The view with only these of its legal actions. Its samples have the others too."""
    fields = {field.alias: getattr(view, field.name) for field in attrs.fields(type(view))}
    kind: type = type(view)
    made: V = _narrow(kind)(**fields | {"legal_actions": tuple(actions)})
    return made


@lru_cache(maxsize=16)
def _narrow(kind: type) -> type:
    def misfit(view: View, game: Game[Any, Any]) -> str | None:
        if view.seat in game.waiting:
            legal = game.turned_to(view.seat).legal_actions
            if {*view.legal_actions} <= {*legal}:
                view = view.replace(legal_actions=legal)
        return sampling.misfit(view, game)

    return type(kind.__name__, (kind,), {"__slots__": (), "_misfit": misfit})
