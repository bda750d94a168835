"""Many games between bots, and what they show. Needs the `simulation` extra."""

from kingdoms.simulation.errors import SimulationError
from kingdoms.simulation.playtesting.report import Playtest
from kingdoms.simulation.playtesting.run import playtest
from kingdoms.simulation.reports.report import Comparison, Report
from kingdoms.simulation.run import compare, simulate
from kingdoms.simulation.statistics.figures import Estimate, Standing
from kingdoms.simulation.tuning.report import Tuning
from kingdoms.simulation.tuning.run import tune

__all__ = [
    "Comparison",
    "Estimate",
    "Playtest",
    "Report",
    "SimulationError",
    "Standing",
    "Tuning",
    "compare",
    "playtest",
    "simulate",
    "tune",
]
