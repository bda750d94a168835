"""Public names that a package imports when they are first used."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def on_first_use(
    package: dict[str, Any], module: str
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`, which find the rest of its `__all__` in a module.

    Args:
        package: Its `globals()`.
        module: The name of one of its modules.
    """

    def get(name: str) -> Any:
        path = package["__name__"]
        if name not in package["__all__"]:
            raise AttributeError(f"module {path!r} has no attribute {name!r}")
        return package.setdefault(name, getattr(import_module(f"{path}.{module}"), name))

    def names() -> list[str]:
        return [*{*package, *package["__all__"]}]

    return get, names
