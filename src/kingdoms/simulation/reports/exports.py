"""What reports, play-tests and tunings share in naming their rules and saving their figures."""

import os
import pathlib
from math import isfinite

from kingdoms.core.errors import KingdomsError
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.stacking.building import changed_options
from kingdoms.core.support.files import Path
from kingdoms.core.support.words import plural, quote
from kingdoms.running.outputs import save
from kingdoms.simulation.statistics.figures import Estimate

TABLE, PLOT, PAGE, JSON = "table", "plot", "play-test page", "JSON report"


def title_of(rules: AnyRuleset) -> str:
    """The rules, with the options that are not as they would be by default."""
    changed = [f"{name}={value!r}" for name, value in changed_options(rules).items()]
    changed += [f"own {key}" for key in rules.makeup.own_pieces]
    return ", ".join([rules.name, plural(rules.players, "player"), *changed])


def estimate_as_dict(estimate: Estimate) -> dict[str, float | None]:
    """Its numbers, with `None` for an infinite bound, which JSON cannot hold."""
    numbers = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    return {name: number if isfinite(number) else None for name, number in numbers.items()}


def checked_path(path: object) -> str:
    """A caller's path, as text."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise KingdomsError(f"{quote(path)} is not a file's path.")
    return os.fsdecode(path)


def saved(text: str, path: Path | None, what: str, overwrite: bool) -> str:
    """The text, which is also written to the path if there is one."""
    if path is not None:
        write(path, text.encode(errors="replace"), what, overwrite)
    return text


def write(path: Path, data: bytes, what: str, overwrite: bool) -> None:
    """Write a whole file, or leave it as it was."""
    save(pathlib.Path(checked_path(path)), data, what, overwrite=overwrite, how="overwrite=True")
