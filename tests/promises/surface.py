"""The public surface, a promise to a line. To add to it: `python -m tests.promises.surface`."""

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
SEEDS = Path(__file__).parents[2] / "seeds"
GAME_PACKAGES = [f"kingdoms.games.{game.replace('-', '_')}" for game in GAMES]
PACKAGES = ["kingdoms", *GAME_PACKAGES, "kingdoms.bots", "kingdoms.simulation", "kingdoms.testing"]
WITH_EXTRAS = ["kingdoms.adapters.pettingzoo", "kingdoms.adapters.openspiel"]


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
            if isinstance(member, property) and not name.startswith("_"):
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


if __name__ == "__main__":
    lines = sorted(pinned() | surface(WITH_EXTRAS))
    PINNED.write_text("\n".join(lines) + "\n", encoding="utf-8")
