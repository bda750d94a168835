"""How reports write rules, names and figures."""

from collections.abc import Callable, Sequence
from math import floor, inf, isfinite, log10

from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.stacking.building import changed_options
from kingdoms.core.support.words import listing, plural
from kingdoms.simulation.statistics.figures import Estimate

MOST_NAMED = 6
SAME = "same"


def title_of(rules: AnyRuleset) -> str:
    """The rules, with the options that are not as they would be by default."""
    changed = [f"{name}={value!r}" for name, value in changed_options(rules).items()]
    changed += [f"own {key}" for key in rules.makeup.own_pieces]
    return ", ".join([rules.name, plural(rules.players, "player"), *changed])


def some(names: Sequence[str]) -> str:
    """The first few of many."""
    if len(names) <= MOST_NAMED:
        return listing(names)
    return listing([*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"])


def percent(share: float) -> str:
    """With enough places that a small share is not taken for none."""
    return f"{100 * share:.2g}%" if 0 < share < 0.01 else f"{share:.1%}".replace(".0%", "%")


def scale_of(found: Estimate) -> tuple[int, str]:
    """What to multiply its numbers by, and their unit then."""
    return (100, "%") if found.is_share else (1, "")


def written(found: Estimate) -> str:
    """A figure for a sentence, to as many places as the interval's width deserves."""
    scale, unit = scale_of(found)
    if not (width := scale * (found.high - found.low)):
        return f"exactly {scale * found.value:.6g}{unit}".replace("-", "−")
    places = min(max(0, -floor(log10(width / 3))), 1 if found.is_share else 4)
    value, low, high = (f"{scale * x:z,.{places}f}" for x in (found.value, found.low, found.high))
    value, low, high = (x[:-2] if x in ("0.0", "100.0") else x for x in (value, low, high))
    return f"{value}{unit} ({low} to {high})".replace("-", "−")


def mean_cell(found: Estimate) -> list[str]:
    """A figure for a table: its mean, and its interval."""
    _, unit = scale_of(found)
    return [_writer(found)(found.value) + unit, _interval(found)]


def change_cell(change: Estimate, a: Estimate, b: Estimate) -> list[str]:
    """A change for a table: the two sides, their difference, and its interval."""
    _, unit = scale_of(change)
    if is_same(change):
        return [_writer(a)(a.value) + unit, SAME, ""]
    number, difference = _writer(change), _writer(change, "+")(change.value)
    return [
        f"{number(a.value)} -> {number(b.value)}{unit}",
        f"* {difference}" if is_clear(change) else difference,
        _interval(change, "+"),
    ]


def brief_change(change: Estimate) -> str:
    """A change with the longer arm of its interval, and then a star or room for one."""
    if is_same(change):
        return f"{SAME} "
    text = _writer(change, "+")(change.value)
    if reach := max(change.high - change.value, change.value - change.low):
        text += f" ±{_writer(change)(reach) if isfinite(reach) else '?'}"
    return text + ("*" if is_clear(change) else " ")


def is_same(change: Estimate) -> bool:
    """Whether no pair of games differed in it."""
    return change.is_constant and not change.value


def is_clear(change: Estimate) -> bool:
    """Whether its interval leaves out 0."""
    return not change.low <= 0 <= change.high


def _interval(found: Estimate, sign: str = "") -> str:
    if not isfinite(found.low):
        return "unknown"
    if found.is_constant:
        return "every game"
    if found.low == found.high:
        return "set by seat"
    number = _writer(found, sign)
    return f"{number(found.low)} to {number(found.high)}"


def _writer(found: Estimate, sign: str = "") -> Callable[[float], str]:
    """What writes a table's numbers on the scale of this estimate."""
    scale, _ = scale_of(found)
    # Enough places to show the interval's width, and no more than chance has left meaning in.
    span = 0 if found.is_constant else scale * (found.high - found.low)
    precision = span if 1e-12 < span < inf else abs(scale * found.value) or 1
    places = max(1, (0 if found.is_share else 1) - floor(log10(precision)))
    style = f".{places}f" if places <= 6 and abs(found.value) < 1e9 else ".4g"
    return lambda value: format(scale * value, f"{sign}z{style}")
