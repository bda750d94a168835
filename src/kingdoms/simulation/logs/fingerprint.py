"""A digest of the source files of a user's rules, bots and measures.

It only saves time. Where it differs, or cannot tell, a log's games are played again.
"""

import ast
import hashlib
import json
import os
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from importlib.util import resolve_name
from pathlib import Path
from types import FunctionType
from typing import Any

from kingdoms.bots.learning.learned import Learned
from kingdoms.bots.named import Named
from kingdoms.core.protocol import Ruleset
from kingdoms.core.support.files import decode

STARTED = time.time()
# With no more than these, code reads nothing from outside.
SELF_CONTAINED = {
    *("__future__", "abc", "attr", "attrs", "bisect", "collections", "contextlib", "copy"),
    *("dataclasses", "enum", "fractions", "functools", "heapq", "itertools", "json", "kingdoms"),
    *("math", "operator", "random", "re", "statistics", "string", "time", "typing"),
}
READERS = {"open", "input", "eval", "exec", "__import__"}
INSTALLED = {"site-packages", "dist-packages"}


class Fingerprint:
    """What the source files say of some rulesets, bots and measures.

    Attributes:
        mark: A digest of those files, of the user's others that they import, and of the plain
            values that they hold. Comments, paths and dates are no part of it.
        is_ours: Whether all the code is this library's.
        has_files: Whether all the rest is in files, as a notebook's is not.
        tells_all: Whether the same mark means the same games.
        imports: The names that those files import.
    """

    def __init__(self, code: Iterable[object]) -> None:
        self.is_ours = self.has_files = self.tells_all = True
        self.imports: set[str] = set()
        self._notes: list[object] = []
        self._paths: set[str] = set()
        for each in code:
            self._add(each)
        self.mark = hashlib.sha256(ascii([self._notes, self.tells_all]).encode()).hexdigest()[:16]

    def _add(self, value: Any) -> None:
        if isinstance(value, Named | Learned):
            return  # a log holds their names, which say it all
        if isinstance(value, Ruleset):
            for cls in dict.fromkeys(base for part in value.makeup.parts for base in part.__mro__):
                self._add_definition(cls)
        elif isinstance(value, FunctionType):
            self._add_definition(value)
            for cell in value.__closure__ or ():
                with suppress(ValueError):  # an empty cell
                    self._add_values({"cell": cell.cell_contents})
        elif isinstance(value, partial):
            self._add(value.func)
            self.tells_all &= self._add_values({"given": [value.args, value.keywords]})
        else:
            self.is_ours = self.tells_all = False  # no file says how an object was set up
            owner = getattr(value, "__self__", value)
            self._add_definition(getattr(value, "__wrapped__", type(owner)))
            self._add_values(getattr(owner, "__dict__", {}))

    def _add_definition(self, value: type | FunctionType) -> None:
        module = str(value.__module__)
        if module.partition(".")[0] in ("kingdoms", "builtins", "abc", "typing"):
            return
        self.is_ours = False
        self._notes.append(value.__qualname__)
        self._add_values(vars(value))
        if os.path.isfile(module):  # `--load` names a module by its file, and has just run it
            self.tells_all &= "<" not in value.__qualname__
            self._add_file(module, {})
            return
        scope = getattr(sys.modules.get(module), "__dict__", {})
        is_listed = scope.get(value.__name__) is value
        self.tells_all &= is_listed and not getattr(value, "__closure__", None)
        if is_listed or module != "__main__" or getattr(value, "__globals__", None) is scope:
            self._add_module(scope)
        else:
            self.has_files = False

    def _add_module(self, scope: Mapping[str, Any]) -> None:
        path = str(scope.get("__file__"))
        if not (path.endswith(".py") and os.path.isfile(path)):
            self.has_files = self.tells_all = False
            return
        self.tells_all &= os.path.getmtime(path) < STARTED  # or it may not be what was imported
        self._add_file(path, scope)

    def _add_file(self, path: str, scope: Mapping[str, Any]) -> None:
        if path in self._paths:
            return
        self._paths.add(path)
        try:
            tree = ast.parse(decode(Path(path).read_bytes()))
            imports = [*_imports(tree, scope.get("__package__"))]
        except (ImportError, OSError, SyntaxError, ValueError):
            self.has_files = self.tells_all = False
            return
        self._notes.append(ast.dump(tree))
        self._add_values(scope)
        self.tells_all &= not any(map(_may_read, ast.walk(tree)))
        self.imports.update(imports)
        for name in imports:
            self._add_import(name, str(scope.get("__name__")).partition(".")[0])

    def _add_import(self, name: str, importer: str) -> None:
        """Follow it if it is the user's own. Its name may also be that of a thing in a module."""
        top = name.partition(".")[0]
        if top in SELF_CONTAINED:
            return
        path = Path(getattr(sys.modules.get(top), "__file__", None) or "")
        is_foreign = top in sys.stdlib_module_names or INSTALLED.intersection(path.parts)
        if (is_foreign and top != importer) or top not in sys.modules:
            self.tells_all = False
        elif getattr(module := sys.modules.get(name), "__file__", None):
            self._add_module(vars(module))
        elif module is None:
            parent, _, member = name.rpartition(".")
            self.tells_all &= hasattr(sys.modules.get(parent), member)

    def _add_values(self, values: Mapping[str, object]) -> bool:
        """Note the plain ones, which a program may have set. Returns whether all are plain."""
        noted = len(self._notes)
        for name, value in [*values.items()]:
            if not name.startswith("__"):
                with suppress(TypeError, ValueError, RecursionError):
                    self._notes.append((name, json.dumps(value)))
        return len(self._notes) - noted == len(values)


def _imports(tree: ast.AST, package: str | None) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield module
            yield from (f"{module}.{alias.name}" for alias in node.names)


def _may_read(node: ast.AST) -> bool:
    """Whether it opens a file, or names one that the library would: a saved bot, a map or a box."""
    if isinstance(node, ast.Constant):
        return str(node.value).lower().endswith((".json", ".map", ".csv"))
    return isinstance(node, ast.Name) and node.id in READERS
