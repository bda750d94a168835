"""How much a server takes on, and how it says no."""

from time import monotonic

import attrs

from kingdoms.core.errors import KingdomsError


@attrs.frozen(kw_only=True)
class Limits:
    """How much a server takes on.

    Attributes:
        tables: Tables in the database.
        open_tables: Those of them that are not over.
        actions: Actions at one table.
        rematches: Rematches in a row.
        pages: Open pages in all.
        spectators: Spectators at one table.
        pages_a_seat: Pages of one seat. One more closes the oldest.
        message_bytes: The size of a message, or of a request's body.
        messages_a_second: From one page. Five seconds' worth may come at once.
        requests_a_second: From one IP address. Twenty seconds' worth may come at once.
        idle_seconds: How long a table at which nothing happens keeps its pages connected.
        rule_seconds: How long the rules may take over a move and its pictures.
        bot_seconds: How long a searching bot thinks. Any bot may take `rule_seconds` more.
        playtest_seconds: How long the bots play for the host's figures.
        worker_megabytes: The memory of each process that runs rules, on Linux.
    """

    tables: int = 10_000
    open_tables: int = 1_000
    actions: int = 10_000
    rematches: int = 100
    pages: int = 2_000
    spectators: int = 50
    pages_a_seat: int = 5
    message_bytes: int = 16_000
    messages_a_second: float = 20
    requests_a_second: float = 50
    idle_seconds: float = 3_600
    rule_seconds: float = 10
    bot_seconds: float = 1
    playtest_seconds: float = 20
    worker_megabytes: int = 1_000


class Refused(KingdomsError):
    """A request that is not carried out. Its `rule` is an id, and its `status` one for HTTP."""

    def __init__(self, rule: str, text: str, status: int = 400) -> None:
        super().__init__(rule, text, status)
        self.rule, self.status = rule, status

    def to_dict(self) -> dict[str, str]:
        return {"rule": self.rule, "text": str(self)}

    def __str__(self) -> str:
        return str(self.args[1])


class Fault(Refused):
    """The rules raised or hung. An error's own words may hold a secret, so they are the host's."""

    def __init__(self, rule: str, text: str, detail: str) -> None:
        super().__init__(rule, text, 409)
        self.args, self.detail = (rule, text, detail), detail


class Allowance:
    """So many things a second, which may be saved up for some seconds."""

    def __init__(self, rate: float, seconds: float) -> None:
        self._rate, self._most = rate, rate * seconds
        self._left, self._counted_at = self._most, monotonic()

    def spend(self, things: str) -> None:
        now = monotonic()
        self._left = min(self._most, self._left + (now - self._counted_at) * self._rate)
        self._counted_at = now
        if self._left < 1:
            raise Refused("too-fast", f"Send {self._rate:g} {things} a second at most.", 429)
        self._left -= 1
