"""The ranges of a tuning, and Optuna's choice of the next settings to try in them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from math import inf, prod
from typing import Any

import optuna
from optuna.distributions import (
    BaseDistribution,
    CategoricalDistribution,
    FloatDistribution,
    IntDistribution,
)

from kingdoms.core.declaring.options import Option, Scalar
from kingdoms.core.errors import KingdomsError, RulesetError
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.stacking.building import declared_options
from kingdoms.core.support.words import quote, suggestion

Settings = dict[str, Scalar]

AT_ONCE = 4  # fixed, so that the search does not depend on the number of workers


def space(rules: AnyRuleset, ranges: object) -> dict[str, BaseDistribution]:
    """The values that each option may take, all checked."""
    if not (isinstance(ranges, Mapping) and ranges):
        raise KingdomsError(
            f"ranges must map options to values, as in {{'size': (3, 7)}}, not {quote(ranges)}."
        )
    options = declared_options(rules)
    for name in ranges:
        if name == "players":
            raise KingdomsError("Tune for one number of players at a time.")
        if name not in options:
            raise RulesetError(f"{rules} has no option {quote(name)}. {suggestion(name, options)}")
    return {name: _values(options[name], given) for name, given in ranges.items()}


def _values(option: Option, given: Any) -> BaseDistribution:
    if given is None:
        given = option.between or [*option.listed()]
    if isinstance(given, range) and given and given.step > 0:
        option.checked(given[0]), option.checked(given[-1])
        return IntDistribution(given[0], given[-1], step=given.step)
    if isinstance(given, tuple) and len(given) == 2 and {*map(type, given)} <= {int, float}:
        low, high = sorted(given)
        option.checked(low), option.checked(high)
        return (FloatDistribution if option.takes_fractions() else IntDistribution)(low, high)
    if isinstance(given, list | tuple) and given:
        return CategoricalDistribution([*dict.fromkeys(map(option.checked, given))])
    raise KingdomsError(f"Give the option {option.name} two ends or a list of values to try.")


def search(
    values: dict[str, BaseDistribution],
    trials: int,
    seed: int,
    judge: Callable[[list[Settings], float], Sequence[float | None]],
) -> None:
    """Hand `judge` settings, and the share of the search that they end, for their misses.

    If there are no more settings than trials, it gets them all at once.
    """
    listed = [_listed(each) for each in values.values()]
    if prod(inf if each is None else len(each) for each in listed) <= trials:
        every = product(*filter(None, listed))
        judge([dict(zip(values, each, strict=True)) for each in every], 1)
        return
    with _quietly():
        sampler = optuna.samplers.TPESampler(seed=seed % 2**32, n_startup_trials=3 * AT_ONCE)
        study = optuna.create_study(sampler=sampler)
        for done in range(0, trials, AT_ONCE):
            asked = [study.ask(values) for _ in range(min(AT_ONCE, trials - done))]
            misses = judge([each.params for each in asked], (done + len(asked)) / trials)
            for trial, miss in zip(asked, misses, strict=True):
                study.tell(trial, inf if miss is None else miss)


def is_at_an_end(values: BaseDistribution, value: Any) -> bool:
    """Whether a value is in the outer twentieth of its range."""
    if not isinstance(values, IntDistribution | FloatDistribution):
        return False
    return bool(min(value - values.low, values.high - value) <= (values.high - values.low) / 20)


def _listed(values: BaseDistribution) -> Sequence[Scalar] | None:
    if isinstance(values, IntDistribution):
        return range(values.low, values.high + 1, values.step)
    return values.choices if isinstance(values, CategoricalDistribution) else None


@contextmanager
def _quietly() -> Iterator[None]:
    level = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        yield
    finally:
        optuna.logging.set_verbosity(level)
