"""The board as a picture."""

from cmath import phase
from math import degrees, sqrt

from kingdoms.core.drawing import svg
from kingdoms.core.drawing.captions import additions, pickable, seat_name
from kingdoms.core.drawing.svg import INK, MUTED, WHITE, group, label, path
from kingdoms.games.conquest.drawing import art
from kingdoms.games.conquest.drawing.art import RADIUS
from kingdoms.games.conquest.drawing.geography import chart, roads
from kingdoms.games.conquest.drawing.layout import battle, homes, progress, status
from kingdoms.games.conquest.view import View

GAP, SIDEBAR, SEAT, KEY = 12, 220, 72, 30


def view_svg(view: View) -> str:
    """The map, beside the seats and the viewer's hand."""
    words = pickable(view)
    # A number may stand for armies or resources as well as for a card.
    land, size = _land(view, set() if view.battle else words)
    sidebar, needed = _sidebar(view, words if view.step in ("commit", "defend") else set())
    wide, high = max(size.real, 400), max(size.imag + KEY, needed)
    body = [
        svg.rect(0, 0, wide, high, art.SEA, rx=10),
        group((wide - size.real) / 2, (high - KEY - size.imag) / 2, *land),
        group(22, high - 18, *_key()),
        group(wide + GAP, 0, *sidebar),
    ]
    headline = f"{battle(view)} {status(view)}".strip()
    return svg.framed(
        view.rules.name, headline, wide + GAP + SIDEBAR, high, body, additions(view, View)
    )


def _land(view: View, words: set[str]) -> tuple[list[str], complex]:
    """The territories with their shores and roads, and the size of it all."""
    points, is_tiled = chart(view.map)
    unit, scale = (RADIUS * sqrt(3), 1) if is_tiled else (RADIUS * 1.9, 0.8)
    reach = [*points.values(), *((a + 2 * bend + b) / 4 for a, bend, b in roads(view.map))]
    margin = complex(RADIUS + 18, RADIUS + 22)
    corner = complex(min(p.real for p in reach), min(p.imag for p in reach))

    def placed(point: complex) -> complex:
        return (point - corner) * unit + margin

    def at(name: str, *children: str) -> str:
        centre = placed(points[name])
        return group(centre.real, centre.imag, *children, scale=scale)

    parts = []
    for colour, shore in (art.SURF, 20), (art.SAND, 8):
        outline = path(art.hexagon(RADIUS), colour, colour, shore)
        parts += [at(name, outline) for name in points]
    for road in roads(view.map):
        curve = "M{} Q{} {}".format(*(f"{p.real:.1f} {p.imag:.1f}" for p in map(placed, road)))
        parts.append(path(curve, "none", "#6b5230", 8) + path(curve, "none", art.SAND, 5))
    marked, defences = homes(view), view.defences
    for land in view.board:
        drawn = art.territory(land, defences[land.name], land.name in marked)
        parts.append(at(land.name, svg.pick(land.name, words, art.hexagon(RADIUS - 2), *drawn)))
    if view.battle:
        parts.append(at(view.battle.target, path(art.hexagon(RADIUS - 1), "none", INK, 4)))
        parts.append(
            _arrow(
                placed(points[view.battle.source]), placed(points[view.battle.target]), view.turn
            )
        )
    far = complex(max(p.real for p in reach), max(p.imag for p in reach))
    return parts, placed(far) + margin


def _arrow(start: complex, end: complex, seat: int) -> str:
    middle, turn = (start + end) / 2, f"rotate({degrees(phase(end - start)):.0f})"
    half = max(abs(end - start) / 2 - RADIUS * 0.7, 13)
    shape = f"M{-half:.0f} -5H{half - 13:.0f}v-7l15 12l-15 12v-7H{-half:.0f}z"
    arrow = path(shape, svg.seat_colour(seat), WHITE, 2, transform=turn)
    return group(middle.real, middle.imag, arrow, pointer_events="none")


def _key() -> list[str]:
    icons = {"home": art.HOME, "armies": art.ARMY, "wall": art.WALL, "defence": art.SHIELD}
    return [
        group(76 * n, 0, icon + label(13, 4, name, 12))
        for n, (name, icon) in enumerate(icons.items())
    ]


def _sidebar(view: View, words: set[str]) -> tuple[list[str], float]:
    parts = [
        label(2, 15, progress(view), 15, bold=True),
        label(2, 34, f"Deck: {view.deck_size}. Discards: {len(view.discards)}.", 12, MUTED),
    ]
    y = 46.0
    for seat in range(len(view.homes)):
        hand, needed = _hand(view, words) if seat == view.seat else ([], 0)
        panel = svg.panel(SIDEBAR, SEAT + needed, seat if seat == view.to_move else None)
        parts.append(group(0, y, panel, *_seat(view, seat), *hand))
        y += SEAT + needed + 8
    return parts, y - 8


def _seat(view: View, seat: int) -> list[str]:
    parts = [svg.token(25, 24, seat), label(44, 29, seat_name(view, seat), 15, bold=True)]
    if seat in view.out:
        return [*parts, label(14, 58, "Out of the game", 12, MUTED)]
    holdings = [
        (22, art.LAND, view.board.count(seat), "land"),
        (86, art.COIN, view.resources[seat], "res."),
        (
            152,
            group(-7, -10, art.BACK),
            view.hand_sizes[seat],
            "cards" if view.hand_sizes[seat] != 1 else "card",
        ),
    ]
    for x, icon, count, what in holdings:
        parts.append(group(x, 54, icon + label(11, 4, f"{count} {what}", 12, room=46)))
    return parts


def _hand(view: View, words: set[str]) -> tuple[list[str], float]:
    outline = svg.box(0, 0, art.CARD_WIDE, art.CARD_HIGH)
    across = 4 if len(view.hand) <= 4 else 6
    step, down = (SIDEBAR - 24 - art.CARD_WIDE) / (across - 1), art.CARD_HIGH + 8
    cards = [
        group(
            12 + n % across * step,
            SEAT + n // across * down,
            svg.pick(str(card), words, outline, art.card(card)),
        )
        for n, card in enumerate(view.hand)
    ]
    return cards, -(-len(cards) // across) * down + 4 * bool(cards)
