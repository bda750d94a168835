"""What a variant wants seen on the table."""

import attrs

from kingdoms.core.support.value import Value


@attrs.frozen
class Mark(Value):
    """Something for a game's text and picture to show, from `Ruleset.marks_to_draw`.

    It is a token if it is `on` a piece, a card or tile if it is in a `row`, and else a counter:
    `Mark("giant", on=(1, 2), seat=0)`, `Mark("Mill", row="For sale")`, `Mark("coins", 3, seat=0)`.

    Attributes:
        name: What players call it.
        value: Its number, or anything else that is written beside the name.
        on: The piece that it lies on, or that piece's notation.
        seat: Whose it is: the seat that has the counter, the row or the square.
        row: The heading of its row.
        text: What its face says. A token with a text is drawn as a tile.
        emblem: One to three [emblems](../../guides/showing.md#emblems) or letters, the main one
            first. By default it is the emblem of its name, or else its first letters.
        colour: `#rrggbb`, or a plain name such as `red`. By default it follows from the name.
        word: The word of notation that a click on it gives. By default it is the name, in lower
            case and with hyphens for spaces.
    """

    name: str
    value: object = None
    on: object = attrs.field(default=None, kw_only=True)
    seat: int | None = attrs.field(default=None, kw_only=True)
    row: str = attrs.field(default="", kw_only=True)
    text: str = attrs.field(default="", kw_only=True)
    emblem: str = attrs.field(default="", kw_only=True)
    colour: str = attrs.field(default="", kw_only=True)
    word: str = attrs.field(default="", kw_only=True)
