"""A run's seed, which decides every deal, and so must not be one that a bot can guess."""

from random import SystemRandom

from kingdoms.core.chance import SEEDS
from kingdoms.core.support.files import Path
from kingdoms.simulation.deals import GUESSABLE
from kingdoms.simulation.logs.identity import heading_of
from kingdoms.simulation.matchup import checked_seed


def seed_for(seed: int | None, log: Path | None = None) -> int:
    """The seed that is given, or else the log's, or else a fresh one."""
    if seed is not None:
        return checked_seed(seed)
    logged = heading_of(log).get("seed")
    return logged if type(logged) is int else SystemRandom().randrange(GUESSABLE, SEEDS)
