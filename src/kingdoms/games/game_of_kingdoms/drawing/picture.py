"""The table as a picture."""

from kingdoms.core.support.words import plural
from kingdoms.drawing import card_table, svg, tokens
from kingdoms.drawing.captions import pickable, pickable_seats, seat_name, status
from kingdoms.drawing.marks import Marks
from kingdoms.drawing.svg import MUTED, WHITE, group, label, part, rect
from kingdoms.games.game_of_kingdoms.drawing import art
from kingdoms.games.game_of_kingdoms.drawing.layout import (
    awaits_trump,
    has_round,
    key_to_added,
    role,
    sorted_hand,
)
from kingdoms.games.game_of_kingdoms.pieces import Card
from kingdoms.games.game_of_kingdoms.view import View

WIDE, GAP = 780, 12
PAIRS_ACROSS, HAND_ACROSS = 6, 21
FELT = "#27594a"


def view_svg(view: View) -> str:
    """The seats, over the table with its stock and discards, over the viewer's hand."""
    marks, words = Marks(view, View), pickable(view) - pickable_seats(view)
    body, y = _seats(view, marks, words)
    table, high = _table(view, marks, words)
    body.append(part(0, y, *table))
    y += high
    if view.seat is not None:
        hand, high = _hand(view, marks, view.seat, words)
        body.append(part(0, y + GAP, *hand, seat=view.seat))
        y += GAP + high
    for line in [line for entry in key_to_added(view) for line in svg.lines_of(entry, 13, WIDE)]:
        y += 20
        body.append(label(4, y - 2, line, 13, MUTED))
    return card_table.table(view, marks, status(view), WIDE, y, body)


def _heading(view: View, seat: int, wide: float, high: float) -> list[str]:
    facts = ", ".join(filter(None, [role(view, seat), plural(view.hand_sizes[seat], "card")]))
    room = max(wide - 62 - svg.text_width(facts, 12), 115)
    return [
        svg.panel(wide, high, seat if seat == view.to_move else None),
        svg.token(25, 24, seat),
        label(44, 29, seat_name(view, seat), 15, bold=True, room=room),
        label(wide - 14, 29, facts, 13, MUTED, anchor="end"),
        tokens.seat_pick(seat, pickable_seats(view), wide),
    ]


def _seats(view: View, marks: Marks, words: set[str]) -> tuple[list[str], float]:
    """Everyone else, clockwise from the viewer: backs, and the faces that the table has seen."""
    players = len(view.hand_sizes)
    first = 0 if view.seat is None else view.seat + 1
    seats = [s % players for s in range(first, first + players) if s % players != view.seat]
    across = 2 if len(seats) == 4 else min(max(len(seats), 1), 3)
    wide, scale = (WIDE + GAP) / across - GAP, 0.66
    fans = [_fan(view, marks, seat, (wide - 28) / scale) for seat in seats]
    counters = [tokens.counters(marks.beside(seat), min(wide - 28, 340), words) for seat in seats]
    below = 48 + scale * max([art.HIGH, *(needed for _, needed in fans)])
    below += 14 * any(view.known[seat] for seat in seats)
    high = below + 8 + max((needed for _, needed in counters), default=0)
    parts = []
    for n, (seat, (cards, tall), (held, _)) in enumerate(zip(seats, fans, counters, strict=True)):
        drawn = [*_heading(view, seat, wide, high), group(14, 44, *cards, scale=scale)]
        if view.known[seat]:
            drawn.append(label(14, 59 + scale * tall, "Face up: known to all", 11, MUTED))
        if held:
            drawn.append(group(14, below + 2, *held))
        parts.append(part(n % across * (wide + GAP), n // across * (high + GAP), *drawn, seat=seat))
    return parts, -(-len(seats) // across) * (high + GAP)


def _fan(view: View, marks: Marks, seat: int, room: float) -> tuple[list[str], float]:
    known = view.known[seat]
    hidden = view.hand_sizes[seat] - len(known)
    step = min(22, max(room - art.WIDE - 33 * len(known), 70) / max(hidden, 1))
    cards = [(art.BACK, step)] * hidden + [(_face(view, marks, card), 33) for card in known]
    parts, x, y = [], 0.0, 0
    for drawn, advance in cards:
        if x + art.WIDE > room + 1:
            x, y = 0, y + 46
        parts.append(group(x, y, drawn))
        x += advance
    return parts, y + art.HIGH


def _table(view: View, marks: Marks, words: set[str]) -> tuple[list[str], float]:
    places = max(len(view.table), 0 if view.outcome else min(view.limit, PAIRS_ACROSS))
    high = 52 + 134 * max(-(-places // PAIRS_ACROSS), 1)
    parts = [rect(0, 0, WIDE, high, FELT, rx=10), part(0, 0, *_stock(view, marks))]
    for n in range(places):
        x, y = 152 + 88 * (n % PAIRS_ACROSS), 42 + 134 * (n // PAIRS_ACROSS)
        if n < len(view.table):
            attack, defence, _ = view.table[n]
            drawn = [_face(view, marks, attack, words if defence is None else None)]
            drawn += [group(12, 24, _face(view, marks, defence))] if defence else []
            parts.append(part(x, y, *drawn))
        else:
            parts.append(group(x, y, art.SPACE))
    if has_round(view):
        parts.append(label(152, 26, f"Up to {plural(view.limit, 'card')} this round", 12, WHITE))
    count = label(34, 164, f"Discards: {len(view.discards)}", 12, WHITE, anchor="middle")
    return [*parts, part(WIDE - 86, 0, *_pile(0, len(view.discards)), count)], high


def _stock(view: View, marks: Marks) -> list[str]:
    size = label(18, 164, f"Stock: {view.stock_size}", 12, WHITE)
    if awaits_trump(view):
        return [label(18, 26, "No trump yet", 12, WHITE, bold=True), size, *_pile(18, 1)]
    parts = [
        svg.circle(27, 21, 11, svg.PANEL),
        art.emblem(27, 21, view.trump, 0.7),
        label(44, 26, f"Trump: {view.trump.word}", 12, WHITE, bold=True),
        size,
    ]
    if view.turned is None:
        return [*parts, *_pile(18, 0)]
    under = _pile(18, view.stock_size - 1) if view.stock_size > 1 else []
    return [*parts, *under, group(62 if under else 18, 42, _face(view, marks, view.turned))]


def _pile(x: float, count: int) -> list[str]:
    layers = range(min((count + 5) // 6, 4))
    return [group(x, 42 - 2 * n, art.BACK) for n in layers] or [group(x, 42, art.SPACE)]


def _hand(view: View, marks: Marks, seat: int, words: set[str]) -> tuple[list[str], float]:
    """The viewer's cards, with those that can be played raised, over the viewer's counters."""
    cards = sorted_hand(view)
    rows = max(-(-len(cards) // HAND_ACROSS), 1)
    across = max(-(-len(cards) // rows), 1)
    step = min(art.WIDE + 8, (WIDE - 28 - art.WIDE) / max(across - 1, 1))
    left = (WIDE - art.WIDE - step * (across - 1)) / 2
    held, needed = tokens.counters(marks.beside(seat), 340, words)
    high = 48 + rows * (art.HIGH + 18)
    parts = _heading(view, seat, WIDE, high + needed)
    for n, card in enumerate(cards):
        y = 54 + n // across * (art.HIGH + 18)
        if str(card) in words:
            y -= 10
        parts.append(part(left + n % across * step, y, _face(view, marks, card, words)))
    if held:
        parts.append(part(14, high - 6, *held))
    return parts, high + needed


def _face(view: View, marks: Marks, card: Card, words: set[str] | None = None) -> str:
    """A card with its tokens, which lie down the edge that shows in a fan."""
    drawn, found = art.face(card, card.colour is view.trump), marks.on(card)
    for n, mark in enumerate(found):
        drawn += tokens.badges(14, 56 + n * min(20, 30 / len(found)), [mark], words or (), 10)
    return svg.pick(str(card), words or (), svg.box(0, 0, art.WIDE, art.HIGH), drawn)
