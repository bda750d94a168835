"""Checking a run's arguments, and wording what went wrong in it."""

import traceback
from operator import index
from typing import Any

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.numbers import is_whole
from kingdoms.core.support.words import quote


def count(name: str, value: Any, most: int) -> int:
    """An argument that must be a whole number from 1 up."""
    if not is_whole(value, 1, most):
        raise KingdomsError(
            f"{name} must be a whole number from 1 to {most:,}, not {quote(value)}."
        )
    return index(value)


def describe(error: BaseException) -> str:
    """Someone else's error in one short line."""
    words = " ".join(str(error).split())[:300].rstrip(".")
    if isinstance(error, KingdomsError):
        return words
    return f"{type(error).__name__}: {words}" if words else type(error).__name__


def where_raised(error: BaseException) -> str:
    """A note for an error. A traceback does not survive the journey from a worker, and it does."""
    frames = traceback.format_tb(error.__traceback__)[1:][-8:]
    return "".join(["It was raised here:\n", *frames]).rstrip()
