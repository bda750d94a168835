"""How a match stands, as rows of numbers. Trained models depend on their order."""

from kingdoms.core.standings import MOST_GAMES, Standings
from kingdoms.encoding.numbers import digits

MOST_TOTAL = 256**5 - 1  # in 256ths, since a variant's scores need not be whole


def standings_rows(standings: Standings, seat: int) -> dict[str, bytes]:
    """The rows by name, with that seat first. Their lengths are the same under any terms."""
    wins, losses, totals = (
        each[seat:] + each[:seat] for each in (standings.wins, standings.losses, standings.totals)
    )
    return {
        "match.game": digits(standings.number, MOST_GAMES),
        "match.wins": b"".join([digits(count, MOST_GAMES) for count in wins]),
        "match.losses": b"".join([digits(count, MOST_GAMES) for count in losses]),
        "match.totals": b"".join([*map(_total, totals)]),
    }


def _total(total: float) -> bytes:
    return (b"\1" if total < 0 else b"\0") + digits(round(abs(total) * 256), MOST_TOTAL)
