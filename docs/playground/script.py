"""The editor's text, run as a module."""

import ast
import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from types import ModuleType

from kingdoms.core.stacking import registry

EDITOR = "editor"

_displaced = {}  # the library's names that the editor's code has taken


def define(source):
    """Run text in place of the last."""
    # The library has no way to forget a name, since only an editor ever needs to.
    for name, part in list(registry._parts.items()):
        if part.module == EDITOR:
            del registry._parts[name]
    registry._parts.update(_displaced)
    registry._revision += 1
    _displaced.update({name: part for name, part in _names().items() if part.is_shipped})
    module = sys.modules[EDITOR] = ModuleType(EDITOR)
    module.__source__ = source  # a game in progress may be of earlier text than the editor's
    module.__tree__ = ast.parse(source, EDITOR)
    exec(compile(module.__tree__, EDITOR, "exec", dont_inherit=True), vars(module))


def redefine(source):
    """The same for code that has run before. A stored game's may have a hook that is misspelt."""
    refuse = registry.refuse_slips
    registry.refuse_slips = lambda *_: None
    try:
        define(source)
    finally:
        registry.refuse_slips = refuse


def declared():
    """What the editor's text has registered, by name: a class, or the names of several variants."""
    return {part.name: part.means for part in registry.everything() if part.module == EDITOR}


def beneath(rules):
    """A game and variants, named with `+`, less the editor's variants but with what they extend."""
    own, names = declared(), []
    for name in rules.split("+"):
        if name not in own:
            names.append(name)
        elif isinstance(own[name], type):
            parents = registry.lineage(own[name]).values()
            names += [each.name for each in parents if each.is_game or each.name not in own]
    return "+".join(dict.fromkeys(names))


def provide_extras():
    """Let the laws and the short play-test be imported without the extras that a browser lacks."""
    if find_spec("hypothesis") is None and "kingdoms.testing" not in sys.modules:
        _empty_package("testing").__getattr__ = _from_checking
    if find_spec("loky") is None and "kingdoms.simulation" not in sys.modules:
        _empty_package("simulation")


def _empty_package(name):
    """One of the library's packages, without running its `__init__.py`."""
    package = sys.modules[f"kingdoms.{name}"] = module_from_spec(find_spec(f"kingdoms.{name}"))
    setattr(sys.modules["kingdoms"], name, package)
    return package


def _from_checking(name):
    if name not in ("check", "check_game"):
        raise AttributeError(f"kingdoms.testing.{name} is not available in a browser.")
    return getattr(import_module("kingdoms.testing.checking"), name)


def _names():
    registry.everything()
    return registry._parts
