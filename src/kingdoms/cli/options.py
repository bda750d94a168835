"""The ruleset that a SPEC and its `-o name=value` options mean."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from kingdoms.cli.files import read_file
from kingdoms.core.declaring.own_pieces import readers
from kingdoms.core.errors import KingdomsError
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.stacking.building import build, options_of, resolve
from kingdoms.core.support.scalars import scalar
from kingdoms.core.support.words import plural, quote


def named(written: Iterable[str] | None) -> dict[str, str]:
    """The text of each `name=value`, by name."""
    pairs = {}
    for pair in written or ():
        name, equals, value = pair.partition("=")
        if not (equals and name.strip()):
            raise KingdomsError(f"Write an option as name=value, not {quote(pair)}.")
        pairs[name.strip().lower().replace("-", "_")] = value.strip()
    return pairs


def parse_options(spec: str, written: Iterable[str] | None) -> dict[str, Any]:
    """The values that `-o name=value` gives, each read as the type that its option takes."""
    declared, pieces, options = options_of(spec), readers(resolve([spec])), {}
    for name, text in named(written).items():
        if name in pieces:
            options[name] = _read_piece(Path(text), pieces[name])
            continue
        value, option = scalar(text), declared.get(name)
        as_text = option and not option.admits(value) and option.admits(text)
        options[name] = text if as_text else value
    return options


def with_files(written: list[str] | None, **files: Path | None) -> list[str]:
    """The options, and each flag such as `--map FILE` as the `-o map=FILE` that it is short for."""
    return [*(written or ()), *(f"{key}={path}" for key, path in files.items() if path)]


def _read_piece(path: Path, read: Callable[[bytes], object]) -> object:
    data = read_file(path, 2_000_000)
    try:
        return read(data)
    except KingdomsError as error:
        raise KingdomsError(f"{path.name}: {error}") from error


def build_rules(spec: str, written: Iterable[str] | None, players: int | None = None) -> AnyRuleset:
    """The ruleset of a SPEC and its `-o` options, for as many players as there are seats."""
    options = parse_options(spec, written)
    if players is not None and options.setdefault("players", players) != players:
        raise KingdomsError(
            f"The option players is {quote(options['players'])}, "
            f"but that does not fit {plural(players, 'seat')}."
        )
    return build(resolve([spec]), options)
