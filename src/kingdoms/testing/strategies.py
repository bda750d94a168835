"""Hypothesis strategies for games."""

from collections.abc import Mapping
from typing import Any

from hypothesis import note
from hypothesis import strategies as st

from kingdoms.core.chance import generator
from kingdoms.core.declaring.options import Scalar
from kingdoms.core.game import Game, new_game
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.records import dumps
from kingdoms.core.stacking.building import Rules, playable
from kingdoms.testing.playouts import (
    DEALS,
    LONGEST_OPENING,
    STYLES,
    WIDEST_CHOICE,
    moments,
    play_out,
)

SEEDS = st.integers(0, DEALS)
OPENINGS = st.lists(st.integers(0, WIDEST_CHOICE - 1), max_size=LONGEST_OPENING)


def games(
    rules: Rules, *, setup: Mapping[str, Any] | None = None, **options: Scalar
) -> st.SearchStrategy[Game[Any, Any]]:
    """A strategy for finished games, played at random or with a habit.

    Args:
        rules: As for `new_game`.
        setup: As for `new_game`.
        **options: As for `new_game`. Without `players`, each count that the rules allow is drawn.
    """
    return _finished(playable(rules, options), setup).map(_noted)


def positions(
    rules: Rules, *, setup: Mapping[str, Any] | None = None, **options: Scalar
) -> st.SearchStrategy[Game[Any, Any]]:
    """A strategy for unfinished games, at any moment. They shrink towards the start.

    Args:
        rules: As for `new_game`.
        setup: As for `new_game`.
        **options: As for `new_game`. Without `players`, each count that the rules allow is drawn.
    """

    def earlier(game: Game[Any, Any]) -> st.SearchStrategy[Game[Any, Any]]:
        past = moments(game)[:-1]
        return st.integers(0, len(past) - 1).map(past.__getitem__) if past else st.nothing()

    return _finished(playable(rules, options), setup).flatmap(earlier).map(_noted)


@st.composite
def _finished(
    draw: st.DrawFn, rulesets: list[AnyRuleset], setup: Mapping[str, Any] | None
) -> Game[Any, Any]:
    rules, style = draw(st.sampled_from(rulesets)), draw(st.sampled_from(STYLES))
    opening = draw(OPENINGS)
    # Hypothesis often changes one draw and keeps the rest, so the deal depends on them all.
    rng = generator(draw(SEEDS), f"{rules.players} {style.__name__} {opening}")
    start = new_game(rules, seed=rng.randrange(DEALS), setup=setup)
    *_, game = play_out(start, style(rng), opening)
    if not game.is_over:
        raise AssertionError(f"A game of {game.rules} does not end: check() will say why.")
    return game


def _noted(game: Game[Any, Any]) -> Game[Any, Any]:
    """If the test fails, its report has a line that gives this game again."""
    note(f"game = kingdoms.loads({dumps(game)!r})")
    return game
