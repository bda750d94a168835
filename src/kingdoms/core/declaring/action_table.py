"""Declared actions at work: the offers, effects, refusals, events and numbers that follow."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import groupby, product
from types import FunctionType
from typing import Any, NamedTuple

from kingdoms.core.action import Action
from kingdoms.core.declaring.actions import NO_SENTENCE, RULES, Declared
from kingdoms.core.declaring.offers import SEAT, Lister, distinct, lister, player
from kingdoms.core.declaring.piece import Purse
from kingdoms.core.declaring.question import asked
from kingdoms.core.errors import IllegalAction, RulesetError
from kingdoms.core.event import Event
from kingdoms.core.makeup import as_seen_by
from kingdoms.core.messages.phrases import facts_of, filled, told_in, value_of
from kingdoms.core.support.words import quote

NO_FACTS: dict[str, Any] = {}
HOOKS = ("offers", "apply", "explain", "narrate", "all_actions")


class Known(dict[str, Any]):
    """All that an action's functions can name. A fact is worked out when it is first needed."""

    def __init__(self, declared: Declared, rules: Any, state: Any, action: Action) -> None:
        self.declared = declared
        self["self"] = self["rules"] = as_seen_by(rules, declared.owner)
        self["state"] = state
        for name, field in declared.attributes.items():
            self[name] = getattr(action, field)
        if declared.question and (now := asked(state)) and now.facts:
            self.update(now.facts)

    def __missing__(self, name: str) -> Any:
        return self.setdefault(name, (SEAT if name == "seat" else self.declared.facts[name])(self))

    def paid(self, state: Any) -> Any:
        """A state in which the mover has paid the action's prices."""
        for price, counters, to in self.declared.payments:
            payee = to(self) if to else None
            if not (payee is None or isinstance(payee, Purse)):
                raise self.declared.fault(
                    f"pays to Counters, such as self.COINS[seat], not to {quote(payee)}"
                )
            state = counters.of_seat(self["self"], self["seat"]).pay(state, self[price], to=payee)
        return state

    def effect(self, state: Any) -> Any:
        """What the method makes of a state. Its facts are still those of the position here."""
        declared = self.declared
        given = [state if name == "state" else self[name] for name in declared.parameters]
        if not declared.keywords:
            return declared.method(*given)
        return declared.method(*given, **{name: self[name] for name in declared.keywords})


class ActionTable(dict[type, Declared | None]):
    """Some declared actions, by their classes. Any other class gives `None`."""

    def __init__(self, actions: Sequence[Declared]) -> None:
        super().__init__({declared.action: declared for declared in actions})
        self.actions = actions

    def __missing__(self, kind: type) -> Declared | None:
        inherited = (each for each in self.actions if issubclass(kind, each.action))
        return self.setdefault(kind, next(inherited, None))

    def __reduce__(self) -> tuple[Any, ...]:
        return ActionTable, (self.actions,)

    @cached_property
    def by_owner(self) -> list[tuple[type, ActionTable]]:
        """A table for each class that declares some of these actions."""
        groups = groupby(self.actions, lambda declared: declared.owner)
        return [(owner, ActionTable([*actions])) for owner, actions in groups]

    @cached_property
    def offers(self) -> Lister:
        return lister(self.actions)

    @cached_property
    def players(self) -> dict[type, Callable[[Any, Any, Any], Any] | None]:
        """What plays each class of action. It fills as it is used."""
        return {}

    def player(self, kind: type) -> Callable[[Any, Any, Any], Any] | None:
        found = self[kind]
        if found and (found.payments or found.keywords):
            return self.players.setdefault(kind, partial(played, found))
        return self.players.setdefault(kind, player(found) if found else None)


def played(declared: Declared, rules: Any, state: Any, action: Action) -> Any:
    """The state after the action's prices and its method."""
    known = Known(declared, rules, state, action)
    return known.effect(known.paid(state))


class Terms(NamedTuple):
    """What was chosen, by field, and what it costs, by the name of the counters."""

    fields: dict[str, Any]
    prices: dict[str, int]


def terms(rules: Any, state: Any, action: Action) -> Terms | None:
    """The terms of an action that is legal in this state, or `None` if it is not declared."""
    if not (declared := _declaration(rules, type(action))):
        return None
    known = Known(declared, rules, state, action)
    prices: dict[str, int] = {}
    for price, counters, _ in declared.payments:
        name = counters.under(known["self"]).family
        prices[name] = prices.get(name, 0) + known[price]
    return Terms({name: known[name] for name in declared.fields}, prices)


def source(rules: Any, kind: type, field: str, seat: int) -> str | None:
    """The name of the place from which a seat chooses a field, if `among` declares one."""
    if declared := _declaration(rules, kind):
        for condition in declared.conditions:
            if condition.place and condition.field == field:
                return str(condition.place.of_seat(as_seen_by(rules, declared.owner), seat).name)
    return None


def _declaration(rules: Any, kind: type) -> Declared | None:
    actions = (each for cls in type(rules).__mro__ for each in declared_by(cls))
    return next((each for each in actions if issubclass(kind, each.action)), None)


def refusal(declared: Declared, rules: Any, state: Any, action: Action) -> IllegalAction | None:
    """The first condition that the action breaks."""
    known = Known(declared, rules, state, action)
    for condition in declared.conditions:
        if not condition.holds(known):
            reason = condition.reason
            if condition.purse and "purse" not in declared.facts:
                known.setdefault("purse", condition.purse(known))
            told = told_in(reason) if isinstance(reason, str) else {n: n for n in reason.names}
            names = [name for name, field in told.items() if name == field]
            facts = {n: known[n] for n in (*declared.fields, *names) if n not in (*RULES, "state")}
            text = filled(reason, known) if isinstance(reason, str) else reason(known)
            refused = IllegalAction(condition.rule, str(text))
            parts = facts_of(reason, known) if isinstance(reason, str) else {}
            refused.facts = parts | facts
            return refused
    return None


def event(declared: Declared, rules: Any, state: Any, action: Action) -> Event:
    """What the table is told of an action that is about to be played."""
    known, says = Known(declared, rules, state, action), declared.says
    told: Event = (
        declared.event(*[value_of(field, known) for field in told_in(says).values()])
        if isinstance(says, str)
        else says(known)
    )
    return told


def every(actions: Iterable[Declared], rules: Any) -> Iterator[Action]:
    """Each action with every value of its fields, where those are declared."""
    for declared in actions:
        if len(declared.ranges) == len(declared.fields):
            known = dict.fromkeys(RULES, as_seen_by(rules, declared.owner))
            ranges = [declared.ranges[name](known) for name in declared.fields]
            yield from (declared.action(*values) for values in product(*map(distinct, ranges)))


def declared_by(cls: type) -> list[Declared]:
    """The actions in a class's own body."""
    return [member for member in vars(cls).values() if isinstance(member, Declared)]


def written(member: Any) -> Any:
    """A class's member as its author wrote it, or `None` if it only stands for declared actions."""
    return getattr(member, "_written", member) if isinstance(member, FunctionType) else member


def install(cls: Any) -> None:
    """Give a class the hooks that its declared actions stand for, over any that it has written."""
    declared = declared_by(cls)
    for base in cls.__mro__[1:]:
        if declared_by(base) and not hasattr(base, "legal_actions"):
            raise RulesetError(f"{base.__name__} declares actions, so it must subclass the game.")
    for name, member in vars(cls).items():
        if isinstance(member, partial) and member.func is Declared:
            raise RulesetError(NO_SENTENCE)
        if isinstance(member, Declared) and any(name in vars(base) for base in cls.__mro__[1:]):
            raise RulesetError(
                f"The action {cls.__name__}.{name} has the name of a hook, or of an action that it "
                f"inherits. For the same notation, call it {name}_."
            )
    if not declared:
        return
    for each in declared:
        each.belong_to(cls)
    own = ActionTable([each for each in declared if not each.question])
    by_hand = {name: member for name, member in vars(cls).items() if name in HOOKS}
    is_game = sum("offers" in vars(base) for base in cls.__mro__) == 1  # only `Ruleset` has it

    def beneath(self: Any, hook: str) -> Any:
        return by_hand[hook].__get__(self) if hook in by_hand else getattr(super(cls, self), hook)

    def offers(self: Any, state: Any) -> Iterable[Action]:
        found = own.offers(self, state, NO_FACTS)
        if is_game:
            return found
        others: Iterable[Action] = (
            by_hand["offers"](self, state)
            if "offers" in by_hand
            else super(cls, self).offers(state)
        )
        return [*others, *found] if found else others

    def apply(self: Any, state: Any, action: Action) -> Any:
        try:
            play = own.players[type(action)]
        except KeyError:
            play = own.player(type(action))
        if play:
            return play(self, state, action)
        if "apply" in by_hand:
            return by_hand["apply"](self, state, action)
        return super(cls, self).apply(state, action)

    def explain(self: Any, state: Any, action: Action) -> IllegalAction | None:
        # What the class has written comes first, since it may rule out what a condition assumes.
        found = own[type(action)]
        refused = (
            beneath(self, "explain")(state, action) if "explain" in by_hand or not found else None
        )
        return refused or (refusal(found, self, state, action) if found else None)

    def narrate(self: Any, state: Any, action: Action) -> Any:
        if found := own[type(action)]:
            return event(found, self, state, action)
        return beneath(self, "narrate")(state, action)

    def all_actions(self: Any) -> Iterable[Action]:
        return dict.fromkeys([*beneath(self, "all_actions")(), *every(declared, self)]).keys()

    hooks: list[Any] = [offers, apply, explain, narrate, all_actions] if own else [all_actions]
    for hook in hooks:
        hook._written = by_hand.get(hook.__name__)
        setattr(cls, hook.__name__, hook)
