"""A log's rules as an earlier release stacked them, where this one mends or refuses them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, islice
from typing import Any

from kingdoms.core.errors import RulesetError
from kingdoms.core.makeup import keywords_of
from kingdoms.core.protocol import AnyRuleset, Ruleset
from kingdoms.core.records.old_rules import FORMAT_1, UNCORRECTED, old_ruleset
from kingdoms.core.stacking.building import Rules, build, by_name, resolve
from kingdoms.core.support.files import Path
from kingdoms.running.library import library_mark
from kingdoms.simulation.logs.identity import heading_of

MOST_DEALS = 16


def readings(sides: Sequence[AnyRuleset]) -> Iterator[tuple[AnyRuleset, ...]]:
    """Some rulesets in each way that a release may have played them, the latest first."""
    yield tuple(sides)
    # A release left undealt any key that it did not find, and a log does not say which.
    keys = sorted({key.name for rules in sides for key in rules.makeup.described_keys if key.dealt})
    deals = (some for count in range(len(keys), -1, -1) for some in combinations(keys, count))
    for dealt in islice(deals, MOST_DEALS):
        for edition in FORMAT_1, UNCORRECTED:
            with suppress(RulesetError):
                yield tuple(
                    old_ruleset(edition, rules.makeup.parts, keywords_of(rules), dealt)
                    for rules in sides
                )


def refused_stack(
    rules: Rules, log: Path | None, side: int, given: Mapping[str, Any] | None = None
) -> AnyRuleset | None:
    """The rules as they were, if today's cannot be built and the log is of them.

    Nobody can hand such a ruleset over, so the options that are not given are the log's.

    Args:
        rules: As the caller named them.
        log: The caller's log, if any.
        side: Their place among the log's rules: 0 for the first, and -1 for the last.
        given: Options, and pieces such as a map.
    """
    if log is None or isinstance(rules, Ruleset):
        return None
    heading = heading_of(log)
    names = heading.get("rules")
    if heading.get("library") == library_mark() or not (names and isinstance(names, list)):
        return None
    with suppress(RulesetError):  # the caller then meets today's refusal
        parts = resolve([rules])
        if "+".join(by_name(parts)) == names[side]:
            options = {**_options(heading, side), **(given or {})}
            try:
                build(parts, options)
            except RulesetError:
                return old_ruleset(FORMAT_1, parts, options)
    return None


def _options(heading: Mapping[str, Any], side: int) -> dict[str, Any]:
    whose = f" of {'AB'[side]}" if len(heading["rules"]) > 1 else ""
    return {
        key.removeprefix("option ").removesuffix(whose): value
        for key, value in heading.items()
        if key.startswith("option ") and key.endswith(whose)
    }
