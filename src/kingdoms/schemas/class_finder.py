"""The classes within reach of a ruleset's code, so that its author need not list them.

It may find one that the rules never use, which does no harm. The law `schemas` names any that it
misses.
"""

import sys
from collections.abc import Iterator
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any

from kingdoms.core.declaring.actions import Declared
from kingdoms.core.protocol import Ruleset


class ClassFinder:
    """What is in the bodies and the modules of a stack's classes, and in all that those import.

    Attributes:
        classes: Every class that was found, the nearest first.
        names: What the names in an annotation may mean, where its own module does not say.
    """

    def __init__(self, stack: type) -> None:
        own = [cls for cls in stack.__mro__ if not cls.__module__.startswith("kingdoms.core.")]
        self._folders = {cls.__module__.rpartition(".")[0] for cls in own}
        self._modules: dict[int, dict[str, Any]] = {}
        seen: dict[int, Any] = {}
        queue = [each for cls in own for each in _around(cls)]
        queue += [each for folder in sorted(self._folders) for each in _exported(folder)]
        for value in queue:
            if id(value) not in seen:
                seen[id(value)] = value
                queue.extend(self._behind(value))
        self.classes: list[type] = [each for each in seen.values() if issubclass(type(each), type)]
        packages = {"kingdoms", *(_package(cls.__module__) for cls in own)}
        self.names = {
            c.__name__: c for c in self.classes[::-1] if _package(c.__module__) in packages
        }
        for module in reversed(self._modules.values()):
            if _package(module.get("__name__")) in packages:
                self.names |= module

    def _behind(self, value: Any) -> Iterator[Any]:
        kind = type(value)  # `isinstance` would wake a lazy proxy
        if issubclass(kind, ModuleType):
            yield from self._enter(vars(value))
        elif kind is FunctionType:
            # A file that was run, and not imported, is known only to its functions.
            yield from self._enter(value.__globals__)
            yield from vars(value).values()  # such as what a decorator wraps
            for cell in value.__closure__ or ():
                with suppress(ValueError):  # the variable has no value yet
                    yield cell.cell_contents
        elif kind in (staticmethod, classmethod, property):
            yield value.fget if kind is property else value.__func__
        elif kind is Declared:
            yield from (value.method, getattr(value.says, "function", None))
        elif not issubclass(kind, type):
            yield kind
        elif Ruleset not in value.__mro__ and self._is_open(value.__module__):
            yield from _around(value)

    def _enter(self, module: dict[str, Any]) -> list[Any]:
        if id(module) in self._modules or not self._is_open(module.get("__name__")):
            return []
        self._modules[id(module)] = module
        return [*module.values()]

    def _is_open(self, name: object) -> bool:
        """Of the library's own modules, only those beside the stack's classes are searched."""
        if _package(name) == "kingdoms":
            return str(name).rpartition(".")[0] in self._folders and name not in self._folders
        return _package(name) not in sys.stdlib_module_names


def _around(cls: type) -> list[Any]:
    return [*vars(cls).values(), sys.modules.get(cls.__module__)]


def _exported(folder: str) -> list[Any]:
    """The public names of a shipped game, since its rules load some only when they need them."""
    if not folder.startswith("kingdoms.games."):
        return []
    package = sys.modules[folder]
    return [getattr(package, name) for name in getattr(package, "__all__", ())]


def _package(module: object) -> str:
    return str(module).partition(".")[0]
