"""What everyone at the table can see."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NoReturn

import attrs

from kingdoms.core import view
from kingdoms.core.declaring.key import Key
from kingdoms.core.makeup import one_game
from kingdoms.core.playing.figures import figures, has_own_redeal, is_known
from kingdoms.core.support.value import quick
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.board.score import Bonus, Score
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.state import Slot, State

if TYPE_CHECKING:
    from kingdoms.games.kingdomino.rules import Kingdomino


@quick
@attrs.frozen
class View(view.View):
    """Kingdomino as any seat sees it: everything but the order of the undealt dominoes.

    Attributes:
        kingdoms: Each seat's kingdom.
        discards: How many dominoes each seat has discarded.
        columns: The dominoes still to be placed this round, and the column to claim from.
        claiming: The seats whose kings are off the columns and must claim, the next first.
        domino: The domino to place now; `None` while a king claims, and at the end.
        unseen: The dominoes that have not been dealt, in number order.
        deck_size: How many of those will be dealt.
    """

    if TYPE_CHECKING:
        rules: Kingdomino = attrs.field(default=None, kw_only=True)

    kingdoms: tuple[Kingdom, ...]
    discards: tuple[int, ...]
    columns: tuple[tuple[Slot, ...], tuple[Slot, ...]]
    claiming: tuple[int, ...]
    domino: Domino | None
    unseen: tuple[Domino, ...]
    deck_size: int

    @property
    def scores(self) -> tuple[Score, ...]:
        """Each seat's itemised score as it stands, less what depends on a secret kept from you."""
        # Worked out on demand, since most views are never asked.
        visible: Any = _VisibleState(self)
        with suppress(Exception):
            scores = tuple(_itemised(self.rules, visible))
            if not visible.missed and type(self.rules).view is self.rules.makeup.game.view:
                return scores
        redealing = has_own_redeal(self) or bool(visible.missed & {"deck", "spare"})
        guessed = figures(self, lambda state: [*_itemised(self.rules, state)], redealing=redealing)
        return tuple(_agreed([*scores]) for scores in zip(*guessed, strict=True))

    def __str__(self) -> str:
        from kingdoms.games.kingdomino.drawing import view_text

        return view_text(self)

    def svg(self) -> str:
        """The kingdoms and the columns as a picture."""
        from kingdoms.games.kingdomino.drawing import view_svg

        return view_svg(self)


class _VisibleState:
    """The part of a state that a view shows. Scores that need no more need no guesses."""

    def __init__(self, shown: View) -> None:
        self._view, self.domino = shown, shown.domino
        self.missed: set[str] = set()  # what a rule asked for in vain; it may catch the error
        self.kingdoms, self.discards, self.claiming = shown.kingdoms, shown.discards, shown.claiming
        self.current, self.upcoming = shown.columns

    def get(self, key: Key[Any]) -> Any:
        if not is_known(self._view, key):
            self.missed.add("extras")
        return self._view.get(key)

    def __getattr__(self, name: str) -> NoReturn:
        self.missed.add(name)
        raise AttributeError(name)


def _itemised(rules: Kingdomino, state: State) -> Iterator[Score]:
    """Each seat's score, with a line for whatever a variant's `scores` adds."""
    for seat, total in enumerate(one_game(rules).scores(state)):
        score = rules.score(state, seat)
        bonuses = score.bonuses
        if total != score.total:
            bonuses += (Bonus("other", total - score.total),)
        yield Score(score.areas, bonuses, total)


def _agreed(scores: list[Score]) -> Score:
    first, *others = dict.fromkeys(scores)
    areas = tuple(area for area in first.areas if all(area in s.areas for s in others))
    bonuses = tuple(bonus for bonus in first.bonuses if all(bonus in s.bonuses for s in others))
    points = [area.points for area in areas] + [bonus.points for bonus in bonuses]
    return Score(areas, bonuses, sum(points))
