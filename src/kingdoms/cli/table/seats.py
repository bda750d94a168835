"""Who sits in each seat."""

from kingdoms.bots import Learned
from kingdoms.bots.named import Named, available, is_path
from kingdoms.cli.loading import loaded_bots
from kingdoms.cli.seats import make_bot, parse_seat
from kingdoms.core.errors import KingdomsError
from kingdoms.core.protocol import AnyRuleset, Bot
from kingdoms.core.support.words import quote, suggestion

HUMAN = "human"


def best_bot(rules: AnyRuleset) -> str:
    """The name of the default opponent, who also gives the hints."""
    return "strong" if "strong" in available(rules) else "mcts"


def default_seats(rules: AnyRuleset) -> list[str]:
    """One person against the best bot."""
    return [HUMAN, *[best_bot(rules)] * (rules.players - 1)]


def seated(seat: str, rules: AnyRuleset) -> Bot | None:
    """The bot that a seat names, checked against the rules; `None` for a person."""
    if is_path(seat):
        bot = make_bot(seat)
        return bot.seated([rules]) if isinstance(bot, Learned) else bot
    name, options = parse_seat(seat)
    if name == HUMAN:
        if options:
            raise KingdomsError(f"Only a bot takes options, so write human, not {quote(seat)}.")
        return None
    known = [HUMAN, *available(rules), *loaded_bots]
    if name not in known:
        raise KingdomsError(
            f"No player of {rules} is called {quote(name)}. {suggestion(name, known)}"
        )
    bot = make_bot(seat)
    return bot.player(rules) if isinstance(bot, Named) else bot
