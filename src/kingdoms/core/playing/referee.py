"""Telling which legal action a player means, or why there is none."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from typing import Any

from kingdoms.core.action import Action, Leave, Resign, tidy
from kingdoms.core.errors import IllegalAction, KingdomsError
from kingdoms.core.playing.recorded_sets import is_recorded_set
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.support.words import quote

MAX_NOTATION = 200


def judge(rules: AnyRuleset, state: Any, legal: tuple[Action, ...], attempt: object) -> Action:
    """The member of `legal` that an action, its data or its notation stands for.

    Raises:
        IllegalAction: It stands for none.
    """
    if isinstance(attempt, Action) and attempt in legal:
        return legal[legal.index(attempt)]
    if isinstance(attempt, Mapping):
        return _by_data(rules, state, legal, attempt)
    notation = _notation(attempt)
    for candidate in legal:  # first, since two may differ only by their case
        if str(candidate) == attempt:
            return candidate
    for candidate in legal:
        if tidy(str(candidate)) == notation or is_recorded_set(candidate, notation):
            return candidate
    try:
        return _spelt_otherwise(rules, state, legal, attempt, notation)
    except IllegalAction as refusal:
        if refusal.rule == "unreadable" and not getattr(refusal, "facts", None):
            refusal.facts = {"typed": notation, "example": str(legal[0]) if legal else None}
        raise


def _by_data(
    rules: AnyRuleset, state: Any, legal: tuple[Action, ...], data: Mapping[Any, Any]
) -> Action:
    if not isinstance(data.get("notation"), str):
        raise IllegalAction("unreadable", "An action's data needs its notation, as from to_dict().")
    action = judge(rules, state, legal, data["notation"])
    for name, value in action.to_dict().items():
        # A client may have put these in its own words.
        if name not in ("notation", "label", "text") and data.get(name, value) != value:
            words = f"'{action}' has {quote(value)} for {name}, not {quote(data[name])}."
            raise IllegalAction("unreadable", words, typed=str(action), example=str(action))
    return action


def _spelt_otherwise(
    rules: AnyRuleset, state: Any, legal: tuple[Action, ...], attempt: object, notation: str
) -> Action:
    offered = tuple(rules.offers(state))
    action = _recognise(rules, state, offered, notation)
    if action in legal:
        return legal[legal.index(action)]
    if action in offered and (refusal := rules.forbids(state, action)):
        raise refusal
    if action and (refusal := rules.explain(state, action)):
        raise refusal
    if not action and isinstance(attempt, Action):
        # A variant's action can be explained even if nothing lists or reads it.
        with _unless_malformed(attempt):
            refusal = rules.explain(state, attempt)
        if refusal:
            raise refusal
    example = f" One legal action is '{legal[0]}'." if legal else ""
    if action:
        raise IllegalAction(
            "not-allowed", f"'{action}' is not allowed now.{example}", action=action
        )
    word = notation.partition(" ")[0]
    for spelling, alike in chain(((tidy(str(a)), a) for a in legal), listed(rules).items()):
        if spelling.partition(" ")[0] == word:
            words = f"Cannot read {quote(notation)}: write it like '{alike}'."
            if re.sub(r"-?\d+", "0", spelling) == re.sub(r"-?\d+", "0", notation):
                words = f"A number in {quote(notation)} is out of range. Write it like '{alike}'."
            raise IllegalAction("unreadable", words)
    raise IllegalAction("unreadable", f"{quote(notation)} is no action of this game.{example}")


def _notation(attempt: object) -> str:
    if isinstance(attempt, Resign):
        raise IllegalAction("unreadable", "Resigning is not played as an action: call resign().")
    if isinstance(attempt, Leave):
        raise IllegalAction("unreadable", "Leaving is not played as an action: call leave().")
    if not isinstance(attempt, Action | str):
        raise IllegalAction("unreadable", f"Play an action or its notation, not {quote(attempt)}.")
    with _unless_malformed(attempt):
        text = str(attempt)
    if len(text) > MAX_NOTATION:
        raise IllegalAction("unreadable", f"Notation is {MAX_NOTATION} characters at most.")
    return tidy(text)


@contextmanager
def _unless_malformed(attempt: object) -> Iterator[None]:
    """An action that the caller made may hold anything in its fields."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError, KingdomsError) as error:
        raise IllegalAction("unreadable", f"This {type(attempt).__name__} is malformed.") from error


def _recognise(
    rules: AnyRuleset, state: Any, offered: tuple[Action, ...], notation: str
) -> Action | None:
    for candidate in offered:
        if tidy(str(candidate)) == notation:
            return candidate
    try:
        return rules.read(state, notation) or listed(rules).get(notation)
    except IllegalAction:
        # A variant's notation may begin like the game's own.
        if found := listed(rules).get(notation):
            return found
        raise


@lru_cache(maxsize=16)
def listed(rules: AnyRuleset) -> dict[str, Action]:
    """The ruleset's actions, by their tidied notation."""
    # A game may leave out of this list the actions that its `read` spells, if they are very many.
    lister = object.__new__(type(rules))
    vars(lister).update(rules.options, _is_for_notation=True)
    return {tidy(str(action)): action for action in lister.all_actions()}
