"""Figures as a picture: a dot for each estimate, on a bar for its interval."""

import io
import os
from collections.abc import Sequence
from math import isfinite
from textwrap import fill

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.words import listing, printable
from kingdoms.simulation.reports.document import Chart
from kingdoms.simulation.reports.wording import is_clear, scale_of

FORMATS = ("png", "svg", "pdf", "jpg", "jpeg", "webp", "eps")
COLUMNS = 3
INCHES, DPI = 10, 110
BLUE, ORANGE, GREY = "#1f6fb2", "#c8500a", "#707070"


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


def draw(charts: Sequence[Chart], heading: Sequence[str], *, is_change: bool) -> Figure:
    """Charts in rows, under one heading."""
    bands = [charts[start : start + COLUMNS] for start in range(0, len(charts), COLUMNS)]
    heights = [0.5 + 0.28 * max(len(chart.rows) for chart in band) for band in bands]
    title = "\n".join(fill(printable(line), 110, max_lines=3) for line in heading)
    height = sum(heights) + 0.55 * len(bands) + 0.25 * len(title.splitlines())
    with rc_context({"text.parse_math": False, "text.usetex": False}):
        figure = Picture(figsize=(INCHES, height), dpi=DPI, layout="constrained")
        figure.suptitle(title, fontsize=11)
        grid = figure.add_gridspec(len(bands), COLUMNS, height_ratios=heights)
        for place, chart in enumerate(charts):
            axes = figure.add_subplot(grid[divmod(place, COLUMNS)])
            axes.set_title(_short(chart.title), fontsize=10, fontweight="bold", loc="left")
            _draw_chart(axes, chart, is_change=is_change)
    return figure


def draw_one(chart: Chart) -> Figure:
    """A small picture of one chart."""
    title = fill(printable(chart.title), 52, max_lines=2)
    with rc_context({"text.parse_math": False, "text.usetex": False}):
        figure = Picture(figsize=(4.9, 1 + 0.24 * len(chart.rows)), dpi=DPI, layout="constrained")
        figure.suptitle(title, fontsize=10, fontweight="bold")
        _draw_chart(figure.add_subplot(), chart, is_change=False)
    return figure


def _draw_chart(axes: Axes, chart: Chart, *, is_change: bool) -> None:
    names, estimates = zip(*chart.rows, strict=True)
    scale, _ = scale_of(estimates[0])
    is_share = estimates[0].is_share
    for place, estimate in enumerate(estimates):
        colour = BLUE
        if is_change:
            colour = ORANGE if is_clear(estimate) else GREY
        if isfinite(estimate.low):
            axes.hlines(place, scale * estimate.low, scale * estimate.high, colour, linewidth=2)
        axes.plot(scale * estimate.value, place, "o", color=colour)
    if (mark := 0 if is_change else chart.mark) is not None:
        axes.axvline(scale * mark, color=GREY, linewidth=0.8, linestyle="--", zorder=0)
    axes.set_yticks(range(len(names)), [*map(_short, names)])
    axes.set_ylim(len(names) - 0.4, -0.6)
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
    name = printable(name)
    return name if len(name) <= 28 else f"{name[:19]}…{name[-8:]}"
