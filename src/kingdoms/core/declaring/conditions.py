"""What an action can require: that a test passes, that a field is among some values, or a price."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from inspect import signature
from typing import Any, NamedTuple

from kingdoms.core.declaring.piece import Piece, Purse, Source
from kingdoms.core.errors import RulesetError
from kingdoms.core.support.words import is_name, quote

Reason = str | Callable[..., str]


class Formula(NamedTuple):
    """A function whose parameters say by their names what it is to be given."""

    function: Callable[..., Any]
    names: tuple[str, ...]

    @classmethod
    def of(cls, given: Any) -> Formula:
        if isinstance(given, type) or not callable(given):
            values = tuple(given) if isinstance(given, Iterable) and iter(given) is given else given
            return cls(lambda: values, ())
        parameters = signature(given).parameters.values()
        return cls(given, tuple(each.name for each in parameters if each.default is each.empty))

    def __call__(self, known: Mapping[str, Any]) -> Any:
        return self.function(*[known[name] for name in self.names])


class Condition(NamedTuple):
    """A test with its refusal. Every kind of condition becomes one."""

    rule: str
    reason: str | Formula
    test: Formula
    field: str | None = None  # if set, the test gives the values that this field may have
    purse: Formula | None = None  # what the mover has to pay with, for the reason
    place: Named | None = None  # if its values are the cards there

    def holds(self, known: Mapping[str, Any]) -> bool:
        return known[self.field] in self.test(known) if self.field else bool(self.test(known))


class Named:
    """A piece that an action names. A subclass may put another in its place."""

    def __init__(self, piece: Any) -> None:
        self.piece = piece
        self.attribute: str | None = None

    def look_in(self, owner: type) -> None:
        members = (item for cls in owner.__mro__ for item in vars(cls).items())
        self.attribute = next((name for name, each in members if each is self.piece), None)

    def under(self, rules: Any) -> Any:
        return getattr(rules, self.attribute) if self.attribute else self.piece

    def of_seat(self, rules: Any, seat: int) -> Any:
        piece = self.under(rules)
        return piece[seat] if piece.per_seat else piece


class FromPlace(NamedTuple):
    """What `among` makes of a place."""

    rule: str
    reason: str | Formula | None
    field: str
    place: Source[Any]

    def condition(self, place: Named) -> Condition:
        def cards(rules: Any, state: Any, seat: int) -> Any:
            return place.of_seat(rules, seat).candidates(state, seat)

        absent = Formula(lambda rules, card: place.under(rules).absence(card), ("self", self.field))
        test = Formula(cards, ("self", "state", "seat"))
        return Condition(self.rule, self.reason or absent, test, self.field, place=place)


class Price(NamedTuple):
    """What `pays` makes."""

    rule: str
    reason: str | Formula | None
    name: str
    amount: Formula
    counters: Purse
    to: Purse | Formula | None

    def condition(self, counters: Named, earlier: Iterable[str]) -> Condition:
        """Given the names of the earlier prices that come out of the same counters."""

        def left(rules: Any, state: Any, seat: int, *spent: int) -> Any:
            return state.get(counters.of_seat(rules, seat)) - sum(spent)

        def affords(price: int, rules: Any, *position: Any) -> Any:
            return counters.under(rules).checked(price) <= left(rules, *position)

        def shortfall(rules: Any, price: int, purse: int) -> Any:
            return counters.under(rules).shortfall(price, purse)

        names = ("self", "state", "seat", *earlier)
        reason = self.reason or Formula(shortfall, ("self", self.name, "purse"))
        test = Formula(affords, (self.name, *names))
        return Condition(self.rule, reason, test, purse=Formula(left, names))


def need(rule: str, reason: Reason, test: Callable[..., object]) -> Condition:
    """A condition of an `action`, which gives both its offers and its refusal.

    Args:
        rule: The refusal's id, such as `must-pay`.
        reason: Its sentence, with blanks such as `{card.name}`, or a function that gives it.
        test: What must be true, such as `lambda state, seat: state.hands[seat]`.
    """
    rule = _rule(rule)
    if not callable(test):
        raise RulesetError(f"The test of {rule} must be a function, such as `lambda state: …`.")
    return Condition(rule, _reason(reason) or "", Formula.of(test))


def among(
    rule: str | None = None,
    reason: Reason | None = None,
    /,
    **field: Source[Any] | Callable[..., Iterable[object]],
) -> Condition | FromPlace:
    """A condition that lists a field's candidates, so that only those are tried.

    `among(card=HAND)` needs no more: a place gives the field's every value, and the refusal. Of a
    place that each seat has, it is the mover's. Of cards that lie face down, the candidates are
    those that the mover knows to be there.

    Args:
        rule: The id of the refusal for any other value. A place has one: `card-in-hand`.
        reason: As for `need`. A place has one: "You have no QS."
        **field: One field, and its place or a function that gives its values now.
    """
    if len(field) != 1:
        raise RulesetError("`among` takes one field, as in `card=HAND` or `card=lambda state: …`.")
    ((name, values),) = field.items()
    if isinstance(values, Source):
        return FromPlace(_rule(rule, f"{name} in {_word(values)}"), _reason(reason), name, values)
    if not callable(values):
        raise RulesetError(
            f"among({name}=…) takes a place for cards or a function, not {quote(values)}. For "
            f"values that never change, give the action itself {name}=…"
        )
    if rule is None or reason is None:
        raise RulesetError(
            f"With a function, `among` needs its refusal: among(rule, reason, {name}=…)."
        )
    return need(rule, reason, values)._replace(field=name)


def pays(
    counters: Purse,
    rule: str | None = None,
    reason: Reason | None = None,
    /,
    *,
    to: Purse | Callable[..., Purse] | None = None,
    **price: int | Callable[..., int],
) -> Price:
    """A condition that the mover can afford a price, which is then paid before the method runs.

    Args:
        counters: What it is paid in: `pays(COINS, price=2)`. For several kinds, give several.
        rule: The refusal's id, if not one such as `enough-coins`.
        reason: As for `need`, and `{purse}` is what the mover has. By default it tells both.
        to: The counters that get it, if not the supply: `POT`, or a function such as
            `lambda self, lord: self.COINS[lord]`.
        **price: One number, or a function that gives it. It is a fact, by the name that you give.
    """
    if not isinstance(counters, Purse):
        raise RulesetError(f"`pays` takes its Counters first, not {quote(counters)}.")
    if len(price) != 1:
        raise RulesetError("`pays` takes one price, by a name: pays(COINS, price=2).")
    if counters.secret and not counters.per_seat:
        raise counters.fault("may be hidden from the mover, and `pays` would give it away")
    if not (to is None or isinstance(to, Purse) or callable(to)):
        raise RulesetError(f"`pays` goes to Counters or a function of them, not to {quote(to)}.")
    ((name, amount),) = price.items()
    return Price(
        _rule(rule, f"enough {_word(counters)}"),
        _reason(reason),
        name,
        Formula.of(amount if callable(amount) else counters.checked(amount)),
        counters,
        Formula.of(to) if callable(to) else to,
    )


def _rule(rule: str | None, words: str = "") -> str:
    if rule is None and words:
        return "-".join(re.findall("[a-z0-9]+", words.lower()))
    if rule is None or not is_name(rule):
        raise RulesetError(f"A rule id is lower-case words joined by hyphens, not {quote(rule)}.")
    return rule


def _reason(reason: Reason | None) -> str | Formula | None:
    return reason if reason is None or isinstance(reason, str) else Formula.of(reason)


def _word(piece: Piece[Any]) -> str:
    return piece.family.rpartition(".")[2]
