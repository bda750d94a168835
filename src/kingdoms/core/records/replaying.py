"""Playing a record again, and holding it to the result that it had."""

import json
import re
from contextlib import suppress
from typing import Any

from kingdoms.core.declaring.own_pieces import in_setup
from kingdoms.core.errors import KingdomsError, RecordError
from kingdoms.core.game import Game, begin
from kingdoms.core.makeup import is_shipped
from kingdoms.core.records.old_rules import FORMAT_1, UNCORRECTED, old_ruleset
from kingdoms.core.records.parsing import (
    check_actions,
    check_keys,
)
from kingdoms.core.setup import Setup, copy_setup, recorded, whole
from kingdoms.core.stacking.building import build, resolve
from kingdoms.core.support.words import quote

RESULT = ("ranks", "scores", "reason")


def of_format_2(record: dict[str, Any]) -> Game[Any, Any]:
    """The game, unless today's rules give it another outcome than the record holds."""
    check_keys({key: record.get(key) for key in ("outcome", "old_rules")})
    if (edition := record.get("old_rules")) not in (None, FORMAT_1, UNCORRECTED):
        raise RecordError(f"The record's 'old_rules' cannot be {quote(edition)}.")
    if not (record.get("outcome") is None or _is_result(record["outcome"])):
        raise RecordError(
            "The record's 'outcome' must be null, or have ranks, scores and a reason."
        )
    game = _played(record, edition)
    found = result_of(game)
    held = record.get("outcome", found)
    if found != (held and {key: held[key] for key in RESULT}):
        raise RecordError(
            f"The record's game {_in_words(held)}, but under today's {game.rules} it "
            f"{_in_words(found)}. Restore the rules that it was played under, or remove its "
            "'outcome' to take the new result."
        )
    return game


def of_format_1(record: dict[str, Any]) -> Game[Any, Any]:
    """The game with the result that it had. It is under today's rules wherever they give that."""
    setup = dict(record["setup"])
    if setup.pop(UNCORRECTED, None) is True:
        with suppress(RecordError):
            return _played(record | {"setup": setup}, UNCORRECTED)
    try:
        today = _played(record, None)
    except Exception:  # a user's code may fail in any way under rules that it was not written for
        if old := _as_it_was(record, FORMAT_1) or _as_it_was(record, UNCORRECTED):
            return old
        raise
    old = _as_it_was(record, FORMAT_1)
    return old if old and _standing(old) != _standing(today) else today


def _as_it_was(record: dict[str, Any], edition: str) -> Game[Any, Any] | None:
    """The game under old rules, if it has a user's rule for them to matter to, and is legal so."""
    with suppress(KingdomsError):
        if not all(map(is_shipped, resolve([record["game"], *record["variants"]]))):
            return _played(record, edition)
    return None


def _standing(game: Game[Any, Any]) -> object:
    if game.outcome:
        return game.state, game.outcome
    try:
        return game.state, game.legal_actions, game.rules.scores(game.state)
    except Exception as error:  # such as a key without an owner, which only today's rules refuse
        return repr(error)


def result_of(game: Game[Any, Any]) -> dict[str, Any] | None:
    """The outcome as a record holds it. A variant's scores may be any kind of number."""
    result = game.outcome and {key: getattr(game.outcome, key) for key in RESULT}
    return whole(json.loads(json.dumps(result, default=float)))  # type: ignore[no-any-return]


def _is_result(value: object) -> bool:
    return isinstance(value, dict) and value.keys() >= {*RESULT}


def _in_words(result: dict[str, Any] | None) -> str:
    if result is None:
        return "is not over"
    ranks, scores, reason = (quote(result[key]) for key in RESULT)
    return f"ends by {reason} with ranks {ranks} and scores {scores}"


def _played(record: dict[str, Any], edition: str | None) -> Game[Any, Any]:
    try:
        parts, setup = resolve([record["game"], *record["variants"]]), record["setup"]
        given = record["options"] | in_setup(parts, setup)
        rules = old_ruleset(edition, parts, given, setup) if edition else build(parts, given)
        game = begin(rules, Setup(copy_setup(setup), recorded))
    except KingdomsError as error:
        raise RecordError(f"The record's game cannot start: {error}") from error
    check_actions(record["actions"], rules)
    for number, notation in enumerate(record["actions"], 1):
        try:
            game = _replay(game, notation)
        except KingdomsError as error:
            raise RecordError(
                f"The record's action {number}, {quote(notation)}: {error}"
            ) from error
    return game


def _replay(game: Game[Any, Any], notation: object) -> Game[Any, Any]:
    if not isinstance(notation, str):
        raise RecordError(f"Play an action or its notation, not {quote(notation)}.")
    if found := re.fullmatch(r"(?i)\s*resign\s+(\d{1,9})\s*", notation):
        return game.resign(int(found[1]))
    if found := re.fullmatch(r"(?is)\s*seat\s+(\d{1,9})\s+leaves\s*(?::(.*))?", notation):
        return game.leave(int(found[1]), found[2] or "")
    if game.waiting[1:] and (found := re.fullmatch(r"(?is)\s*seat\s+(\d{1,9})\s*:(.*)", notation)):
        return game.play(found[2], by=int(found[1]))
    return game.play(notation)
