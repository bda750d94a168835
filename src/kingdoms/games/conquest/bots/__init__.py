"""The game's own players, which `kingdoms.bots.bot` finds by name."""

from collections.abc import Callable

from kingdoms.core.protocol import Bot
from kingdoms.games.conquest.bots.greedy import Greedy
from kingdoms.games.conquest.bots.strong import Strong

BOTS: dict[str, Callable[..., Bot]] = {"greedy": Greedy, "strong": Strong}
