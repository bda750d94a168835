"""The board as text."""

from kingdoms.drawing.captions import name_column, seat_name, status
from kingdoms.drawing.marks import Marks, owned
from kingdoms.drawing.text import (
    BOLD,
    FAINT,
    WIDTH,
    flow,
    pad,
    paint,
    paint_seat,
    paragraph,
    side_by_side,
    width,
)
from kingdoms.games.conquest.drawing.geography import chart
from kingdoms.games.conquest.drawing.layout import (
    battle,
    defences,
    holdings,
    homes,
    progress,
)
from kingdoms.games.conquest.maps import Map
from kingdoms.games.conquest.pieces import Territory
from kingdoms.games.conquest.view import View

Cell = tuple[Territory, str, str]
NEUTRAL = "38;5;16;48;5;187"
LARGE_MAP, LONG_NAME = 50, 24
KEY = "Key: name, * for a home, @seat, armies, # for a wall, d for defence"


def view_text(view: View) -> str:
    """The map, the seats and the viewer's hand."""
    marked, shown = homes(view), defences(view)
    cells = [
        (land, _heading(land, marked), _forces(land, shown.get(land.name, "")))
        for land in view.board
    ]
    hexagons, marks = _hexagons(view, cells), Marks(view, View)
    listed = _large_map if len(cells) > LARGE_MAP else _gazetteer
    lines = side_by_side([hexagons or listed(view, cells), _seats(view)])
    lines.append(paint(KEY if hexagons else f"{KEY}: neighbours", FAINT))
    if view.map.one_way:
        lines.append(paint("     > for one way to, < for one way from", FAINT))
    if view.board.unknown:
        lines.append(paint("     ? for unknown, + for at least", FAINT))
    notes = _tokens(view, marks) + marks.lines()
    # What a player needs most must not scroll off the screen.
    lines = notes + lines if len(cells) > LARGE_MAP else lines + notes
    lines += paragraph(battle(view))
    if view.seat is not None:
        lines += flow([f"[{card}]" for card in view.hand] or ["empty"], "Hand: ", " ")
    closing = f"{status(view)} {progress(view)}. Deck: {view.deck_size}."
    return "\n".join([*filter(None, lines), *(paint(line, BOLD) for line in paragraph(closing))])


def _heading(territory: Territory, homes: set[str]) -> str:
    name = f"{territory.name}*" if territory.name in homes else territory.name
    return name if territory.owner is None else f"{name} @{territory.owner}"


def _forces(territory: Territory, defence: str) -> str:
    if not defence:
        return "?"
    return f"{territory.armies}{'#' if territory.wall else ''} d{defence}"


def _painted(text: str, territory: Territory) -> str:
    if territory.armies is None:
        return paint(text, FAINT)
    return paint(text, NEUTRAL) if territory.owner is None else paint_seat(text, territory.owner)


def _hexagons(view: View, cells: list[Cell]) -> list[str]:
    """The map as a honeycomb, if it is one and fits."""
    points, is_tiled = chart(view.map)
    half = (max(7, *(width(words) for _, *both in cells for words in both)) + 4) // 2
    places = {name: (round(p.imag / 0.866), round(p.real * 2) * half) for name, p in points.items()}
    if not is_tiled or max(left for _, left in places.values()) + 2 * half > WIDTH:
        return []
    lines = [""] * 2 * (max(row for row, _ in places.values()) + 1)
    for territory, top, bottom in sorted(cells, key=lambda cell: places[cell[0].name]):
        row, left = places[territory.name]
        for line, words, (start, end) in (2 * row, top, "/\\"), (2 * row + 1, bottom, "\\/"):
            inside = pad(" " * ((2 * half - 3 - width(words)) // 2) + words, 2 * half - 3)
            lines[line] = pad(lines[line], left) + _painted(start + inside + end, territory)
    return lines


def _gazetteer(view: View, cells: list[Cell]) -> list[str]:
    """Any other map: each territory with its neighbours, in as many columns as fit."""
    names = min(max(width(top) for _, top, _ in cells), LONG_NAME)
    forces = max(width(bottom) for _, _, bottom in cells)
    entries = []
    for territory, top, bottom in cells:
        lead = _painted(f"{pad(top, names)} {pad(bottom, forces)}", territory) + ": "
        neighbours = _borders(view.map, territory.name)
        if width(lead) + max(map(width, neighbours)) > WIDTH:
            entries += [lead.rstrip(), *flow(neighbours, "    ", " ")]
        else:
            entries += flow(neighbours, lead, " ")
    across = max((WIDTH + 2) // (max(map(width, entries)) + 2), 1)
    down = -(-len(entries) // across)
    return side_by_side(entries[start : start + down] for start in range(0, len(entries), down))


def _borders(map: Map, name: str) -> list[str]:
    """The territories that one touches, with the direction of any one-way border."""
    ahead, exits = map.neighbours[name], map.one_way.get(name, ())
    return [
        f">{other}" if other in exits else other if other in ahead else f"<{other}"
        for other in map.touching[name]
    ]


def _large_map(view: View, cells: list[Cell]) -> list[str]:
    """Far-off neutral land by name alone, and then the rest in full, the viewer's last."""
    own = [territory.name for territory in view.board if territory.owner == view.seat]
    near = {other for name in own for other in view.map.touching[name]}
    far: dict[str, list[str]] = {}
    rest = []
    for cell in cells:
        (name, owner, _, _), top, bottom = cell
        if owner is None and (view.seat is None or name not in near):
            far.setdefault(bottom, []).append(top)
        else:
            rest.append(cell)
    lines = []
    for forces, names in far.items():
        heading = "Unknown:" if forces == "?" else f"Neutral, each with {forces}:"
        lines += [paint(heading, FAINT), *flow(names, "  ", " ")]
    rest.sort(key=lambda cell: (cell[0].owner in (None, view.seat), cell[0].owner is not None))
    return lines + (_gazetteer(view, rest) if rest else [])


def _tokens(view: View, marks: Marks) -> list[str]:
    """Each kind of token, with the territories that it lies on."""
    found: dict[str, list[str]] = {}
    for name in view.map.territories:
        for mark in marks.on(name):
            found.setdefault(owned(view, mark), []).append(name)
    return [line for words, on in found.items() for line in paragraph(f"{words} on {' '.join(on)}")]


def _seats(view: View) -> list[str]:
    column = name_column(view) + 1
    lines = [paint(f"{'':{column}}land res. cards", FAINT)]
    for seat in range(len(view.homes)):
        held = "{:>4}{:>5}{:>6}".format(*holdings(view, seat))
        name = pad(paint_seat(seat_name(view, seat), seat), column)
        # The map has only the seats' numbers, which a name does not give.
        number = "" if name.count(f"Seat {seat}") else f" @{seat}"
        lines.append(name + (" out" if seat in view.out else held + number))
    return lines
