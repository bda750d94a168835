"""The kit on matches."""

from importlib import import_module

import pytest

from kingdoms.testing import check, checking
from tests.effort import CHECKS
from tests.shipped import GAMES

for example in "hearts", "underdog":
    import_module(f"docs.examples.{example}")


@pytest.mark.slow
@pytest.mark.parametrize("name", [*GAMES, "underdog", "hearts"])
@CHECKS
def test_a_match_keeps_the_laws(name, check):
    check(f"{name}+match")


def test_each_game_of_a_match_counts_towards_those_that_are_checked(monkeypatch):
    ends, play = [], checking._play
    monkeypatch.setattr(checking, "GAMES", 6)
    monkeypatch.setattr(checking, "_play", lambda each: ends.append(play(each)) or ends[-1])
    check("dynasty", players=2, size=3)
    assert [len(played[-1].games) for played, _ in ends] == [3, 3]
