"""The players that know Kingdomino. Get them from `kingdoms.bots.bot`."""

from collections.abc import Callable

from kingdoms.core.protocol import Bot
from kingdoms.games.kingdomino.bots.greedy import Greedy, GreedyPlacement
from kingdoms.games.kingdomino.bots.strong import Strong

BOTS: dict[str, Callable[..., Bot]] = {
    "greedy-placement": GreedyPlacement,
    "greedy": Greedy,
    "strong": Strong,
}
