"""Where one game of a match gives way to the next."""

from kingdoms.core.matches.keys import standings
from kingdoms.testing.playouts import AnyGame


def finished(game: AnyGame) -> int:
    """How many games have ended."""
    now = standings(game)
    return len(now.results) if now else int(game.is_over)


def has_just_ended(game: AnyGame) -> bool:
    """Whether a game has, whose result may tell what was hidden in it."""
    return game.is_over or bool(game.previous and finished(game) > finished(game.previous))


def just_dealt(game: AnyGame) -> AnyGame | None:
    """The game that starts at this moment, on its own, if one does and its set-up is known."""
    if game.is_sample or (game.number and (game.is_over or not has_just_ended(game))):
        return None
    return game.games[-1]
