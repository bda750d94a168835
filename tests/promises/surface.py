"""The public surface, a name to a line. To update it: `python -m tests.promises.surface`."""

import inspect
import re
from enum import Enum
from importlib import import_module
from pathlib import Path

import attrs
import typer

import kingdoms
from docs.tools import api
from kingdoms.bots.named import available
from kingdoms.cli import _app
from kingdoms.testing.laws import LAWS
from tests.shipped import ENTRIES, GAMES

PINNED = Path(__file__).with_name("surface.txt")
CHANGELOG = Path(__file__).parents[2] / "CHANGELOG.md"
SEEDS = Path(__file__).parents[2] / "seeds"
GAME_PACKAGES = [f"kingdoms.games.{game.replace('-', '_')}" for game in GAMES]
PACKAGES = [
    "kingdoms",
    *GAME_PACKAGES,
    "kingdoms.bots",
    "kingdoms.server",
    "kingdoms.simulation",
    "kingdoms.testing",
]
ADAPTERS = "arrays", "gymnasium", "openspiel", "pettingzoo"
WITH_EXTRAS = [f"kingdoms.adapters.{name}" for name in ADAPTERS]


def signature(function):
    """Without annotations, which Python versions print differently."""
    found = inspect.signature(function)
    parameters = [each.replace(annotation=each.empty) for each in found.parameters.values()]
    return str(found.replace(parameters=parameters, return_annotation=found.empty))


def is_listed(cls):
    packages = [import_module(package) for package in PACKAGES]
    return any(getattr(package, cls.__name__, None) is cls for package in packages)


def members(cls):
    """What the reference lists of a class: its fields, and whatever has a docstring."""
    if issubclass(cls, Enum):
        yield from (f".{member.name} = {member.value!r}" for member in cls)
    elif hasattr(cls, "_fields"):
        yield f"({', '.join(cls._fields)})"
    elif issubclass(cls, kingdoms.Action | kingdoms.Event | kingdoms.Key | kingdoms.Outcome):
        yield f"({', '.join(field.name for field in attrs.fields(cls) if not field.kw_only)})"
    elif "Args:" in (cls.__doc__ or ""):
        yield signature(cls)
    attributes = inspect.cleandoc(cls.__doc__ or "").partition("Attributes:\n")[2].split("\n\n")[0]
    yield from (f".{name}" for name in re.findall(r"^    (\w+):", attributes, re.M))
    for base in cls.__mro__:
        if base is not cls and is_listed(base):
            yield f" extends {base.__name__}"
            return
        for name, member in vars(base).items() if base.__module__.startswith("kingdoms") else ():
            member = getattr(member, "__func__", member)
            has_doc = any(vars(each)[name].__doc__ for each in cls.__mro__ if name in vars(each))
            if isinstance(member, property) and has_doc and not name.startswith("_"):
                yield f".{name}"
            elif inspect.isfunction(member) and member.__doc__ and not name.startswith("_"):
                yield f".{name}{signature(member)}"


def names(paths):
    for path in paths:
        module, _, name = path.rpartition(".")
        value = getattr(import_module(module), name)
        yield path + (signature(value) if inspect.isfunction(value) else "")
        if inspect.isclass(value):
            yield from (path + member for member in members(value))


def packages(listed):
    return names(f"{package}.{name}" for package in listed for name in api.public(package))


def words():
    """The names that programs and records hold as text."""
    for entry in ENTRIES:
        yield from (f"name {name}" for name in (entry.name, *entry.aliases))
        yield from (f"option {entry.name} {each.name}={each.default!r}" for each in entry.options)
    for game in GAMES:
        yield from (f"bot {game} {name}" for name in available(kingdoms.ruleset(game)))
    for path in SEEDS.glob("*.md"):
        ids = re.findall(r"^- `([^`]+)`:", path.read_text(encoding="utf-8"), re.M)
        yield from (f"rule {path.stem} {rule}" for rule in ids)
    yield from (f"law {law.name}" for law in LAWS)


def flags():
    program = typer.main.get_command(_app(""))
    for name, command in {"": program, **program.commands}.items():
        for parameter in command.params:
            for flag in parameter.opts:
                yield " ".join(["command kingdoms", *name.split(), flag])


def surface(extras):
    in_variants = [path for package in GAME_PACKAGES for path in api.in_variants(package)]
    return {*packages(PACKAGES + extras), *names(in_variants), *words(), *flags()}


def pinned():
    return {*PINNED.read_text(encoding="utf-8").splitlines()}


def unannounced(lines, changelog):
    """Those of some lines whose names the changelog's latest section does not have in backticks."""
    latest = changelog.split("\n## ")[1]
    told = {*re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`]+)`", latest)))}
    return sorted(line for line in lines if _name(line) not in told)


def _name(line):
    return re.findall(r"[\w-]+", re.split(r"\(|=| extends ", line)[0])[-1]


if __name__ == "__main__":
    found = surface(WITH_EXTRAS)
    if lost := unannounced(pinned() - found, CHANGELOG.read_text(encoding="utf-8")):
        raise SystemExit("\n".join(["These are gone or changed. Say so in CHANGELOG.md:", *lost]))
    PINNED.write_text("\n".join(sorted(found)) + "\n", encoding="utf-8")
