"""The table as a picture."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from kingdoms.core.drawing import svg
from kingdoms.core.drawing.captions import additions, pickable, seat_name
from kingdoms.core.drawing.svg import INK, MUTED, RULE, group, label, rect
from kingdoms.core.words import plural
from kingdoms.games.kingdomino.drawing import art
from kingdoms.games.kingdomino.drawing.art import SIDE
from kingdoms.games.kingdomino.drawing.layout import Window, status, targets, window
from kingdoms.games.kingdomino.kingdom import Kingdom
from kingdoms.games.kingdomino.score import Score
from kingdoms.games.kingdomino.state import Slot
from kingdoms.games.kingdomino.view import View

GAP, AXIS, HEADING, ITEM, SLOT = 12, 20, 42, 19, 48
COLUMN = 164


class Realm(NamedTuple):
    """What one kingdom's panel shows."""

    name: str
    kingdom: Kingdom
    score: Score
    shown: Window
    words: Collection[str] = ()
    note: str = ""


def kingdom_svg(kingdom: Kingdom) -> str:
    """A kingdom on its own."""
    shown = window(kingdom)
    wide, high = (SIDE * len(span) + 2 * AXIS + 8 for span in (shown.columns, shown.rows))
    land = group(AXIS + 6, AXIS + 6, *_land(kingdom, shown, (), svg.seat_colour(0)))
    return svg.picture(wide, high, f"A kingdom that scores {kingdom.score}", land)


def scores_svg(rules: str, result: str, scored: Iterable[tuple[str, Kingdom, Score]]) -> str:
    """Finished kingdoms, each with its owner's name and its score."""
    realms = [Realm(name, kingdom, score, window(kingdom)) for name, kingdom, score in scored]
    panels, wide, high = _panels(realms, None)
    return svg.framed(rules, result, wide, high, panels)


def view_svg(view: View) -> str:
    """The columns with their kings, and each kingdom with its itemised score."""
    realms = []
    for seat, (kingdom, score) in enumerate(zip(view.kingdoms, view.scores, strict=True)):
        free, discards = targets(view, seat), view.discards[seat]
        shown = window(kingdom, 0 if view.outcome else 2, free)
        note = plural(discards, "discard") if discards else ""
        words = pickable(view) if seat == view.seat and view.domino else set()
        realms.append(Realm(seat_name(view, seat), kingdom, score, shown, words, note))
    body, wide, high = _panels(realms, view.to_move)
    if any(view.columns):
        columns, needed = _columns(view)
        high = max(high, needed)
        body = [svg.panel(COLUMN, high), *columns, group(COLUMN + GAP, 0, *body)]
        wide += COLUMN + GAP
    return svg.framed(view.rules.name, status(view), wide, high, body, additions(view, View))


def _panels(realms: Sequence[Realm], to_move: int | None) -> tuple[list[str], float, float]:
    """The kingdoms in a grid of panels, whose size holds still as they grow."""
    size = realms[0].kingdom.size
    field = SIDE * (max(size, 5) + 2)
    squares = max(size + 2 * (to_move is not None), *(len(s) for r in realms for s in r.shown))
    scale = field / squares / SIDE
    wide = field + 2 * AXIS
    items = [_items(realm.score, wide - 28) for realm in realms]
    high = HEADING + AXIS + field + 18 + max(2 * ITEM, *(needed for _, needed in items))
    across = min(len(realms), 3 if len(realms) > 4 or (len(realms) == 3 and to_move is None) else 2)
    panels = []
    for seat, (name, kingdom, score, shown, words, note) in enumerate(realms):
        left = AXIS + 5 + (field - len(shown.columns) * SIDE * scale) / 2
        top = HEADING + AXIS + (field - len(shown.rows) * SIDE * scale) / 2
        room = wide - 110 - svg.text_width(note, 11)
        row, column = divmod(seat, across)
        panel = group(
            column * (wide + GAP),
            row * (high + GAP),
            svg.panel(wide, high, seat if seat == to_move else None),
            svg.token(25, 24, seat),
            label(44, 29, name, 15, bold=True, room=room),
            note and label(wide - 62, 29, note, 11, MUTED, anchor="end"),
            label(wide - 14, 31, score.total, 22, anchor="end", bold=True, room=46),
            group(
                left, top, *_land(kingdom, shown, words, svg.seat_colour(seat), scale), scale=scale
            ),
            group(14, HEADING + AXIS + field + 10, *items[seat][0]),
        )
        panels.append(panel)
    down = -(-len(realms) // across)
    return panels, across * (wide + GAP) - GAP, down * (high + GAP) - GAP


def _land(
    kingdom: Kingdom, shown: Window, words: Collection[str], colour: str, scale: float = 1
) -> list[str]:
    squares, size = kingdom.squares, 10.5 / scale
    parts = [
        label(SIDE * (n + 0.5), -size / 2, column, size, MUTED, anchor="middle")
        for n, column in enumerate(shown.columns)
    ]
    for down, row in enumerate(shown.rows):
        parts.append(
            label(-size / 2, SIDE * (down + 0.5) + size / 3, row, size, MUTED, anchor="end")
        )
        for across, column in enumerate(shown.columns):
            if (row, column) == (0, 0):
                drawn = art.castle(colour)
            elif (row, column) in squares:
                drawn = art.tile(squares[row, column])
            elif f"{row},{column}" in words:
                spot = rect(2, 2, 36, 36, svg.WHITE, rx=4, stroke=colour, stroke_dasharray="3 3")
                dot = svg.circle(20, 20, 2.5, colour)
                drawn = svg.pick(f"{row},{column}", words, svg.box(2, 2, 36, 36), spot, dot)
            else:
                spot = rect(1.5, 1.5, 37, 37, svg.PAPER, rx=4)
                drawn = svg.pick(f"{row},{column}", words, svg.box(2, 2, 36, 36), spot)
            parts.append(group(SIDE * across, SIDE * down, drawn))
    return parts


def _items(score: Score, room: float) -> tuple[list[str], float]:
    """The areas and bonuses in two columns, and their height."""
    items = [
        (art.GROUNDS[area.terrain], f"{area.terrain} {area.squares} × {area.crowns}", area.points)
        for area in score.areas
    ]
    items += [("", name, points) for name, points in score.bonuses]
    half = (room - 18) / 2
    parts, slot = [], 0
    for ground, name, points in items:
        is_long = svg.text_width(name, 11) > half - 40
        slot += slot % 2 * is_long
        wide = room if is_long else half
        mark = (
            rect(0, 3, 11, 11, ground, rx=2, stroke=INK, stroke_opacity=0.35)
            if ground
            else svg.path(
                "M5.5 2l2 4.5l4.5 2l-4.5 2l-2 4.5l-2 -4.5l-4.5 -2l4.5 -2z", svg.GOLD, MUTED, 0.8
            )
        )
        words = label(17, 13, name, 12, room=wide - 40)
        number = label(wide, 13, points, 12, anchor="end", bold=True)
        parts.append(group(slot % 2 * (half + 18), slot // 2 * ITEM, mark + words + number))
        slot += 1 + is_long
    return parts, (slot + 1) // 2 * ITEM


def _columns(view: View) -> tuple[list[str], float]:
    """The two columns, one over the other, and their height."""
    count = max(view.rules.column_size(), *map(len, view.columns))
    parts, y = [], 0
    for heading, column in zip(("To place", "To claim"), view.columns, strict=True):
        parts.append(label(14, y + 23, heading, 13, MUTED, bold=True))
        words = pickable(view) if column is view.columns[1] else set()
        # A domino keeps its place as those above it are cleared away.
        for n, slot in enumerate([None] * (count - len(column)) + [*column]):
            drawn = rect(36, 0, 2 * SIDE, SIDE, "none", rx=4, stroke=RULE, stroke_dasharray="3 4")
            if slot:
                drawn = _slot(slot, slot.domino == view.domino, words)
            parts.append(group(6, y + 33 + SLOT * n, drawn))
        y += 26 + SLOT * count
    parts.append(label(14, y + 20, f"{view.deck_size} to be dealt", 12, MUTED))
    if view.claiming and not view.outcome:
        parts.append(label(14, y + 44, "Claiming", 12, MUTED))
        step = min(25, 64 / max(len(view.claiming) - 1, 1))
        kings = [svg.token(82 + step * n, y + 40, seat) for n, seat in enumerate(view.claiming)]
        parts += reversed(kings)
    return parts, y + 62


def _slot(slot: Slot, in_hand: bool, words: set[str]) -> str:
    (number, a, b), king = slot
    parts = [
        rect(0, -4, COLUMN - 12, SLOT, "#ffe9a3", rx=7, stroke=INK) if in_hand else "",
        label(29, 25, number, 14, anchor="end", bold=True, room=27),
        group(36, 0, art.tile(a)),
        group(36 + SIDE, 0, art.tile(b)),
        rect(36, 0, 2 * SIDE, SIDE, "none", rx=3.5, stroke=INK, stroke_width=1.3),
        "" if king is None else svg.token(134, 21, king),
    ]
    if king is None and str(number) in words:
        parts.append(svg.circle(134, 20, 10, svg.WHITE, stroke=MUTED, stroke_dasharray="3 3"))
    return svg.pick(str(number), words, svg.box(2, -2, COLUMN - 16, SIDE + 4), *parts)
