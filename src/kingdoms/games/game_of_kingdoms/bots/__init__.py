"""The game's own players, which `kingdoms.bots.bot` finds by name."""

from collections.abc import Callable

from kingdoms.core.protocol import Bot
from kingdoms.games.game_of_kingdoms.bots.greedy import Greedy
from kingdoms.games.game_of_kingdoms.bots.strong import Strong

BOTS: dict[str, Callable[..., Bot]] = {"greedy": Greedy, "strong": Strong}
