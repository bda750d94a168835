"""What the text and the picture both show."""

from collections.abc import Collection, Iterable
from itertools import product
from typing import NamedTuple

from kingdoms.core.declaring.mark import Mark
from kingdoms.drawing.captions import in_fields
from kingdoms.drawing.marks import Marks
from kingdoms.games.kingdomino.actions import Place
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.box import Pieces
from kingdoms.games.kingdomino.pieces import Domino, Position, Square, Token
from kingdoms.games.kingdomino.view import View
from kingdoms.pieces.clicking import SEAT_FIELDS


class Window(NamedTuple):
    """The rows and columns of a kingdom that are drawn."""

    rows: range
    columns: range


def window(kingdom: Kingdom, reach: int = 0, targets: Collection[Position] = ()) -> Window:
    """The land, the room within reach of it, and any targets that a variant puts further off."""
    top, left, bottom, right = kingdom.bounds

    def span(low: int, high: int, axis: int) -> range:
        ends = [
            max(low - reach, high - kingdom.size + 1),
            min(high + reach, low + kingdom.size - 1),
        ]
        ends += [target[axis] for target in targets]
        return range(min(ends), max(ends) + 1)

    return Window(span(top, bottom, 0), span(left, right, 1))


def targets(view: View, seat: int) -> set[Position]:
    """The squares of a seat's kingdom that the viewer could cover now."""
    actions = view.legal_actions if seat == view.seat else ()
    return {half for move in actions if isinstance(move, Place) for half in (move.a, move.b)}


def pickable_squares(view: View, seat: int) -> set[str]:
    """The words for a seat's squares. One is the viewer's, unless a seat is named before it."""
    found = set()
    for action in view.legal_actions:
        owner, seats = str(view.seat), in_fields(action, SEAT_FIELDS)
        for word in str(action).split():
            owner = word if word in seats else owner
            if "," in word and owner == str(seat):
                found.add(word)
    return found


def pickable_dominoes(view: View) -> set[str]:
    """The words that stand for dominoes, and not for seats or sums."""
    fields = ("number", "domino", "label")
    return {word for action in view.legal_actions for word in in_fields(action, fields)}


def marks_on(marks: Marks, seat: int, shown: Window) -> dict[Position, list[Mark]]:
    """Take the marks on the squares that are drawn of a seat's kingdom."""
    squares = product(shown.rows, shown.columns)
    return {at: found for at in squares if (found := marks.on(at, seat))}


def marks_of(view: View, marks: Marks, domino: Domino) -> list[Mark]:
    """The marks that a domino bears, and those that are put on it or on its number."""
    borne = [marks.looks.of(mark) for mark in _borne(view, domino)]
    return borne + marks.on(domino) + marks.on(domino.number)


def _borne(view: View, domino: Domino) -> list[Mark]:
    known = {token.name: as_mark(token) for token in Pieces.of(view.rules).tokens}
    return [known.get(name, Mark(name)) for name in domino.marks]


def all_marks(view: View) -> Marks:
    """A view's marks, told apart from the tokens in its kingdoms and on its dominoes."""
    borne = [m for column in view.columns for slot in column for m in _borne(view, slot.domino)]
    declared = map(as_mark, Pieces.of(view.rules).tokens)
    return Marks(view, View, declared, borne + tokens_in(view.kingdoms))


def tokens_in(kingdoms: Iterable[Kingdom]) -> list[Mark]:
    """Each kind of token that lies in these kingdoms."""
    held = (token for kingdom in kingdoms for pile in kingdom.tokens.values() for token in pile)
    return [*map(as_mark, dict.fromkeys(held))]


def as_mark(token: Token) -> Mark:
    """A token, as it is drawn. Its word is none that is played, so a click goes to its square."""
    return Mark(token.name, text=token.text, emblem=token.emblem, colour=token.colour, word=" ")


def lying(square: Square) -> list[Token]:
    """A square's tokens, less those that its terrain shows in place of crowns."""
    crown = square.terrain.crown
    return [token for token in square.tokens if token != crown or token.crowns]


def in_row(square: Square) -> int:
    """How many crowns show, or craters and the like, which stand where crowns would."""
    return square.crowns + len(square.tokens) - len(lying(square))
