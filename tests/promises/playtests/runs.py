"""The play-tests whose logs are beside this file. No log is ever written again.

A file is named after its play-test and its format.
"""

from functools import partial

import kingdoms
from kingdoms.simulation import playtest
from tests.promises.logs import house

GAMES = 12

PLAYTESTS = {
    "house": partial(playtest, kingdoms.ruleset(house.Logged, size=3)),
    "shipped": partial(playtest, kingdoms.ruleset("no-discard", size=3)),
    "cards": partial(playtest, kingdoms.ruleset("short-deck+passing")),
}
