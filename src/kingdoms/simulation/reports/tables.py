"""The figures of a simulation or a comparison, set out as tables and charts.

Each function takes one run's figures, or else a comparison's differences and then its two sides.
"""

from collections.abc import Sequence

from kingdoms.core.support.words import printable
from kingdoms.simulation.reports.document import Chart, Grid, Table
from kingdoms.simulation.reports.wording import brief_change, change_cell, mean_cell
from kingdoms.simulation.statistics.figures import FIGURES, Estimate, Figures, Row, Standing

BRIEF = {"win_share": "change", "last": "last", "score": "score", "margin": "margin"}
PLOTTED = {"win_share": "Win share", "last": "Last place", "score": "Score"}


def standings(*runs: Figures) -> Table:
    """Every figure of each bot, and of each seat."""
    titles = [figure.replace("_", " ") for figure in FIGURES]
    grids = []
    for group in "bot", "seat":
        rows = [
            (name, [_cell([getattr(each, figure) for each in found]) for figure in FIGURES])
            for name, found in _named(group, runs)
        ]
        grids.append(Grid([group.capitalize(), *titles], rows))
    return Table(grids)


def brief_standings(*runs: Figures, groups: Sequence[str]) -> Table:
    """A comparison with one line for each bot or seat."""
    rows = []
    for group in groups:
        for name, (change, a, b) in _named(group, runs):
            shares, *_ = change_cell(change.win_share, a.win_share, b.win_share)
            changes = [[brief_change(getattr(change, figure))] for figure in BRIEF]
            rows.append((name, [[shares], *changes]))
    # The spaces stand over the stars.
    titles = ["", "win share", *(f"{title} " for title in BRIEF.values())]
    return Table([Grid(titles, rows)], is_dense=True)


def overall(*runs: Figures) -> Table:
    """The length, the endings and the caller's measures."""
    titles = ["mean", "interval"] if len(runs) == 1 else ["A -> B", "change", "interval"]
    rows = [
        (_label(found[0]), [[line] for line in _cell([row.estimate for row in found])])
        for found in zip(*(run.rows() for run in runs), strict=True)
        if found[0].place is None
    ]
    return Table([Grid(["Game", *titles], rows)])


def charts(figures: Figures) -> list[Chart]:
    """Three for the bots, three for the seats, the length, the endings, and each measure."""
    found = []
    for group in ("seat", "bot") if has_one_bot(figures) else ("bot", "seat"):
        for figure, title in PLOTTED.items():
            rows = [(name, getattr(each, figure)) for name, (each,) in _named(group, [figures])]
            even = sum(estimate.value for _, estimate in rows) / len(rows)
            found.append(Chart(f"{title} by {group}", rows, even))
    found.append(Chart("Length in actions", [("", figures.length)]))
    found.append(Chart("Endings", [*figures.endings.items()]))
    return found + [Chart(name, [("", each)]) for name, each in figures.measures.items()]


def has_one_bot(figures: Figures) -> bool:
    """Whether the same bot had every seat, so that only the seats are of interest."""
    return len({standing.name for standing in figures.by_bot}) == 1


def _named(group: str, runs: Sequence[Figures]) -> list[tuple[str, tuple[Standing, ...]]]:
    """Each bot's or seat's name, numbered where two are alike, and its standing in each run."""
    found = [run.by_bot if group == "bot" else run.by_seat for run in runs]
    names = [printable(standing.name) for standing in found[0]]
    numbered = [
        f"{name} #{names[:place].count(name) + 1}" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]
    return [*zip(numbered, zip(*found, strict=True), strict=True)]


def _cell(estimates: Sequence[Estimate]) -> list[str]:
    return mean_cell(*estimates) if len(estimates) == 1 else change_cell(*estimates)


def _label(row: Row) -> str:
    fixed = {"game": "length in actions", "ending": f"ending: {row.name}"}
    return fixed.get(row.group, row.name)
