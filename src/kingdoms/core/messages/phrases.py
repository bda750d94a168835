"""Sentences with blanks, such as "Seat {seat} covers {square}.", and the prompts made of them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from string import Formatter
from typing import Any

import attrs

from kingdoms.core.errors import RulesetError
from kingdoms.core.messages.plain import plain
from kingdoms.core.support.data import SentenceJson
from kingdoms.core.support.words import quote


def spelt(value: object) -> str:
    """A value as notation has it. A tuple, such as a row and a column, is one word: `0,1`."""
    if type(value) is frozenset:  # whose own order differs from run to run
        return ",".join(sorted(map(spelt, value))) or "nothing"
    return ",".join(map(spelt, value)) if type(value) is tuple else str(value)


@lru_cache(maxsize=1024)
def blanks(phrase: str) -> tuple[str, ...]:
    """The names that a phrase needs, in order: `card` for `{card.name}`."""
    try:
        fields = [field for _, field, _, _ in Formatter().parse(phrase) if field is not None]
    except ValueError as error:
        raise RulesetError(f"The braces do not pair up in {quote(phrase)}.") from error
    return tuple(dict.fromkeys(re.split(r"[.\[]", field)[0] for field in fields))


@lru_cache(maxsize=1024)
def told_in(phrase: str) -> dict[str, str]:
    """All that a phrase tells, by name: `{card.name}` tells `card`, and `{card.suit}` only that."""
    fields = [field for _, field, _, _ in Formatter().parse(phrase) if field is not None]
    told = {}
    for field in fields:
        whole = re.split(r"[.\[]", field)[0]
        if whole in fields or f"{whole}.name" in fields:
            told[whole] = whole
        else:
            told[re.sub(r"\W+", "_", field).strip("_")] = field
    return told


def of_told(phrase: str) -> str:
    """The phrase with those names in its blanks."""
    for name, field in told_in(phrase).items():
        phrase = re.sub(rf"{{{re.escape(field)}(?=[!:}}])", f"{{{name}", phrase)
    return phrase


def value_of(field: str, known: Mapping[str, object]) -> object:
    """What a blank stands for."""
    return known[field] if field.isidentifier() else Formatter().get_field(field, (), known)[0]


class _Filler(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return format(value, format_spec) if format_spec else spelt(value)


def filled(phrase: str, facts: Mapping[str, object]) -> str:
    """The phrase with its blanks filled in."""
    return _Filler().vformat(phrase, (), facts)


def facts_of(phrase: str, known: Mapping[str, object]) -> dict[str, object]:
    """What each blank with a dot stands for: `battle_target` for `{state.battle.target}`."""
    fields = [field for _, field, _, _ in Formatter().parse(phrase) if field and "." in field]
    names = [re.sub(r"^(self|rules|state)\.", "", field).replace(".", "_") for field in fields]
    return {n: value_of(f, known) for n, f in zip(names, fields, strict=True)}


class PromptJson(SentenceJson):
    name: str


@attrs.frozen
class Prompt:
    """What the seat to move is asked. Its `str` finishes "Seat 0 to…", as in `claim a domino`.

    A game's `prompt` hook makes one with `Prompt.of`.

    Attributes:
        name: The id of the step or question, such as `claim`.
        phrase: Its words, with a blank such as `{domino}` for a fact.
    """

    name: str
    phrase: str
    _facts: tuple[tuple[str, object], ...] = attrs.field(default=(), repr=False)

    @classmethod
    def of(cls, name: str, phrase: str, /, **facts: object) -> "Prompt":
        """A prompt with its facts: `Prompt.of("place", "place {domino}", domino=view.domino)`."""
        return cls(name, phrase, tuple(facts.items()))

    @property
    def facts(self) -> dict[str, Any]:
        """What it speaks of, by name, for a client that words it anew."""
        return dict(self._facts)

    def to_dict(self) -> PromptJson:
        """Its `name`, `text` and `facts`, JSON-ready."""
        return {"name": self.name, "text": str(self), "facts": plain(self.facts)}

    def __str__(self) -> str:
        return filled(self.phrase, self.facts)
