"""Building one ruleset from a game, its variants and their options."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import new_class
from typing import Any, TypeVar, cast, overload

import attrs

from kingdoms.core.declaring.options import Option, Scalar
from kingdoms.core.declaring.own_pieces import in_setup, readers
from kingdoms.core.errors import RulesetError
from kingdoms.core.makeup import keywords_of, placement
from kingdoms.core.protocol import AnyRuleset, Ruleset
from kingdoms.core.stacking.layers import layers
from kingdoms.core.stacking.registry import Declaration, declaration, find, lineage, revision
from kingdoms.core.stacking.soundness import refuse_clashes, refuse_disorder
from kingdoms.core.support.words import listing, quote, suggestion

R = TypeVar("R", bound=AnyRuleset)

Parts = tuple[type[AnyRuleset], ...]
Rules = AnyRuleset | type[AnyRuleset] | str
"""Whatever `new_game` takes."""

MAX_PARTS = 32
MAX_PLAYERS = 32
MAX_SPEC = 4000


@overload
def ruleset(first: type[R], /, *parts: str | type[AnyRuleset], **options: object) -> R: ...
@overload
def ruleset(*parts: str | type[AnyRuleset], **options: object) -> AnyRuleset: ...
def ruleset(*parts: str | type[AnyRuleset], **options: object) -> AnyRuleset:
    """Stack a game and its variants, later over earlier.

    Args:
        *parts: Names, names joined by `+`, or classes. A variant brings its game.
        **options: `players`, whatever the parts declare, and any piece of your own, such as `map`.

    Raises:
        RulesetError: A name or option is unknown, a value is wrong, or the parts do not fit.
    """
    return build(resolve(parts), options)


def as_ruleset(
    rules: Rules, options: Mapping[str, Any], setup: Mapping[str, Any] | None = None
) -> AnyRuleset:
    """The ruleset that `new_game(rules, setup=setup, **options)` would play."""
    if setup and isinstance(rules, Ruleset):
        pieces = in_setup(rules.makeup.parts, setup)
        rules = rules.replace(**pieces) if pieces else rules
    elif setup:
        options = {**options, **in_setup(resolve([rules]), setup)}
    if isinstance(rules, str):
        return build(_resolve_name(rules, revision()), options)
    if not isinstance(rules, Ruleset):
        return build(resolve([rules]), options)
    if options and rules.replace(**options) != rules:
        raise RulesetError(
            f"This ruleset is built already. To change {listing(options)}, use its replace()."
        )
    return rules


def playable(rules: Rules, options: Mapping[str, Any]) -> list[AnyRuleset]:
    """The ruleset at every player count that it allows, or at the one that is given."""
    if isinstance(rules, Ruleset) or "players" in options:
        return [as_ruleset(rules, options)]
    parts = resolve([rules])
    found = []
    for players in range(1, MAX_PLAYERS + 1):
        try:
            found.append(build(parts, {**options, "players": players}))
        except RulesetError:
            continue
    return found or [build(parts, options)]


def resolve(parts: Iterable[object], depth: int = 0) -> Parts:
    """The classes that the parts stand for, game first, each where it is first named."""
    classes: dict[type[AnyRuleset], object] = {}
    for part in parts:
        if isinstance(part, str):
            if len(part) > MAX_SPEC:
                raise RulesetError(f"A ruleset is named in {MAX_SPEC:,} characters at most.")
            if depth > MAX_PARTS:
                raise RulesetError(f"The combination {quote(part)} includes itself.")
            for name in part.split("+"):
                means = find(name).means
                named = lineage(means) if isinstance(means, type) else resolve(means, depth + 1)
                classes |= dict.fromkeys(named)
        elif isinstance(part, type) and declaration(part):
            classes |= lineage(part)
        elif isinstance(part, type) and issubclass(part, Ruleset):
            raise RulesetError(f"{part.__name__} has no name: decorate it with @kingdoms.variant.")
        else:
            raise RulesetError(f"A part of a ruleset is a name or a class, not {quote(part)}.")
    if len(classes) > MAX_PARTS:
        raise RulesetError(f"A ruleset has {MAX_PARTS} parts at most.")
    return _in_order([*classes])


def _in_order(parts: list[type[AnyRuleset]]) -> Parts:
    """The parts as they are given, except that each waits for those that it must come after."""
    ordered: list[type[AnyRuleset]] = []
    while parts:
        free = (
            p for p in parts if not any(_follows(p, other) for other in parts if other is not p)
        )
        if (part := next(free, None)) is None:
            names = listing(_declared(part).name for part in parts)
            raise RulesetError(f"No order of {names} lets each come after those that it must.")
        ordered.append(parts.pop(parts.index(part)))
    return tuple(ordered)


def _follows(part: type[AnyRuleset], other: type[AnyRuleset]) -> bool:
    after, replaces = placement(part)
    if _declared(part).wraps or _declared(other).wraps:
        return _declared(part).wraps
    return issubclass(part, other) or _declared(other).name in (*after, *replaces)


@lru_cache(maxsize=256)
def _resolve_name(name: str, revision: int) -> Parts:
    return resolve([name])


def build(parts: Parts, given: Mapping[str, Any]) -> AnyRuleset:
    """The ruleset of these classes."""
    own_pieces, values = settled(parts, given)
    return _instance(parts, tuple(own_pieces.items()), *values.values())


def settled(parts: Parts, given: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Scalar]]:
    """The pieces that are brought, and the checked value of every option."""
    _, options = _stack(parts)
    players = given.get("players", options["players"].default)
    values = {name: option.default_for(players) for name, option in options.items()}
    pieces = readers(parts)
    own_pieces = {
        key: read(given[key]) for key, read in pieces.items() if given.get(key) is not None
    }
    for name, value in given.items():
        if name in pieces:
            continue
        if name not in options:
            rules = "+".join(_declared(part).name for part in parts)
            raise RulesetError(f"{rules} has no option {quote(name)}. {suggestion(name, options)}")
        values[name] = options[name].checked(value)
    return own_pieces, values


def options_of(spec: str) -> dict[str, Option]:
    """The options that a game and its variants take, by name."""
    return _stack(resolve([spec]))[1]


def declared_options(rules: AnyRuleset) -> dict[str, Option]:
    """The options that a ruleset takes, by name."""
    return _stack(rules.makeup.parts)[1]


def changed_options(rules: AnyRuleset) -> dict[str, Scalar]:
    """The options, besides `players`, that are not as they would be by default."""
    declared = declared_options(rules)
    given = [(name, value) for name, value in rules.options.items() if name != "players"]
    return {n: value for n, value in given if value != declared[n].default_for(rules.players)}


def with_parts(rules: AnyRuleset, parts: Parts, options: Mapping[str, Any]) -> AnyRuleset:
    """Other parts for the same players and pieces, with those of the options that they have."""
    known = {*_stack(parts)[1], *readers(parts)}
    given = {"players": rules.players, **options, **rules.makeup.own_pieces}
    return build(parts, {name: value for name, value in given.items() if name in known})


def _with_options(rules: AnyRuleset, changes: Mapping[str, Any]) -> AnyRuleset:
    # An option that was left at its default follows a change in the number of players.
    kept = {"players": rules.players, **changed_options(rules), **rules.makeup.own_pieces}
    return build(rules.makeup.parts, {**kept, **changes})


def _reduce(rules: AnyRuleset) -> tuple[Any, ...]:
    # Pickles hold classes, not names, so that a notebook's variant can travel to a worker.
    return build, (rules.makeup.parts, keywords_of(rules))


def _declared(part: type) -> Declaration:
    found = declaration(part)
    assert found
    return found


@lru_cache(maxsize=256)
def _stack(parts: Parts) -> tuple[type[AnyRuleset], dict[str, Option]]:
    if not parts:
        raise RulesetError("A ruleset needs a game or a variant, such as ruleset('my-game').")
    names = tuple(_declared(part).name for part in parts)
    if _declared(parts[0]).wraps:
        raise RulesetError(f"{names[0]} needs a game, as in 'kingdomino+{names[0]}'.")
    for part, name in zip(parts, names, strict=True):
        if names.count(name) > 1:
            raise RulesetError(f"Two different classes in this ruleset are called {name!r}.")
        if not (issubclass(part, parts[0]) or _declared(part).wraps):
            raise RulesetError(f"{name} is another game than {names[0]}, so the two do not stack.")
    options = _merged_options(parts)
    if _declared(parts[-1]).wraps:
        single, wrapper = _stack(parts[:-1])[0], cast(Any, parts[-1])
        makeup = wrapper._makeup_over(single.makeup)
        return stacked(parts, [single, wrapper], {"makeup": makeup}), options
    return stacked(parts, *layers(by_name(parts))), options


def by_name(parts: Parts) -> dict[str, type[AnyRuleset]]:
    """The parts by their names."""
    return {_declared(part).name: part for part in parts}


def stacked(parts: Parts, bases: list[type], body: dict[str, Any]) -> type[AnyRuleset]:
    """The class of a stack, from its bases, the lowest first, and its attributes."""
    names = (*by_name(parts),)
    ours = {"__module__": parts[0].__module__}
    body = ours | {"_with_options": _with_options, "__reduce__": _reduce} | body
    try:
        cls: Any = new_class(parts[0].__name__, (*bases[::-1],), {}, lambda ns: ns.update(body))
    except TypeError as error:
        raise RulesetError(f"{listing(names)} inherit in conflicting orders.") from error
    cls._restricts = cls.forbids is not Ruleset.forbids
    if missing := _missing_hooks(cls):
        raise RulesetError(f"{names[0]} must define {listing(missing)}.")
    fields = {name: attrs.field() for name in _merged_options(parts)}
    freeze = attrs.frozen(these=fields, slots=False, init=False, eq=False, repr=False)
    return freeze(cls)  # type: ignore[no-any-return]


def _missing_hooks(cls: Any) -> list[str]:
    needed = ["offers", "apply"] if cls.view is Ruleset.view else ["offers", "apply", "redeal"]
    unwritten = [hook for hook in needed if getattr(cls, hook) is getattr(Ruleset, hook)]
    return sorted([*cls.__abstractmethods__, *unwritten])


def _merged_options(parts: Parts) -> dict[str, Option]:
    options: dict[str, Option] = {}
    owners: dict[str, type] = {}
    for part in parts:
        for name, option in _declared(part).options.items():
            methods = [other for other in parts if callable(vars(other).get(name))]
            for rival in [owners[name]] if name in owners else methods:
                if not issubclass(part, rival):
                    raise RulesetError(
                        f"{_declared(rival).name} and {_declared(part).name} clash: "
                        f"both define {name}. Rename one, or leave a default to `new_game`."
                    )
            options[name], owners[name] = option, part
    return options


@lru_cache(maxsize=256, typed=True)
def _instance(parts: Parts, own_pieces: tuple[tuple[str, Any], ...], *values: Scalar) -> AnyRuleset:
    cls, declared = _stack(parts)
    options = dict(zip(declared, values, strict=True))
    if _declared(parts[-1]).wraps:
        whole: Any = instance(cls, dict(own_pieces), options)
        whole._wrap(_instance(parts[:-1], own_pieces, *map(options.get, _stack(parts[:-1])[1])))
        return cast(AnyRuleset, whole)

    def restack(others: Mapping[str, type[AnyRuleset]]) -> AnyRuleset | None:
        try:
            return instance(_stack(tuple(others.values()))[0], dict(own_pieces), options)
        except RulesetError:
            return None

    _refuse_clashes(parts)
    rules = validated(instance(cls, dict(own_pieces), options))
    refuse_disorder(rules, restack)
    return rules


@lru_cache(maxsize=256)
def _refuse_clashes(parts: Parts) -> None:
    refuse_clashes(by_name(parts))


def instance(
    cls: type[AnyRuleset], own_pieces: Mapping[str, Any], options: dict[str, Scalar]
) -> AnyRuleset:
    """A ruleset of a stack's class, unchecked."""
    if own_pieces:
        body = {"makeup": cls.makeup._replace(own_pieces=own_pieces), "__module__": cls.__module__}
        cls = new_class(cls.__name__, (cls,), exec_body=lambda ns: ns.update(body))
    rules = object.__new__(cls)
    for name, value in options.items():
        object.__setattr__(rules, name, value)
    return rules


def validated(rules: AnyRuleset) -> AnyRuleset:
    """The ruleset, unless its own rules refuse its players or its options."""
    counts = sorted(rules.player_counts())
    if rules.players not in counts:
        allowed = listing(counts, "or") or "no number of"
        raise RulesetError(f"{rules} is for {allowed} players, not {rules.players}.")
    rules.validate()
    return rules
