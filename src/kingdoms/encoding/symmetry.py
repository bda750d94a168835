"""A variant's word that it keeps its game's symmetries. Playing loads this, so it stays small."""

from collections.abc import Callable
from typing import Any, TypeVar

from kingdoms.core.errors import RulesetError

C = TypeVar("C", bound=type)


def symmetric(*names: str, when: Callable[[Any], bool] | None = None) -> Callable[[C], C]:
    """Declare that a variant plays the same under its game's symmetries: `@symmetric()`.

    A ruleset has the symmetries that all its variants declare, and the test kit holds them to it.
    A subclass does not inherit the declaration, since it may add a rule that breaks it.

    Args:
        *names: The symmetries that it keeps, such as `flip`. With none, it keeps them all.
        when: Whether it keeps them in a ruleset, if that depends on the options.

    Raises:
        RulesetError: A name is no text, as when the brackets are left out.
    """
    if not all(isinstance(name, str) for name in names):
        raise RulesetError("Write @symmetric(), or name the symmetries, as in @symmetric('flip').")

    def declare(cls: C) -> C:
        cls.__symmetric__ = names, when  # type: ignore[attr-defined]
        return cls

    return declare
