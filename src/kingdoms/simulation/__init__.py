"""Many games between bots, and what they show. Needs the `simulation` extra."""

from kingdoms.simulation.errors import SimulationError
from kingdoms.simulation.figures import Estimate, Standing
from kingdoms.simulation.report import Comparison, Report
from kingdoms.simulation.run import compare, simulate

__all__ = [
    "Comparison",
    "Estimate",
    "Report",
    "SimulationError",
    "Standing",
    "compare",
    "simulate",
]
