"""Figures as a picture: a dot for each estimate, on a bar for its interval."""

import io
import os
from collections.abc import Sequence
from math import isfinite
from textwrap import fill
from typing import NamedTuple

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.words import listing
from kingdoms.drawing.text import printable
from kingdoms.simulation.reports.tables import label, labels
from kingdoms.simulation.statistics.figures import Estimate, Figures, Row

FORMATS = ("png", "svg", "pdf", "jpg", "jpeg", "webp", "eps")
PLOTTED = {"win_share": "Win share", "last": "Last place", "score": "Score"}
COLUMNS = len(PLOTTED)
INCHES, DPI = 10, 110
BLUE, ORANGE, GREY = "#1f6fb2", "#c8500a", "#707070"


class Panel(NamedTuple):
    title: str
    rows: list[Row]
    mark: float | None = None  # where the dots would be if nothing made a difference


class Picture(Figure):
    """Shows in a notebook without pyplot, which would keep every figure alive."""

    def _repr_png_(self) -> bytes:
        return render(self, "png")


def format_of(path: str) -> str:
    """The format that a file's suffix asks for."""
    suffix = os.path.splitext(path)[1][1:].lower()
    if suffix not in FORMATS:
        suffixes = listing([f".{each}" for each in FORMATS], "or")
        raise KingdomsError(f"A plot's file must end in {suffixes}, unlike {path[:300]!r}.")
    return suffix


def render(figure: Figure, kind: str) -> bytes:
    """The same figure always gives the same PNG or SVG."""
    out = io.BytesIO()
    with rc_context({"svg.hashsalt": "kingdoms"}):
        if kind == "svg":
            figure.savefig(out, format=kind, metadata={"Date": None})
        else:
            figure.savefig(out, format=kind)
    return out.getvalue()


def draw(figures: Figures, heading: Sequence[str], sides: Sequence[Figures]) -> Figure:
    panels = _panels(figures)
    bands = [panels[start : start + COLUMNS] for start in range(0, len(panels), COLUMNS)]
    heights = [0.5 + 0.28 * max(len(panel.rows) for panel in band) for band in bands]
    title = "\n".join(fill(printable(line), 110, max_lines=3) for line in heading)
    height = sum(heights) + 0.55 * len(bands) + 0.25 * len(title.splitlines())
    with rc_context({"text.parse_math": False, "text.usetex": False}):
        figure = Picture(figsize=(INCHES, height), dpi=DPI, layout="constrained")
        figure.suptitle(title, fontsize=11)
        grid = figure.add_gridspec(len(bands), COLUMNS, height_ratios=heights)
        for place, panel in enumerate(panels):
            _draw_panel(figure.add_subplot(grid[divmod(place, COLUMNS)]), panel, bool(sides))
    return figure


def draw_one(title: str, estimates: dict[str, Estimate], mark: float | None) -> Figure:
    """A small picture of one panel."""
    rows = [Row("", None, name, "", estimate) for name, estimate in estimates.items()]
    with rc_context({"text.parse_math": False, "text.usetex": False}):
        figure = Picture(figsize=(4.9, 1 + 0.24 * len(rows)), dpi=DPI, layout="constrained")
        figure.suptitle(fill(printable(title), 52, max_lines=2), fontsize=10, fontweight="bold")
        _draw_panel(figure.add_subplot(), Panel("", rows, mark), False)
    return figure


def _panels(figures: Figures) -> list[Panel]:
    rows = list(figures.rows())
    panels = []
    alike = len({standing.name for standing in figures.by_bot}) == 1
    for group in ("seat", "bot") if alike else ("bot", "seat"):
        for figure, title in PLOTTED.items():
            chosen = [row for row in rows if (row.group, row.figure) == (group, figure)]
            names = labels(getattr(figures, f"by_{group}"))
            chosen = [row._replace(name=name) for row, name in zip(chosen, names, strict=True)]
            even = sum(row.estimate.value for row in chosen) / len(chosen)
            panels.append(Panel(f"{title} by {group}", chosen, even))
    panels.append(Panel("Length in actions", [row for row in rows if row.group == "game"]))
    panels.append(Panel("Endings", [row for row in rows if row.group == "ending"]))
    return panels + [Panel(_short(label(row)), [row]) for row in rows if row.group == "measure"]


def _draw_panel(axes: Axes, panel: Panel, is_change: bool) -> None:
    is_share = panel.rows[0].estimate.is_share
    scale = 100 if is_share else 1
    for place, (*_, estimate) in enumerate(panel.rows):
        colour = BLUE
        if is_change:
            colour = GREY if estimate.low <= 0 <= estimate.high else ORANGE
        if isfinite(estimate.low):
            axes.hlines(place, scale * estimate.low, scale * estimate.high, colour, linewidth=2)
        axes.plot(scale * estimate.value, place, "o", color=colour)
    if (mark := 0 if is_change else panel.mark) is not None:
        axes.axvline(scale * mark, color=GREY, linewidth=0.8, linestyle="--", zorder=0)
    names = ["" if row.group == "measure" else _short(printable(row.name)) for row in panel.rows]
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.set_title(panel.title, fontsize=10, fontweight="bold", loc="left")
    if is_change:
        axes.set_xlabel("B − A, percentage points" if is_share else "B − A", fontsize=9)
    elif is_share:
        axes.set_xlabel("% of games", fontsize=9)
    axes.margins(x=0.1)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.ticklabel_format(axis="x", useOffset=False)
    axes.tick_params(labelsize=9, left=False)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.grid(axis="x", alpha=0.25)


def _short(name: str) -> str:
    return name if len(name) <= 28 else f"{name[:19]}…{name[-8:]}"
