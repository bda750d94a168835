"""The laws that every ruleset must keep, and Hypothesis strategies for properties of your own."""

from importlib.util import find_spec

from kingdoms.core.errors import missing_extra

if find_spec("hypothesis") is None:
    raise missing_extra("testing")

from kingdoms.testing.checking import check, check_game
from kingdoms.testing.strategies import games, positions

__all__ = ["check", "check_game", "games", "positions"]
