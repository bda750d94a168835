"""The columns of dominoes as a picture."""

from kingdoms.drawing import svg, tokens
from kingdoms.drawing.captions import pickable
from kingdoms.drawing.marks import Marks
from kingdoms.drawing.svg import INK, MUTED, RULE, group, label, part, rect
from kingdoms.games.kingdomino.drawing import art
from kingdoms.games.kingdomino.drawing.art import SIDE
from kingdoms.games.kingdomino.drawing.layout import marks_of, pickable_dominoes
from kingdoms.games.kingdomino.state import Slot
from kingdoms.games.kingdomino.view import View

COLUMN, SLOT = 164, 48


def columns(view: View, marks: Marks) -> tuple[list[str], float]:
    """The two columns, one over the other, and their height."""
    count = max(view.rules.column_size(), *map(len, view.columns))
    parts, y = [], 0
    for heading, column in zip(("To place", "To claim"), view.columns, strict=True):
        drawn = [label(14, 23, heading, 13, MUTED, bold=True)]
        offered = {slot.domino.label for slot in column} & pickable_dominoes(view)
        words = pickable_dominoes(view) if offered else set()
        # A domino keeps its place as those above it are cleared away.
        for n, slot in enumerate([None] * (count - len(column)) + [*column]):
            place = rect(36, 0, 2 * SIDE, SIDE, "none", rx=4, stroke=RULE, stroke_dasharray="3 4")
            drawn.append(
                group(6, 33 + SLOT * n, _slot(view, marks, slot, words) if slot else place)
            )
        parts.append(part(0, y, *drawn))
        y += 26 + SLOT * count
    drawn = [label(14, 20, f"{view.deck_size} to be dealt", 12, MUTED)]
    if view.claiming and not view.outcome:
        drawn.append(label(14, 44, "Claiming", 12, MUTED))
        step = min(25, 64 / max(len(view.claiming) - 1, 1))
        drawn += [svg.token(82 + step * n, 40, seat) for n, seat in enumerate(view.claiming)][::-1]
    return [*parts, part(0, y, *drawn)], y + 62


def _slot(view: View, marks: Marks, slot: Slot, words: set[str]) -> str:
    (number, a, b), king = slot
    is_placing = view.prompt and view.prompt.name in ("place", "discard")
    held = "" if is_placing and slot.domino == view.domino else None
    parts = [
        "" if held is None else rect(0, -4, COLUMN - 12, SLOT, "#ffe9a3", rx=7, stroke=INK),
        label(29, 25, number, 14, anchor="end", bold=True, room=27),
        group(36, 0, art.tile(a, marks.looks), data_held=held),
        group(36 + SIDE, 0, art.tile(b, marks.looks), data_held=held),
        rect(36, 0, 2 * SIDE, SIDE, "none", rx=3.5, stroke=INK, stroke_width=1.3),
        tokens.badges(36 + SIDE, 23, marks_of(view, marks, slot.domino), pickable(view), 12),
        "" if king is None else svg.token(134, 21, king),
    ]
    if king is None and str(number) in words:
        parts.append(svg.circle(134, 20, 10, svg.WHITE, stroke=MUTED, stroke_dasharray="3 3"))
    return svg.pick(str(number), words, svg.box(2, -2, COLUMN - 16, SIDE + 4), *parts)
