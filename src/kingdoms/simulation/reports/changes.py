"""A comparison as text, with a line for each bot and seat, so that it fits a terminal."""

from collections.abc import Iterable, Sequence
from math import isfinite
from textwrap import wrap

from kingdoms.drawing.text import printable
from kingdoms.simulation.reports.tables import SAME, Table, aligned, cell, label, labels, writer
from kingdoms.simulation.statistics.figures import Estimate, Figures, Row
from kingdoms.simulation.statistics.intervals import unseen

ROWS, COLUMNS = 24, 80
SHOWN = ("win_share", "last", "score", "margin")
SHORTEST_NAME = 12


def as_text(
    change: Figures,
    sides: Sequence[Figures],
    warnings: Sequence[str],
    heading: Sequence[str],
    facts: Sequence[str],
    games: int,
) -> str:
    """If it is too tall, the blank lines go first, and then the rows of bots that are all one."""
    overall: Table = [[["Game"], ["A -> B"], ["change"], ["interval"]]]
    for row, *others in zip(change.rows(), *(side.rows() for side in sides), strict=True):
        if row.place is None:
            lines = cell(row.estimate, *(other.estimate for other in others))
            overall.append([[label(row)], *([line] for line in lines)])

    shown_rows = [row for row in change.rows() if row.figure != "wins"]

    def blocks(*groups: str) -> list[list[str]]:
        found = [
            _wrapped(warnings),
            _wrapped([*heading, *facts]),
            _standings(change, sides, groups),
            aligned(overall),
            _wrapped(legend(shown_rows, games, "B less A")),
        ]
        return [*filter(None, found)]

    shown = blocks("by_bot", "by_seat")
    if sum(map(len, shown)) + len(shown) <= ROWS:  # with a row to spare for the prompt
        return "\n\n".join("\n".join(block) for block in shown)
    if sum(map(len, shown)) >= ROWS and len({each.name for each in change.by_bot}) == 1:
        shown = blocks("by_seat")
    return "\n".join(line for block in shown for line in block)


def legend(rows: Iterable[Row], games: int, cells: str) -> list[str]:
    """How to read the figures."""
    lines = [f"Figures are {cells}, shares in points. * Clear of 0, as up to 5% are by luck."]
    if any(row.estimate.is_constant and not row.estimate.value for row in rows):
        bound = percent(unseen(games))
        lines.append(f"{SAME}: no game differed in it, though up to {bound} of games might.")
    return lines


def percent(share: float) -> str:
    """With enough places that a small share is not taken for none."""
    return f"{100 * share:.2g}%" if 0 < share < 0.01 else f"{share:.1%}".replace(".0%", "%")


def _standings(change: Figures, sides: Sequence[Figures], groups: Sequence[str]) -> list[str]:
    table: Table = [[[""], ["win share"], ["change "], ["last "], ["score "], ["margin "]]]
    for group in groups:
        standings = [getattr(figures, group) for figures in (change, *sides)]
        for name, both, a, b in zip(labels(standings[0]), *standings, strict=True):
            shares = cell(both.win_share, a.win_share, b.win_share)[0]
            table.append([[name], [shares], *([_brief(getattr(both, each))] for each in SHOWN)])
    spare = COLUMNS - 1 - max(map(len, aligned([[[""], *row[1:]] for row in table], " ")))
    for row in table:
        row[0] = [_shortened(row[0][0], max(spare, SHORTEST_NAME))]
    return aligned(table, " ")


def _brief(change: Estimate) -> str:
    if change.is_constant and not change.value:
        return f"{SAME} "
    number = writer(change)
    reach = max(change.high - change.value, change.value - change.low)
    within = "" if not reach else f" ±{number(reach, '') if isfinite(reach) else '?'}"
    return number(change.value, "+") + within + (" " if change.low <= 0 <= change.high else "*")


def _shortened(name: str, room: int) -> str:
    """The end stays, since it has the options and the number that tell two bots apart."""
    return name if len(name) <= room else f"{name[: room // 2 - 1]}..{name[1 - room // 2 :]}"


def _wrapped(texts: Sequence[str]) -> list[str]:
    return [
        line
        for text in texts
        for line in wrap(
            printable(text), COLUMNS - 1, subsequent_indent="  ", break_on_hyphens=False
        )
    ]
