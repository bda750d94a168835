"""Choosing the rules that a play-test holds the new ones against."""

from kingdoms.core.declaring.own_pieces import readers
from kingdoms.core.errors import KingdomsError, RulesetError
from kingdoms.core.protocol import AnyRuleset, Ruleset
from kingdoms.core.records.old_rules import old_ruleset
from kingdoms.core.stacking.building import (
    Rules,
    by_name,
    changed_options,
    options_of,
    resolve,
    with_parts,
)
from kingdoms.core.stacking.registry import find


def old_rules(rules: AnyRuleset, given: Rules, against: Rules | None) -> AnyRuleset | None:
    """The rules that the caller named, or else the same without the last variant, if any."""
    old = without_last(rules, given) if against is None else against
    if old is None:
        return None
    if not isinstance(old, Ruleset):
        old = _like(rules, resolve([old]))
    if old.makeup.game is not rules.makeup.game or old.players != rules.players:
        raise KingdomsError(
            "The rules to play against must be of the same game, for as many players."
        )
    if old == rules:
        raise KingdomsError(
            "The rules to play against are the very same: change a variant or an option."
        )
    return old


def without_last(rules: AnyRuleset, given: Rules) -> AnyRuleset | None:
    """The rules less what was named last, which may be several variants, or lie lower down."""
    parts = rules.makeup.parts[:-1]
    if isinstance(given, str):
        others, _, last = given.rpartition("+")
        is_combination = isinstance(find(last).means, tuple)
        game = rules.makeup.parts[:1]  # which `match` alone does not name
        earlier = resolve([*game, others]) if others else game if is_combination else parts
        parts = earlier if len(earlier) < len(rules.makeup.parts) else parts
    try:
        return _like(rules, parts) if parts else None
    except RulesetError as error:
        raise KingdomsError(
            f"{rules} cannot be played without its last variant, so name the rules to play it "
            f"against. {error}"
        ) from error


def _like(rules: AnyRuleset, parts: tuple[type[AnyRuleset], ...]) -> AnyRuleset:
    if edition := rules.makeup.old_rules:  # a stack that is refused, to read its log
        known = {*options_of("+".join(by_name(parts))), *readers(parts)}
        given = {"players": rules.players, **changed_options(rules), **rules.makeup.own_pieces}
        return old_ruleset(edition, parts, {name: given[name] for name in given.keys() & known})
    return with_parts(rules, parts, changed_options(rules))
