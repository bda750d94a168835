"""A document as HTML, for a notebook or as a page of its own."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from string import Template
from time import monotonic
from typing import assert_never

from kingdoms.core.support.words import printable
from kingdoms.drawing.story import replay_page
from kingdoms.simulation.reports.document import (
    Block,
    Bullets,
    Chart,
    Document,
    Either,
    Grid,
    Heading,
    Sentences,
    SmallPrint,
    Table,
    Verbatim,
)
from kingdoms.simulation.reports.wording import written
from kingdoms.simulation.statistics.figures import Estimate

PLOTS_WORTH = 60  # of work in a play-test's page, with its games


def as_html(document: Document) -> str:
    """The words, tables and plots, to go inside a page."""
    # The classes keep a notebook from reading a name with dollar signs as mathematics.
    parts = ['<div class="tex2jax_ignore mathjax_ignore">']
    if verdict := "".join(_html(block) for section in document.verdict for block in section):
        parts.append(f'<section class="verdict">{verdict}</section>')
    for section in document.sections:
        if content := "".join(map(_html, section)):
            parts.append(f"<section>{content}</section>")
    return "\n".join([*parts, "</div>"])


def as_page(document: Document) -> str:
    """A page that needs no other file, with the games at its end."""
    games = ["<h3>Games to step through</h3>"] if document.games else []
    for place, (title, game) in enumerate(document.games.items()):
        replay = escape(replay_page(game, reveal=game.is_over))
        games.append(
            f"<details{'' if place else ' open'}><summary>{_text(title)}</summary>"
            f'<iframe sandbox="allow-scripts" title="{_text(title)}" srcdoc="{replay}"></iframe>'
            "</details>"
        )
    template = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    return template.substitute(
        title=_text(f"{document.kind.capitalize()} of {document.subject}"),
        content=as_html(document),
        games="\n".join(games),
    )


def seconds_to_draw() -> float:
    """About how long a play-test's page will take on this machine now, by a rehearsal."""
    chart = Chart("", [("", Estimate(0.5, 0, 1))])
    _image(chart)  # the first also loads Matplotlib and its fonts
    began = monotonic()
    _image(chart)
    return PLOTS_WORTH * (monotonic() - began)


def _html(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{_text(text)}</h{level}>"
        case Sentences([]) | Bullets([]) | Verbatim(""):
            return ""
        case Sentences(lines, is_strong):
            return f"<p><b>{_lines(lines)}</b></p>" if is_strong else f"<p>{_lines(lines)}</p>"
        case Bullets(items):
            return f"<ul>{''.join(f'<li>{_text(item)}</li>' for item in items)}</ul>"
        case Verbatim(text):
            return "<pre>" + "\n".join(map(_text, text.splitlines())) + "</pre>"
        case SmallPrint(text):
            return f"<p><small>{_text(text)}</small></p>"
        case Table(grids):
            return "\n".join(map(_table, grids))
        case Chart():
            return _image(block)
        case Either():
            return _html(block.page)
        case _:
            assert_never(block)


def _text(text: str) -> str:
    return escape(printable(text))


def _lines(lines: Iterable[str]) -> str:
    return "<br>".join(map(_text, lines))


def _table(grid: Grid) -> str:
    titles = "".join(f'<th scope="col">{_text(title)}</th>' for title in grid.titles)
    parts = [f"<table><thead><tr>{titles}</tr></thead><tbody>"]
    for name, cells in grid.rows:
        figures = "".join(f"<td>{_lines(cell)}</td>" for cell in cells)
        parts.append(f'<tr><th scope="row">{_text(name)}</th>{figures}</tr>')
    return "\n".join([*parts, "</tbody></table>"])


def _image(chart: Chart) -> str:
    from kingdoms.simulation.reports import plots  # Matplotlib takes a second to import

    picture = b64encode(plots.render(plots.draw_one(chart), "svg")).decode()
    told = "; ".join(f"{name} {written(found)}" for name, found in chart.rows)
    words = _text(f"{chart.title}: {told}")
    return f'<img alt="{words}" src="data:image/svg+xml;base64,{picture}" style="max-width:100%">'
