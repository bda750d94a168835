"""The table as a picture."""

from kingdoms.core.drawing import svg
from kingdoms.core.drawing.captions import additions, pickable, seat_name
from kingdoms.core.drawing.svg import MUTED, WHITE, group, label, rect
from kingdoms.core.words import plural
from kingdoms.games.game_of_kingdoms.drawing import art
from kingdoms.games.game_of_kingdoms.drawing.layout import role, sorted_hand, status
from kingdoms.games.game_of_kingdoms.pieces import Card
from kingdoms.games.game_of_kingdoms.view import View

WIDE, GAP = 780, 12
PAIRS_ACROSS, HAND_ACROSS = 6, 21
FELT = "#27594a"


def view_svg(view: View) -> str:
    """The seats, over the table with its stock and discards, over the viewer's hand."""
    words = pickable(view)
    sections = [_seats(view), _table(view, words)]
    if view.seat is not None:
        sections.append(_hand(view, view.seat, words))
    body, y = [], 0.0
    for parts, high in sections:
        body.append(group(0, y, *parts))
        y += high + GAP
    return svg.framed(view.rules.name, status(view), WIDE, y - GAP, body, additions(view, View))


def _heading(view: View, seat: int, wide: float, high: float) -> list[str]:
    facts = ", ".join(filter(None, [role(view, seat), plural(view.hand_sizes[seat], "card")]))
    return [
        svg.panel(wide, high, seat if seat == view.to_move else None),
        svg.token(25, 24, seat),
        label(44, 29, seat_name(view, seat), 15, bold=True),
        label(wide - 14, 29, facts, 13, MUTED, anchor="end"),
    ]


def _seats(view: View) -> tuple[list[str], float]:
    """Everyone else, clockwise from the viewer: backs, and the faces that the table has seen."""
    players = len(view.hand_sizes)
    first = 0 if view.seat is None else view.seat + 1
    seats = [s % players for s in range(first, first + players) if s % players != view.seat]
    across = 2 if len(seats) == 4 else min(max(len(seats), 1), 3)
    wide, scale = (WIDE + GAP) / across - GAP, 0.66
    room = (wide - 28) / scale
    fans = [_fan(view, seat, room) for seat in seats]
    high = 56 + scale * max([art.HIGH, *(needed for _, needed in fans)])
    parts = []
    for n, (seat, (cards, _)) in enumerate(zip(seats, fans, strict=True)):
        x, y = n % across * (wide + GAP), n // across * (high + GAP)
        parts.append(
            group(x, y, *_heading(view, seat, wide, high), group(14, 44, *cards, scale=scale))
        )
    return parts, -(-len(seats) // across) * (high + GAP) - GAP


def _fan(view: View, seat: int, room: float) -> tuple[list[str], float]:
    known = view.known[seat]
    hidden = view.hand_sizes[seat] - len(known)
    step = min(22, max(room - art.WIDE - 33 * len(known), 70) / max(hidden, 1))
    cards = [(art.BACK, step)] * hidden + [(_face(view, card), 33) for card in known]
    parts, x, y = [], 0.0, 0
    for drawn, advance in cards:
        if x + art.WIDE > room + 1:
            x, y = 0, y + 46
        parts.append(group(x, y, drawn))
        x += advance
    return parts, y + art.HIGH


def _table(view: View, words: set[str]) -> tuple[list[str], float]:
    places = max(len(view.table), 0 if view.outcome else min(view.limit, PAIRS_ACROSS))
    high = 52 + 134 * max(-(-places // PAIRS_ACROSS), 1)
    parts = [rect(0, 0, WIDE, high, FELT, rx=10), *_stock(view)]
    for n in range(places):
        drawn = [art.SPACE]
        if n < len(view.table):
            attack, defence, _ = view.table[n]
            drawn = [_face(view, attack, words if defence is None else None)]
            drawn += [group(12, 24, _face(view, defence))] if defence else []
        parts.append(group(152 + 88 * (n % PAIRS_ACROSS), 42 + 134 * (n // PAIRS_ACROSS), *drawn))
    if not view.outcome:
        parts.append(label(152, 26, f"Up to {plural(view.limit, 'card')} this round", 12, WHITE))
    parts += _pile(WIDE - 86, len(view.discards))
    parts.append(
        label(WIDE - 52, 164, f"Discards: {len(view.discards)}", 12, WHITE, anchor="middle")
    )
    return parts, high


def _stock(view: View) -> list[str]:
    parts = [
        svg.circle(27, 21, 11, svg.PANEL),
        art.emblem(27, 21, view.trump, 0.7),
        label(44, 26, f"Trump: {view.trump.name.title()}", 12, WHITE, bold=True),
        label(18, 164, f"Stock: {view.stock_size}", 12, WHITE),
    ]
    if view.turned is None:
        return [*parts, *_pile(18, 0)]
    under = _pile(18, view.stock_size - 1) if view.stock_size > 1 else []
    return [*parts, *under, group(62 if under else 18, 42, _face(view, view.turned))]


def _pile(x: float, count: int) -> list[str]:
    layers = range(min((count + 5) // 6, 4))
    return [group(x, 42 - 2 * n, art.BACK) for n in layers] or [group(x, 42, art.SPACE)]


def _hand(view: View, seat: int, words: set[str]) -> tuple[list[str], float]:
    """The viewer's cards, with those that can be played raised."""
    cards = sorted_hand(view)
    rows = max(-(-len(cards) // HAND_ACROSS), 1)
    across = max(-(-len(cards) // rows), 1)
    step = min(art.WIDE + 8, (WIDE - 28 - art.WIDE) / max(across - 1, 1))
    left = (WIDE - art.WIDE - step * (across - 1)) / 2
    high = 48 + rows * (art.HIGH + 18)
    parts = _heading(view, seat, WIDE, high)
    for n, card in enumerate(cards):
        y = 54 + n // across * (art.HIGH + 18) - 10 * (str(card) in words)
        parts.append(group(left + n % across * step, y, _face(view, card, words)))
    return parts, high


def _face(view: View, card: Card, words: set[str] | None = None) -> str:
    drawn = art.face(card, card.colour is view.trump)
    return svg.pick(str(card), words or (), svg.box(0, 0, art.WIDE, art.HIGH), drawn)
