"""The runs whose logs are beside this file, each of `GAMES` games. No log is ever written again."""

import kingdoms
from kingdoms.bots import bot
from kingdoms.simulation import compare, simulate
from tests.promises.logs import house

GAMES = 10
SMALL = kingdoms.ruleset("kingdomino", size=3)
HOUSE = kingdoms.ruleset(house.Logged, size=3)
SHORT = kingdoms.ruleset("short-deck")
MEASURES = {"discards": house.discards}

STEADY = {
    "kingdomino": lambda **more: simulate(SMALL, ["greedy", "greedy-placement"], **more),
    "conquest": lambda **more: simulate("conquest", ["greedy", "random"], **more),
    "cards": lambda **more: compare(SHORT, "short-deck+passing", ["greedy", "random"], **more),
    "house": lambda **more: compare(
        SMALL, HOUSE, [house.fussy, "random"], measures=MEASURES, **more
    ),
}
SEARCHING = {
    "mcts": lambda **more: simulate(SMALL, [bot("mcts", iterations=4), "random"], **more),
    "strong": lambda **more: simulate(HOUSE, [bot("strong", iterations=2), house.fussy], **more),
    "clock": lambda **more: simulate(SMALL, [bot("mcts", seconds=0.001), "greedy"], **more),
}
