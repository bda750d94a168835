"""Computer players. A bot is any callable `(view, rng) -> action`, and sees no secret."""

from kingdoms.bots.learning.learned import Learned
from kingdoms.bots.learning.study import learn
from kingdoms.bots.named import bot, ratings
from kingdoms.core.protocol import Bot
from kingdoms.search.effort import Effort

__all__ = ["Bot", "Effort", "Learned", "bot", "learn", "ratings"]
