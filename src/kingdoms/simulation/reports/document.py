"""What a simulation, a comparison, a play-test or a tuning has to say, before it is laid out.

All text here is plain, and may be a user's. Each way of showing a document does its own escaping.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from kingdoms.core.game import Game
from kingdoms.simulation.statistics.figures import Estimate

Cell = Sequence[str]  # its lines


class Heading(NamedTuple):
    """The title of a section."""

    text: str
    level: int = 3


class Sentences(NamedTuple):
    """Statements that each start a line."""

    lines: Sequence[str]
    is_strong: bool = False


class Bullets(NamedTuple):
    """A list."""

    items: Sequence[str]


class Verbatim(NamedTuple):
    """Text whose lines are kept as they are, such as a program."""

    text: str


class SmallPrint(NamedTuple):
    """How the figures were come by."""

    text: str


class Grid(NamedTuple):
    """The titles of some columns, of which the first holds names, and each name's figures."""

    titles: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell]]]


class Table(NamedTuple):
    """Grids whose columns line up. In a terminal, a dense one gives up long names to save lines."""

    grids: Sequence[Grid]
    is_dense: bool = False


class Chart(NamedTuple):
    """Named figures to plot together, and where they would be if nothing made a difference."""

    title: str
    rows: Sequence[tuple[str, Estimate]]
    mark: float | None = None


class Either(NamedTuple):
    """Something that is put more briefly in a terminal."""

    terminal: "Block"
    page: "Block"


Block = Heading | Sentences | Bullets | Verbatim | SmallPrint | Table | Chart | Either
Section = Sequence[Block]


class Document(NamedTuple):
    """A whole report.

    Attributes:
        kind: What was run, such as "play-test".
        subject: The rules that it was run on.
        data: What the JSON holds. Rulesets, standings and estimates stand in it as they are.
        sections: The words and figures. One that is empty is left out.
        verdict: Sections that come before those, and that a page sets apart.
        games: Games for a page to step through, by what they show.
        is_one_screen: Whether a terminal should show it all at once.
    """

    kind: str
    subject: str
    data: Mapping[str, object]
    sections: Sequence[Section]
    verdict: Sequence[Section] = ()
    games: Mapping[str, Game[Any, Any]] = {}
    is_one_screen: bool = False
