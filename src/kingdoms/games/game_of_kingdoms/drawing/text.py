"""The table as text."""

from collections.abc import Sequence

from kingdoms.core.support.words import plural
from kingdoms.drawing.captions import name_column, seat_name, status
from kingdoms.drawing.colours import ansi
from kingdoms.drawing.marks import Marks, caption
from kingdoms.drawing.text import BOLD, WIDTH, flow, pad, paint, paint_seat, paragraph, width
from kingdoms.games.game_of_kingdoms.drawing.layout import (
    PLAIN_INK,
    awaits_trump,
    has_round,
    key_to_added,
    own_face,
    role,
    sorted_hand,
)
from kingdoms.games.game_of_kingdoms.pieces import Card, Colour
from kingdoms.games.game_of_kingdoms.view import View

STYLES = {
    Colour.RED: "1;38;5;231;48;5;160",
    Colour.BLUE: "1;38;5;231;48;5;26",
    Colour.GREEN: "1;38;5;231;48;5;28",
    Colour.YELLOW: "1;38;5;16;48;5;220",
}
LEAD = 7


def view_text(view: View) -> str:
    """The seats, the stock, the table and the viewer's hand."""
    marks = Marks(view, View)
    lines = [line for seat in range(len(view.hand_sizes)) for line in _seat(view, marks, seat)]
    stock = f"{view.stock_size}, ending in {_name(view.turned)}" if view.turned else "empty"
    trump = paint(view.trump.word, STYLES[view.trump])
    if awaits_trump(view):
        stock, trump = str(view.stock_size), "none yet"
    facts = [f"Trump (*): {trump}", f"Stock: {stock}", f"Discards: {len(view.discards)}"]
    lines += flow([*facts, f"Limit: {view.limit}"] if has_round(view) else facts, gap="   ")
    attacks, defences = [p.attack for p in view.table], [p.defence for p in view.table]
    lines += _cards(view.trump, Table=attacks, Beaten=defences)
    lines += _cards(view.trump, Hand=sorted_hand(view))
    lines += [line for entry in key_to_added(view) for line in paragraph(entry)]
    lines += marks.lines()
    return "\n".join([*lines, *(paint(line, BOLD) for line in paragraph(status(view)))])


def _seat(view: View, marks: Marks, seat: int) -> list[str]:
    name = pad(paint_seat(seat_name(view, seat), seat), name_column(view) + 2)
    line = f"{name}{role(view, seat):9}{plural(view.hand_sizes[seat], 'card')}"
    known = view.known[seat] if seat != view.seat else ()
    lines = flow(map(_name, known), f"{line}, known to all: ", gap=" ") or [line]
    counters = ", ".join(map(caption, marks.beside(seat)))
    if counters and width(f"{lines[-1]}; {counters}") <= WIDTH:
        return [*lines[:-1], f"{lines[-1]}; {counters}"]
    return lines + [" " * 14 + line for line in paragraph(counters, WIDTH - 14, "")]


def _name(card: Card, columns: int = 0) -> str:
    own = own_face(card)
    ink = ansi((own and own.colour) or PLAIN_INK)
    # A card that has a colour shows it, since the text has no other way to.
    return paint(pad(str(card), columns), STYLES[card.colour] if card.colour else f"1;{ink}")


def _cards(trump: Colour, **rows: Sequence[Card | None]) -> list[str]:
    """Named rows of cards in boxes. A star in the edge beside a card marks a trump."""
    wide = max([3, *(width(str(card)) for cards in rows.values() for card in cards if card)])

    def edge(cards: Sequence[Card | None]) -> str:
        marks = (("*" if c and c.colour is trump else "-").center(wide, "-") for c in cards)
        return f"{'':{LEAD}}+{'+'.join(marks)}+"

    lines, across = [], (WIDTH - LEAD - 1) // (wide + 1)
    for start in range(0, max(map(len, rows.values())), across):
        shown = {name: cards[start : start + across] for name, cards in rows.items()}
        first, *others = shown.values()
        lines.append(edge(first))
        for name, cards in shown.items():
            faces = (_name(card, wide) if card else " " * wide for card in cards)
            lead = name if start == 0 else ""
            lines.append(f"{lead:{LEAD}}|{'|'.join(faces)}|")
        lines.append(edge(others[-1] if others else [None] * len(first)))
    return lines
