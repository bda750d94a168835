"""The board as a picture."""

from math import ceil

from kingdoms.drawing import card_table, svg, tokens
from kingdoms.drawing.captions import pickable, pickable_seats, seat_name, status
from kingdoms.drawing.marks import Marks
from kingdoms.drawing.svg import MUTED, group, label
from kingdoms.games.conquest.actions import Commit, Defend, Pass, Recruit, Spend
from kingdoms.games.conquest.drawing import art
from kingdoms.games.conquest.drawing.atlas import Atlas
from kingdoms.games.conquest.drawing.layout import battle, holdings, progress
from kingdoms.games.conquest.view import View

GAP, SIDEBAR, SEAT, KEY = 12, 220, 72, 30


def view_svg(view: View) -> str:
    """The map, beside the seats and the viewer's hand."""
    marks, words, atlas = Marks(view, View), pickable(view), Atlas(view)
    land, size = atlas.parts(marks, _territory_words(view), words), atlas.size
    sidebar, needed = _sidebar(view, marks, words)
    wide = max(size.real, 400)
    notes = [line for note in atlas.notes() for line in svg.lines_of(note, 14, wide - 28)]
    foot = KEY + 20 * len(notes)
    high = max(size.imag + foot, needed)
    sea = svg.part(
        0,
        0,
        svg.rect(0, 0, wide, high, art.SEA, rx=10),
        group((wide - size.real) / 2, (high - foot - size.imag) / 2, *land),
        *(label(14, high - foot + 12 + 20 * n, line, 14) for n, line in enumerate(notes)),
        group(22, high - 18, *_key(view)),
    )
    headline = f"{battle(view)} {status(view)}".strip()
    body = [sea, group(wide + GAP, 0, *sidebar)]
    return card_table.table(view, marks, headline, wide + GAP + SIDEBAR, high, body)


def _territory_words(view: View) -> set[str]:
    """The usable words, less the numbers of armies, cards and resources: a name may be one too."""
    actions = [
        a for a in view.legal_actions if type(a) not in (Recruit, Commit, Spend, Defend, Pass)
    ]
    return {word for action in actions for word in str(action).split()}


def _key(view: View) -> list[str]:
    icons = {"home": art.HOME, "armies": art.ARMY, "wall": art.WALL, "defence": art.SHIELD}
    if view.map.one_way:
        icons["one way"] = art.ONE_WAY
    return [
        group(76 * n, 0, icon + label(13, 4, name, 12))
        for n, (name, icon) in enumerate(icons.items())
    ]


def _sidebar(view: View, marks: Marks, words: set[str]) -> tuple[list[str], float]:
    deck = label(2, 34, f"Deck: {view.deck_size}. Discards: {len(view.discards)}.", 12, MUTED)
    parts, y = [svg.part(0, 0, label(2, 15, progress(view), 15, bold=True), deck)], 46.0
    seats = pickable_seats(view) - {*view.map.territories}  # a `target` may be called 1
    for seat in range(len(view.homes)):
        counters, below = tokens.counters(marks.beside(seat), SIDEBAR - 24, words)
        hand, needed = _hand(view, marks, words) if seat == view.seat else ([], 0)
        high = SEAT + below + needed
        panel = svg.panel(SIDEBAR, high, seat if seat == view.to_move else None)
        drawn = [*_seat(view, seat), group(13, SEAT - 5, *counters), group(12, SEAT + below, *hand)]
        drawn.append(tokens.seat_pick(seat, seats, SIDEBAR))
        parts.append(svg.part(0, y, panel, *drawn, seat=seat))
        y += high + 8
    return parts, y - 8


def _seat(view: View, seat: int) -> list[str]:
    name = label(44, 29, seat_name(view, seat), 15, bold=True, room=SIDEBAR - 54)
    parts = [svg.token(25, 24, seat), name]
    if seat in view.out:
        return [*parts, label(14, 58, "Out of the game", 12, MUTED)]
    land, resources, cards = holdings(view, seat)
    for x, icon, words in [
        (22, art.LAND, f"{land} land"),
        (86, art.COIN, f"{resources} res."),
        (152, group(-7, -10, art.BACK), "1 card" if cards == "1" else f"{cards} cards"),
    ]:
        parts.append(group(x, 54, icon + label(11, 4, words, 12, room=46)))
    return parts


def _hand(view: View, marks: Marks, words: set[str]) -> tuple[list[str], float]:
    outline = svg.box(0, 0, art.CARD_WIDE, art.CARD_HIGH)
    across = 4 if len(view.hand) <= 4 else 6
    step, down = (SIDEBAR - 24 - art.CARD_WIDE) / (across - 1), art.CARD_HIGH + 8
    usable = words - pickable_seats(view) if view.step in ("commit", "defend") else set()
    cards = []
    for n, card in enumerate(view.hand):
        face = art.card(card), tokens.badges(13, 50, marks.on(card), words, 9)
        drawn = svg.pick(str(card), usable, outline, *face)
        cards.append(group(n % across * step, n // across * down, drawn))
    return cards, ceil(len(cards) / across) * down + 4 if cards else 0
