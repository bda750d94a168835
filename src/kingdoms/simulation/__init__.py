"""Many games between bots, and what they show. Needs the `simulation` extra."""

# Start at `run`, which has `simulate` and `compare`. A `matchup` plays one numbered game, from the
# `deals` of a seed, and `kingdoms.running` shares those games out. `pairs` says how the two games
# of a comparison differed, and the `archive` keeps their moves. Of the folders, `statistics` turns
# results into figures, `reports` shows them, and `logs` lets a run go on later. `playtesting` and
# `tuning` are larger studies, each with a `run` of its own.

from kingdoms.simulation.choices.counts import Choice
from kingdoms.simulation.errors import SimulationError
from kingdoms.simulation.playtesting.report import Playtest
from kingdoms.simulation.playtesting.run import playtest
from kingdoms.simulation.reports.report import Comparison, Report
from kingdoms.simulation.run import compare, simulate
from kingdoms.simulation.statistics.figures import Estimate, Standing
from kingdoms.simulation.tuning.report import Tuning
from kingdoms.simulation.tuning.run import tune

__all__ = [
    "Choice",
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
