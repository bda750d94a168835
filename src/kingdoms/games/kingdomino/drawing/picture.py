"""The table as a picture."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from kingdoms.core.declaring.mark import Mark
from kingdoms.core.support.words import plural
from kingdoms.drawing import card_table, svg, tokens
from kingdoms.drawing.captions import pickable, pickable_seats, seat_name, status
from kingdoms.drawing.looks import Looks
from kingdoms.drawing.svg import INK, MUTED, group, label, rect
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.board.score import Score
from kingdoms.games.kingdomino.box import Pieces
from kingdoms.games.kingdomino.drawing import art
from kingdoms.games.kingdomino.drawing.art import SIDE
from kingdoms.games.kingdomino.drawing.columns import COLUMN, columns
from kingdoms.games.kingdomino.drawing.layout import (
    Window,
    all_marks,
    marks_on,
    pickable_squares,
    targets,
    tokens_in,
    window,
)
from kingdoms.games.kingdomino.pieces import Position
from kingdoms.games.kingdomino.view import View

GAP, AXIS, HEADING, ITEM = 12, 20, 42, 19


class Realm(NamedTuple):
    """What one kingdom's panel shows."""

    name: str
    kingdom: Kingdom
    score: Score
    shown: Window
    looks: Looks
    castle: str = "castle"
    note: str = ""
    marks: Mapping[Position, list[Mark]] = {}
    counters: Sequence[Mark] = ()
    squares: Collection[str] = ()  # the words that stand for its own squares
    words: Collection[str] = ()


def kingdom_svg(kingdom: Kingdom) -> str:
    """A kingdom on its own."""
    shown = window(kingdom)
    wide, high = (SIDE * len(span) + 2 * AXIS + 8 for span in (shown.columns, shown.rows))
    realm = Realm("", kingdom, Score((), (), 0), shown, Looks(lying=tokens_in([kingdom])))
    land = group(AXIS + 6, AXIS + 6, *_land(realm, 0))
    return svg.picture(wide, high, f"A kingdom that scores {kingdom.score}", land)


def scores_svg(
    rules: str, result: str, scored: Sequence[tuple[str, Kingdom, Score]], castle: str = "castle"
) -> str:
    """Finished kingdoms, each with its owner's name and its score."""
    looks = Looks(lying=tokens_in(kingdom for _, kingdom, _ in scored))
    realms = [
        Realm(name, kingdom, score, window(kingdom), looks, castle)
        for name, kingdom, score in scored
    ]
    panels, wide, high = _panels(realms, None)
    return svg.framed(rules, result, wide, high, panels)


def view_svg(view: View) -> str:
    """The columns with their kings, and each kingdom with its itemised score."""
    marks, words, realms = all_marks(view), pickable(view), []
    for seat, (kingdom, score) in enumerate(zip(view.kingdoms, view.scores, strict=True)):
        free, discards = targets(view, seat), view.discards[seat]
        shown = window(kingdom, 0 if view.outcome else 2, free)
        note = plural(discards, "discard") if discards else ""
        squares = pickable_squares(view, seat)
        marked = marks_on(marks, seat, shown), marks.beside(seat)
        name, castle = seat_name(view, seat), Pieces.of(view.rules).castle
        realms.append(
            Realm(name, kingdom, score, shown, marks.looks, castle, note, *marked, squares, words)
        )
    body, wide, high = _panels(realms, view.to_move, pickable_seats(view))
    if any(view.columns):
        drawn, needed = columns(view, marks)
        high = max(high, needed)
        body = [svg.panel(COLUMN, high), *drawn, group(COLUMN + GAP, 0, *body)]
        wide += COLUMN + GAP
    return card_table.table(view, marks, status(view), wide, high, body)


def _panels(
    realms: Sequence[Realm], to_move: int | None, seats: Collection[str] = ()
) -> tuple[list[str], float, float]:
    """The kingdoms in a grid of panels, whose size holds still as they grow."""
    size = realms[0].kingdom.size
    field = SIDE * (max(size, 5) + 2)
    least = size if to_move is None else size + 2
    squares = max(least, *(len(s) for r in realms for s in r.shown))
    scale = field / squares / SIDE
    wide = field + 2 * AXIS
    items = [_items(realm.score, wide - 28) for realm in realms]
    counters = [tokens.counters(realm.counters, wide - 28, realm.words) for realm in realms]
    head = HEADING + max(needed for _, needed in counters)
    high = head + AXIS + field + 18 + max(2 * ITEM, *(needed for _, needed in items))
    across = min(len(realms), 3 if len(realms) > 4 or (len(realms) == 3 and to_move is None) else 2)
    panels = []
    for seat, realm in enumerate(realms):
        name, _, score, shown, _, _, note = realm[:7]
        left = AXIS + 5 + (field - len(shown.columns) * SIDE * scale) / 2
        top = head + AXIS + (field - len(shown.rows) * SIDE * scale) / 2
        room = wide - 110 - svg.text_width(note, 11)
        row, column = divmod(seat, across)
        panel = svg.part(
            column * (wide + GAP),
            row * (high + GAP),
            svg.panel(wide, high, seat if seat == to_move else None),
            svg.token(25, 24, seat),
            label(44, 29, name, 15, bold=True, room=room),
            note and label(wide - 62, 29, note, 11, MUTED, anchor="end"),
            label(wide - 14, 31, score.total, 22, anchor="end", bold=True, room=46),
            group(16, HEADING - 2, *counters[seat][0]) if realm.counters else "",
            group(left, top, *_land(realm, seat, scale), scale=scale),
            group(14, head + AXIS + field + 10, *items[seat][0]),
            tokens.seat_pick(seat, seats, wide),
            seat=seat,
        )
        panels.append(panel)
    down = -(-len(realms) // across)
    return panels, across * (wide + GAP) - GAP, down * (high + GAP) - GAP


def _land(realm: Realm, seat: int, scale: float = 1) -> list[str]:
    """The squares with their tokens, and their coordinates."""
    shown, colour = realm.shown, svg.seat_colour(seat)
    squares, size = realm.kingdom.squares, 10.5 / scale
    parts = [
        label(SIDE * (n + 0.5), -size / 2, column, size, MUTED, anchor="middle")
        for n, column in enumerate(shown.columns)
    ]
    for down, row in enumerate(shown.rows):
        parts.append(
            label(-size / 2, SIDE * (down + 0.5) + size / 3, row, size, MUTED, anchor="end")
        )
        for across, column in enumerate(shown.columns):
            at, word = (row, column), f"{row},{column}"
            is_empty, is_usable = at not in squares and at != (0, 0), word in realm.squares
            marks = realm.marks.get(at, ())
            if at in squares:
                drawn = art.tile(squares[at], realm.looks, marks, realm.words)
            else:
                free = art.space(colour if is_usable else None)
                drawn = free if is_empty else art.castle(colour, realm.castle)
                drawn += tokens.badges(20, 22, marks, realm.words, 10.5)
            if is_usable and not is_empty:
                drawn += art.ring(colour)
            # Land takes a click only as an answer, since it is no place to try a domino.
            if is_empty or is_usable:
                drawn = svg.pick(word, realm.squares, svg.box(2, 2, 36, 36), drawn)
            parts.append(group(SIDE * across, SIDE * down, drawn))
    return parts


def _items(score: Score, room: float) -> tuple[list[str], float]:
    """The areas and bonuses in two columns, and their height."""
    items = [
        (art.ground(area.terrain), f"{area.terrain} {area.squares} × {area.crowns}", area.points)
        for area in score.areas
    ]
    items += [("", name, points) for name, points in score.bonuses]
    half = (room - 18) / 2
    parts, slot = [], 0
    for ground, name, points in items:
        is_long = svg.text_width(name, 11) > half - 40
        if is_long:
            slot += slot % 2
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
