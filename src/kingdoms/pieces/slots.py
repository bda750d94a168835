"""Cards side by side, each in a numbered slot."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

import attrs

from kingdoms.core.declaring.key import H, Holder
from kingdoms.core.errors import RulesetError
from kingdoms.core.support.numbers import is_whole
from kingdoms.core.support.words import quote
from kingdoms.pieces import choosing, moving, slotting
from kingdoms.pieces.box import EVERYONE, Zone
from kingdoms.pieces.choosing import Positions
from kingdoms.pieces.declaring import under
from kingdoms.pieces.place import C, Place
from kingdoms.pieces.places import Deck
from kingdoms.pieces.sight import Sight
from kingdoms.pieces.spread import Spread

if TYPE_CHECKING:
    from kingdoms.core.protocol import AnyRuleset
    from kingdoms.core.view import View

MOST_SLOTS = 200


class _Gap(Enum):
    EMPTY = "empty"

    def __repr__(self) -> str:
        return "Slots.EMPTY"


@attrs.frozen(init=False, eq=False, repr=False)
class Slots(Place[C]):
    """Cards side by side, which stay where they are put: `Slots("row", DECK, 4, per_seat=True)`.

    `state.get(place)` has an item for each slot, which is `Slots.EMPTY` where there is no card, and
    a verb's `at` counts slots. A card that comes in goes to the first empty one, and lies as `face`
    says. Everyone sees which slot a card leaves or goes to.

    Args:
        name: Unique to the variant. Its last word is what players call it.
        deck: Whose cards they hold.
        size: How many slots there are, or a function of `self` that gives that.
        face: `down` or `up`. A seat's may also face `in`, for it alone to see, or `out`, for the
            other seats.
        per_seat: Whether each seat has its own, which are `SLOTS[seat]`.
        label: What players call them, if not that word.
    """

    EMPTY: ClassVar[Any] = _Gap.EMPTY
    _FACES = "down", "up", "in", "out"

    size: Any = attrs.field(default=0, kw_only=True)
    position: int | None = attrs.field(default=None, kw_only=True)  # if it is one slot of them

    def __init__(
        self,
        name: str,
        deck: Deck[C],
        size: int | Callable[[Any], int],
        *,
        face: Literal["down", "up", "in", "out"] = "down",
        per_seat: bool = False,
        label: str = "",
    ) -> None:
        self._declare(name, deck, face, label, size=size, per_seat=per_seat)
        if face in ("in", "out") and not per_seat:
            raise self.fault(f"has face={face!r}, which needs per_seat=True")

    def slot(self, at: int) -> Self:
        """One slot as a place of its own, for any verb: `self.ROW[seat].slot(2)`."""
        if self.per_seat:
            raise self._absent(None)
        if self.position is not None or not is_whole(at, 0):
            raise self.fault(f"has no slot {quote(at)}")
        return self.changed(name=f"{self.name} {at}", position=at)

    def turn(self, state: H, at: Positions | None = None, *, up: bool = True) -> H:
        """Turn cards face up, to stay so, or back again. By default all of them are turned."""
        spread, zone = self._find(state)
        if self.face == "up":
            raise self.fault("lies face up, so its cards are not turned")
        cards = slotting.cards(spread, zone) if at is None else choosing.in_slots(spread, zone, at)
        return state.put(self.store, moving.turn(spread, zone, cards, up))

    def filled(self, holder: Holder) -> tuple[int, ...]:
        """The slots that have a card, in a state or a view."""
        return self._slots(holder, 1)

    def unturned(self, holder: Holder) -> tuple[int, ...]:
        """The slots whose cards have not been turned up, in a state or a view."""
        return self._slots(holder, 2)

    def _slots(self, holder: Holder, step: int) -> tuple[int, ...]:
        found, zone = self._either(holder)
        zones = slotting.within(found.box, zone)[::step]
        return tuple([found.box.zones[each].slot for each in zones if found.piles[each]])

    def _either(self, holder: Holder) -> tuple[Any, int]:
        return self._find(holder, Sight if type(holder.get(self.store)) is Sight else Spread)

    def _absent(self, found: Spread | Sight | None) -> RulesetError:
        whole = self.name.rpartition(" ")[0]
        if found and self.position is not None and whole in found.box.index:
            return choosing.fault(whole, f"has no slot {self.position}")
        return super()._absent(found)

    def candidates(self, state: Any, seat: int) -> tuple[C, ...]:
        return tuple([card for card in super().candidates(state, seat) if card is not self.EMPTY])

    def missing(self, holder: Any) -> tuple[C, ...]:
        found, zone = self._either(holder)
        slots = slotting.by_slot(found.box, found.piles, zone)
        return tuple([found.box.named(slot)[0] if slot else self.EMPTY for slot in slots])

    def zones(self, rules: AnyRuleset) -> list[Zone]:
        if not is_whole(size := under(rules, self.size), 1, MOST_SLOTS):
            raise self.fault(f"needs from 1 to {MOST_SLOTS} slots, not {quote(size)}")
        found, seats = [], (1 << rules.players) - 1
        for seat, zone in enumerate(super().zones(rules)):
            seers = {"down": 0, "up": EVERYONE, "in": 1 << seat, "out": seats ^ 1 << seat}
            found += slotting.zones(zone.replace(seers=seers[self.face]), size)
        return found

    def _as_json(self, view: View) -> Any:
        shown, down = [], () if self.face == "up" else self.unturned(view)
        for at, card in enumerate(view.get(self)):
            slot = self.slot(at)
            cards = () if card is self.EMPTY else (card,)
            shown.append(slot._listed(view, cards) | {"face_up": bool(cards) and at not in down})
        return shown
