"""A play-test as HTML, for a notebook or as a page of its own."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape
from importlib import import_module
from importlib.resources import files
from string import Template
from time import monotonic
from typing import Any

from kingdoms.core.game import Game
from kingdoms.drawing.story import replay_page
from kingdoms.simulation.playtesting.answers.sheet import Chart, written
from kingdoms.simulation.statistics.figures import Estimate

PLOTS_WORTH = 60  # of work in a page, with its games


def body(
    heading: str,
    verdict: Sequence[str],
    warnings: Sequence[str],
    broken_law: str,
    answers: Mapping[str, Sequence[str]],
    charts: Mapping[str, Sequence[Chart]],
    method: str,
) -> str:
    """The words and the plots."""
    parts = [f'<section class="verdict"><h2>Verdict on {escape(heading)}</h2>{_list(verdict)}']
    if broken_law:
        parts.append(f"<pre>{escape(broken_law)}</pre>")
    if warnings:
        parts.append(f"<h3>Warnings</h3>{_list(warnings)}")
    parts.append("</section>")
    for question, lines in answers.items():
        plots = "".join(map(_plot, charts.get(question, ())))
        parts.append(f"<section><h3>{escape(question)}</h3>{_list(lines)}{plots}</section>")
    return "\n".join([*parts, f"<p><small>{escape(method)}</small></p>"])


def whole(heading: str, content: str, examples: Mapping[str, Game[Any, Any]]) -> str:
    """A page with that content, and then the games."""
    games = [
        f"<details{' open' * (not place)}><summary>{escape(title)}</summary><iframe sandbox="
        f'"allow-scripts" title="{escape(title)}" '
        f'srcdoc="{escape(replay_page(game, reveal=game.is_over))}"></iframe></details>'
        for place, (title, game) in enumerate(examples.items())
    ]
    if games:
        games.insert(0, "<h3>Games to step through</h3>")
    template = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    return template.substitute(title=escape(heading), content=content, games="\n".join(games))


def seconds_to_draw() -> float:
    """About how long a page will take on this machine now, by a rehearsal."""
    chart = Chart("", {"": Estimate(0.5, 0, 1)})
    _plot(chart)  # the first also loads Matplotlib and its fonts
    began = monotonic()
    _plot(chart)
    return PLOTS_WORTH * (monotonic() - began)


def _list(lines: Sequence[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(line)}</li>' for line in lines)}</ul>"


def _plot(chart: Chart) -> str:
    plots = import_module(
        "kingdoms.simulation.reports.plots"
    )  # Matplotlib takes a second to import
    picture = b64encode(plots.render(plots.draw_one(*chart), "svg")).decode()
    told = "; ".join(f"{name} {written(found)}" for name, found in chart.rows.items())
    words = escape(f"{chart.title}: {told}")
    return f'<img alt="{words}" src="data:image/svg+xml;base64,{picture}" style="max-width:100%">'
