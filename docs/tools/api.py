"""The API reference: a mkdocstrings entry for each public name, and for nothing else."""

import re
from ast import literal_eval
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

import kingdoms
from docs.tools.pages import read

# Documented on the classes that users meet, since the bases that define them are not public.
INHERITED = {
    **dict.fromkeys(["kingdoms.Action", "kingdoms.Event"], "replace"),
    **dict.fromkeys(["kingdoms.State", "kingdoms.View"], "replace, get, put"),
    "kingdoms.Pile": "deal, draw, take, swap, pass_, shuffle, peek, show, lacks, known, possible",
    **dict.fromkeys(
        ["kingdoms.simulation.Report", "kingdoms.simulation.Comparison"],
        "to_dict, to_json, to_html, to_csv, plot",
    ),
    **dict.fromkeys(
        ["kingdoms.simulation.Playtest", "kingdoms.simulation.Tuning"], "to_dict, to_json, to_html"
    ),
}


def entry(path: str) -> str:
    if path in INHERITED:
        return f"::: {path}\n    options: {{inherited_members: [{INHERITED[path]}]}}"
    return f"::: {path}"


def names(package: str, chosen: list[str]) -> str:
    """The chosen names of a package, or else its whole `__all__`."""
    return "\n\n".join(entry(f"{package}.{name}") for name in chosen or public(package))


def game(package: str) -> str:
    """A game's names under headings, and then what its variants define, with their source."""
    module = import_module(package)
    bases = {
        "Rules": kingdoms.Ruleset,
        "State and view": (kingdoms.State, kingdoms.View),
        "Actions": kingdoms.Action,
        "Events": kingdoms.Event,
    }
    groups = {title: [] for title in ["Rules", "State and view", "Pieces", "Actions", "Events"]}
    for name in public(package):
        member = getattr(module, name)
        kind = member if isinstance(member, type) else object
        title = next((title for title, base in bases.items() if issubclass(kind, base)), "Pieces")
        groups[title].append(f"{package}.{name}")
    sections = ([f"## {title}", *map(entry, paths)] for title, paths in groups.items() if paths)
    lines = [line for section in sections for line in section]
    lines.append("## Variants")
    for variant in _variant_modules(package):
        lines += [*map(entry, _defined_in(variant)), *_sources(variant)]
    return "\n\n".join(lines)


def public(package: str) -> list[str]:
    """Its `__all__`, read from the source so that the module's extra need not be installed."""
    source = read(Path(find_spec(package).origin))
    return literal_eval(re.search(r"^__all__ = (\[.*?\])", source, re.M | re.S)[1])


def in_variants(package: str) -> Iterator[str]:
    """The paths of the classes and keys that a game's variant modules define."""
    for module in _variant_modules(package):
        yield from _defined_in(module)


def _variant_modules(package: str) -> list[ModuleType]:
    variants = import_module(f"{package}.variants")
    found = iter_modules(variants.__path__, f"{variants.__name__}.")
    return [import_module(each.name) for each in found]


def _defined_in(module: ModuleType) -> Iterator[str]:
    for name, member in vars(module).items():
        is_own_class = isinstance(member, type) and member.__module__ == module.__name__
        is_public = (is_own_class or isinstance(member, kingdoms.Key)) and name[0] != "_"
        if is_public or name in getattr(module, "__all__", ()):
            yield f"{module.__name__}.{name}"


def _sources(module: ModuleType) -> Iterator[str]:
    path = Path(module.__file__)
    is_package = path.name == "__init__.py"
    for file in sorted(path.parent.glob("*.py")) if is_package else [path]:
        name = f"{file.parent.name}/{file.name}" if is_package else file.name
        yield (
            '<details class="example source" data-search-exclude markdown>\n'
            f"<summary>The source of {name}</summary>\n\n"
            f"`````python\n{read(file)}`````\n\n</details>"
        )
