"""What a law is."""

import json
from collections.abc import Callable
from enum import Enum
from inspect import getdoc
from random import Random
from typing import NamedTuple

from kingdoms.testing.playouts import AnyGame

Test = Callable[[AnyGame, Random], None]


class When(Enum):
    """How often a law is worth its cost."""

    ALWAYS = "in every position"
    OFTEN = "in some positions of each game"
    LAST = "once a game, since it covers the whole history"


class Law(NamedTuple):
    """Something that holds of every game of a sound ruleset."""

    name: str
    says: str
    usual_cause: str
    when: When
    test: Test


class Broken(Exception):
    """A law does not hold. The message says how, and the `cause` why, if the law can tell."""

    def __init__(self, how: str, cause: str = "") -> None:
        super().__init__(how)
        self.cause = cause


def law(when: When) -> Callable[[Test], Law]:
    """Make a law of a test, whose docstring gives what it says and then what usually breaks it."""

    def make(test: Test) -> Law:
        says, _, usual_cause = (getdoc(test) or "").partition("\n\n")
        return Law(test.__name__, says, " ".join(usual_cause.split()), when, test)

    return make


def require(holds: object, otherwise: str) -> None:
    """Like `assert`, but never optimised away."""
    if not holds:
        raise Broken(otherwise)


def require_json(data: object, what: str) -> None:
    """The data comes back from JSON as it went in."""
    require(json.loads(json.dumps(data, allow_nan=False)) == data, f"{what} changes in JSON.")
