"""A record's text as checked JSON, of a sane size."""

import json
from typing import Any

from kingdoms.core.errors import RecordError
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.setup import whole
from kingdoms.core.stacking.building import MAX_PARTS
from kingdoms.core.support.files import decode
from kingdoms.core.support.words import quote

FORMAT = 2
MAX_BYTES = 8_000_000
MAX_ACTIONS = 250_000
MAX_NESTING = 64
TWICE = object()  # the value of a key that one JSON object has more than once
SHAPE: dict[str, tuple[Any, str]] = {
    "format": (int, "a whole number"),
    "game": (str, "a name"),
    "variants": (list, "a list of names"),
    "options": (dict, "an object"),
    "setup": (dict, "an object"),
    "actions": (list, "a list of notation"),
}
KEYS = (*SHAPE, "outcome", "old_rules")  # any other is an app's own


def check_size(size: int) -> None:
    """Refuse a record of too many bytes."""
    if size > MAX_BYTES:
        raise RecordError(f"A record is {MAX_BYTES // 10**6} MB at most.")


def check_actions(actions: list[str], rules: AnyRuleset) -> None:
    """Refuse more actions than any game of these rules has."""
    if len(actions) > MAX_ACTIONS and len(actions) > (most := rules.longest_game()):
        raise RecordError(f"A record holds {max(most, MAX_ACTIONS):,} actions at most.")


def parsed(text: object) -> dict[str, Any]:
    """The keys of a record, each of the right kind."""
    if not isinstance(text, str | bytes):
        raise RecordError(f"A record is text, not {quote(text)}.")
    check_size(len(text))
    try:
        decoded = decode(text) if isinstance(text, bytes) else text
    except UnicodeDecodeError as error:
        raise RecordError("This is no record: it is not text, or it is cut short.") from error
    if isinstance(text, str) and not text.isascii():
        check_size(len(text.encode(errors="replace")))
    if not decoded.strip():
        raise RecordError("This is no record: it is empty.")
    too_deep = RecordError(f"A record is nested {MAX_NESTING} deep at most.")
    if decoded.count("[") + decoded.count("{") > MAX_ACTIONS:
        raise RecordError(f"A record holds {MAX_ACTIONS:,} nested lists and objects at most.")
    try:
        record = json.loads(decoded.removeprefix("\ufeff"), object_pairs_hook=_object)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        raise RecordError(
            f"This is no record, or a cut one: its JSON breaks at line {error.lineno}, "
            f"column {error.colno} ({error.msg})."
        ) from error
    except ValueError as error:
        raise RecordError("This is no record: it holds an absurdly long number.") from error
    if _depth(record) > MAX_NESTING:
        raise too_deep
    _check_shape(record)
    return dict(record)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        found[key] = TWICE if key in found else value
    return found


def check_keys(value: object) -> None:
    """Programs differ over which of two values counts, so neither does."""
    if isinstance(value, dict):
        for key, item in value.items():
            if item is TWICE:
                raise RecordError(f"The record has the key {quote(key)} twice: remove one.")
            check_keys(item)
    elif isinstance(value, list):
        for item in value:
            check_keys(item)


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while nests := [item for item in level if type(item) in (list, dict)]:
        depth, level = depth + 1, []
        for nest in nests:
            level += nest.values() if isinstance(nest, dict) else nest  # type: ignore[arg-type]
    return depth


def _check_shape(record: Any) -> None:
    if not isinstance(record, dict):
        raise RecordError(f"A record is a JSON object, not {quote(record)}.")
    check_keys({key: record.get(key) for key in SHAPE})
    for key, (kind, words) in SHAPE.items():
        if key not in record:
            raise RecordError(f"The record has no {key!r}.")
        value: Any = whole(record[key]) if key == "format" else record[key]
        if type(value) is not kind:
            raise RecordError(f"The record's {key!r} must be {words}, not {quote(value)}.")
        if key == "format" and value > FORMAT:
            raise RecordError(
                f"The record has format {quote(value)}, which is newer than this version of "
                f"kingdoms reads ({FORMAT}). Upgrade to open it."
            )
        if key == "format" and value < 1:
            raise RecordError(f"There is no record format {quote(value)}.")
    if len(record["variants"]) > MAX_PARTS:
        raise RecordError(f"A record holds {MAX_PARTS} variants at most.")
