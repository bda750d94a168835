"""Everything that the library raises for bad input."""

import sys
import warnings

from kingdoms.core.support.data import SentenceJson, as_data


class KingdomsError(Exception):
    """The base of all our errors. Its message is one line that names the cause."""


class RefusalJson(SentenceJson):
    rule: str


class IllegalAction(KingdomsError):
    """A refused action.

    Attributes:
        rule: The id of the broken rule, such as `must-connect`.
        facts: What its message speaks of, by name, for a client that words it anew.
    """

    def __init__(self, rule: str, message: str, **facts: object) -> None:
        super().__init__(rule, message)
        self.rule, self.facts = rule, facts

    def to_dict(self) -> RefusalJson:
        """Its `rule`, `text` and `facts`, JSON-ready."""
        return {"rule": self.rule, "text": str(self), "facts": as_data(self.facts, str)}

    def __str__(self) -> str:
        return str(self.args[1])


class RulesetError(KingdomsError):
    """A name, option, set-up or ruleset class that cannot be used."""


class RecordError(KingdomsError):
    """A record that cannot be read or written."""


def missing_extra(extra: str) -> ImportError:
    """The error for a part of the library whose optional dependencies are not installed."""
    return ImportError(
        f'This needs the {extra} extra. In the kingdoms checkout, run: pip install ".[{extra}]"'
    )


def warn(message: str) -> None:
    """Give a warning, at the nearest line that is the user's own."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("kingdoms."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
