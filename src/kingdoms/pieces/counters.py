"""Counters that seats earn and pay, and a badge that one of them holds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, Self

import attrs

from kingdoms.core.declaring.annotations import Seat
from kingdoms.core.declaring.key import H
from kingdoms.core.declaring.piece import Piece, Purse
from kingdoms.core.event import listener
from kingdoms.core.support.numbers import is_whole
from kingdoms.core.support.words import quote
from kingdoms.pieces.declaring import check_name, label_for

if TYPE_CHECKING:
    from kingdoms.core.protocol import AnyRuleset
    from kingdoms.core.setup import Setup

PLENTY = 65_535
MOST_SEATS = 32


@attrs.frozen(init=False, eq=False, repr=False)
class Counters(Purse):
    """Coins, sheep or points, so many for each seat: `COINS = Counters("coins", 3)`.

    It is a [`Key`][kingdoms.Key], so `state.get(self.COINS[seat])` is a seat's number.

    Args:
        name: Unique to the variant. Its last word is what players call them.
        start: How many each seat starts with, or a function of `self` that gives that.
        most: The most that a seat can hold. Any more are not earned. It makes encodings smaller.
        secret: Whether only their seat sees them. That needs `most`: a sample guesses up to it.
        per_seat: Say `False` for one heap on the table, such as a pot.
        label: What players call them, if not that word.
        lasts: Whether each game of a match starts with what the last one left.
    """

    start: Callable[[Any], int] | None = attrs.field(default=None, kw_only=True)
    most: int | None = attrs.field(default=None, kw_only=True)

    def __init__(
        self,
        name: str,
        start: int | Callable[[Any], int] = 0,
        *,
        most: int | None = None,
        secret: bool = False,
        per_seat: bool = True,
        label: str = "",
        lasts: bool = False,
    ) -> None:
        check_name(name)
        label = label_for(name, label)
        self.__attrs_init__(
            name,
            0 if callable(start) else start,
            public=not secret,
            secret=secret,
            per_seat=per_seat,
            label=label[0].upper() + label[1:],
            between=(0, most if type(most) is int and most > 0 else PLENTY),
            kind=int,
            start=start if callable(start) else None,
            most=most,
            lasts=lasts,
        )
        if most is not None and not (type(most) is int and most > 0):
            raise self.fault(f"needs a whole number above 0 for `most`, not {quote(most)}")
        if secret and most is None:
            raise self.fault("is secret, so it needs `most`: a sample guesses up to that")
        if self.start and not per_seat:
            raise self.fault("is one heap, so it starts with a number: let `start` earn any more")
        self._check_start(self.default)

    def earn(self, state: H, amount: int = 1, *, show: bool = False) -> H:
        """The state with so many more, from the supply.

        With `show`, the table sees the amount even of secret counters, though not the total.
        """
        return self._change(state, self.checked(amount), show)

    def pay(
        self, state: H, amount: int = 1, *, to: Counters | None = None, show: bool = False
    ) -> H:
        """The state with so many fewer, which go to the supply or `to` others: `self.COINS[1]`.

        `show` is as for `earn`.

        Raises:
            RulesetError: There are too few. An action [with a price][kingdoms.pays] sees to that.
        """
        held = state.get(self)
        if self.checked(amount) > held:
            raise self.fault(
                f"cannot pay {amount} out of {held}: give the action `pays`, or pay what there is"
            )
        state = self._change(state, -amount, show)
        return to.earn(state, amount, show=show) if to else state

    def laid_out(self, rules: AnyRuleset, setup: Setup, state: H) -> H:
        if self.start:
            start = self._check_start(self.start(rules))
            for own in self.each(range(rules.players)):
                state = state.put(own, start)
        return state

    def for_seat(self, seat: int) -> Self:
        # A state holds its keys, and a function would keep it from being pickled.
        return super().for_seat(seat).changed(start=None)

    def _change(self, state: H, by: int, show: bool) -> H:
        held, most = state.get(self), self.most
        now = most if most and held + by > most else held + by
        if now > PLENTY and not most:
            raise self.fault(f"would be {now:,}. For more than {PLENTY:,}, give it a larger `most`")
        if not (show and self.secret):  # or a short payment would tell of a full purse
            by = now - held
        if by and (listen := listener()):
            from kingdoms.pieces.events import CountersChanged

            sight = "all" if not self.secret else "amount" if show else "nothing"
            listen(CountersChanged(self.family, self.seat, by, now, label=self.label, sight=sight))
        return state.put(self, now)

    def checked(self, amount: int) -> int:
        if not ((type(amount) is int and amount >= 0) or is_whole(amount, 0)):
            raise self.fault(f"is earned and paid in whole numbers from 0, not {quote(amount)}")
        return amount

    def shortfall(self, price: int, held: int) -> str:
        label = self.label.lower() if self.label[1:].islower() else self.label
        holder = "the table has" if self.seat is None and not self.per_seat else "you have"
        return f"Not enough {label}: that costs {price}, and {holder} {held}."

    def _check_start(self, start: int) -> int:
        if not is_whole(start, 0, self.most or PLENTY):
            raise self.fault(f"must start at 0 to {self.most or PLENTY}, not at {quote(start)}")
        return start


@attrs.frozen(init=False, eq=False, repr=False)
class Badge(Piece[int | None]):
    """A token that one seat holds, such as a crown for the largest army: `Badge("crown")`.

    It is a [`Key`][kingdoms.Key], so `state.get(self.CROWN)` is that seat, or at first `None`.

    Args:
        name: Unique to the variant. Its last word is what players call it.
        label: What players call it, if not that word.
        lasts: Whether its holder keeps it for the next game of a match.
    """

    def __init__(self, name: str, *, label: str = "", lasts: bool = False) -> None:
        check_name(name)
        seats, label = (0, MOST_SEATS - 1), label_for(name, label)
        self.__attrs_init__(
            name, None, public=True, label=label, between=seats, kind=Seat | None, lasts=lasts
        )

    def give(self, state: H, seat: int | None) -> H:
        """The state in which that seat holds it. `None` puts it back on the table."""
        holder = state.get(self)
        if seat != holder and (listen := listener()):
            from kingdoms.pieces.events import BadgeMoved

            source = "" if holder is None else f" from seat {holder}"
            taken = f"Seat {seat} takes the {self.label}{source}."
            words = f"Seat {holder} loses the {self.label}." if seat is None else taken
            listen(BadgeMoved(self.name, holder, seat, words=words))
        return state.put(self, seat)

    def award(
        self,
        state: H,
        counts: Iterable[int] | Mapping[int, int],
        *,
        at_least: int = 1,
        ties: Literal["holder", "nobody"] = "holder",
    ) -> H:
        """The state in which the seat with the most holds it.

        Args:
            state: The position.
            counts: A number for each seat, in their order or by seat.
            at_least: With fewer than this, nobody holds it.
            ties: Who holds it if several have the most: its `holder` if that is one of them, or
                else `nobody`.
        """
        if ties not in ("holder", "nobody"):
            raise self.fault(f"settles ties by 'holder' or 'nobody', not {quote(ties)}")
        had = dict(counts.items() if isinstance(counts, Mapping) else enumerate(counts))
        leaders = [seat for seat, n in had.items() if n == max(at_least, *had.values())]
        if ties == "holder" and state.get(self) in leaders:
            return state
        return self.give(state, leaders[0] if len(leaders) == 1 else None)
