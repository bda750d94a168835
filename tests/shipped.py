"""What the package itself ships, whatever the tests have registered since."""

from functools import cache
from itertools import combinations

import kingdoms
from kingdoms.core.registry import everything

_PARTS = {part.name: part for part in everything() if part.module.startswith("kingdoms.games.")}

ENTRIES = [entry for entry in kingdoms.catalogue() if entry.name in _PARTS]
GAMES = [entry.name for entry in ENTRIES if entry.name == entry.game]


def variants(game):
    """The names of a game's variants, without those that only combine others."""
    names = [entry.name for entry in ENTRIES if entry.game == game != entry.name]
    return [name for name in names if isinstance(_PARTS[name].means, type)]


def mixes(game):
    """The game with each subset of its variants, as names joined by `+`."""
    names = variants(game)
    subsets = (subset for size in range(len(names) + 1) for subset in combinations(names, size))
    return ["+".join([game, *subset]) for subset in subsets]


@cache
def rulesets(game):
    """Every mix at every player count that it allows."""
    return [rules for mix in mixes(game) for rules in kingdoms.core.stacking.playable(mix, {})]
