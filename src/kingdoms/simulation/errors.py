"""What stops a run."""

from typing import TYPE_CHECKING

from kingdoms.core.errors import KingdomsError

if TYPE_CHECKING:
    from kingdoms.simulation.reports.report import Comparison, Report


class SimulationError(KingdomsError):
    """A run stopped part-way: a bot, a measure, the rules, a worker or the disk failed.

    Attributes:
        bot: The name of the bot that raised or played illegally, if one did.
        record: The game up to the fault, for `kingdoms.loads`, if it was in a game.
        report: What the games before it show, if there were any.
    """

    bot: str | None = None
    record: str | None = None
    report: "Report | Comparison | None" = None
