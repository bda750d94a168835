"""The terrains and tokens that variants bring, and the reading of text that names them."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, final

from kingdoms.core.errors import KingdomsError, RulesetError
from kingdoms.core.support.numbers import is_whole
from kingdoms.core.support.words import quote
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.pieces.dominoes import DOMINOES, Domino, halves_of, letter_order
from kingdoms.games.kingdomino.pieces.squares import Terrain, Token, folded, is_square

# Play reads no text, so the readers are imported only where they are used.
if TYPE_CHECKING:
    from kingdoms.games.kingdomino.pieces.spelling import Spelling
    from kingdoms.games.kingdomino.reading.box_files import Listed
    from kingdoms.games.kingdomino.rules import Kingdomino


@final
class Pieces:
    """The terrains and tokens that a variant brings.

    Make it a class attribute of the variant, under any name. Grids, box files, encodings and
    `kingdoms score` then know these pieces in that variant's games, and in no others.

    Args:
        *pieces: Terrains from `Terrain.new`, and tokens.
        castle: What the first square of a kingdom is called.
        whole_set: A table of dominoes, as for `box`, that are played in place of the printed 48.

    Attributes:
        terrains: Its terrains.
        tokens: Its tokens.
        castle: What the first square of a kingdom is called.
    """

    def __init__(
        self, *pieces: Terrain | Token, castle: str = "castle", whole_set: str = ""
    ) -> None:
        for piece in pieces:
            if not isinstance(piece, Terrain | Token):
                raise KingdomsError(f"Pieces are terrains and tokens, not {quote(piece)}.")
        if not (isinstance(castle, str) and folded(castle).isalpha()):
            raise KingdomsError(f"A castle's name is a word or two, not {quote(castle)}.")
        self.terrains = tuple(dict.fromkeys(p for p in pieces if isinstance(p, Terrain)))
        crowns = [t.crown for t in self.terrains if t.crown and not t.crown.crowns]
        self.tokens = tuple(dict.fromkeys([*(p for p in pieces if isinstance(p, Token)), *crowns]))
        self.castle = castle
        self._spelt = [*Terrain, *self.terrains]
        self._whole_set = self.box(whole_set) if whole_set else ()

    @cached_property
    def spelling(self) -> Spelling:
        # For the library's own readers.
        from kingdoms.games.kingdomino.pieces.spelling import Spelling

        return Spelling(self._spelt, self.tokens, self.castle)

    @staticmethod
    def of(rules: Kingdomino) -> Pieces:
        """All the pieces of a ruleset: the printed terrains first, and then its variants' own.

        Once there are other terrains, a printed one counts only if a domino or a variant has it.
        """
        return _in_play(rules)

    def domino(self, label: int | str, halves: str, *marks: str) -> Domino:
        """A domino that may show these pieces: `pieces.domino("A", "D1 W", "giant")`.

        Args:
            label: Its number, or a letter. Letters go above numbers in a column, A first.
            halves: Two squares, as a grid writes them.
            *marks: The marks that it bears.

        Raises:
            KingdomsError: One of these is wrong.
        """
        a, b = halves_of(halves, self.spelling)
        if isinstance(label, str) and (order := letter_order(label)):
            return Domino(order, a, b).labelled(label.upper()).marked(*marks)
        if type(label) is not int or label < 0:
            raise KingdomsError(
                f"A domino has a number from 0 up or one letter, not {quote(label)}. "
                "For a longer label, give it a number and then call labelled()."
            )
        return Domino(label, a, b).marked(*marks)

    def terrain(self, name: str) -> Terrain | None:
        """The terrain that players mean by a word or letter, such as `grassland`, if any."""
        return self.spelling.terrains.get(folded(name))

    def box(self, table: str | bytes) -> tuple[Domino, ...]:
        """The dominoes of a table such as `--dominoes` reads, which may show these pieces.

        Raises:
            RulesetError: The table is wrong on the line that it names.
        """
        from kingdoms.games.kingdomino.reading.box_files import made_of

        return made_of(read_box(table), self.spelling)

    def kingdom(self, grid: str | bytes, size: int | None = 5) -> Kingdom:
        """Read a grid that may show these pieces, as `Kingdom.parse` does: `C D1 W2+giant`.

        Raises:
            KingdomsError: The text is wrong or ambiguous at the row and column that it names.
        """
        from kingdoms.games.kingdomino.reading.grids import read_grid

        found = read_grid(grid, size, self.spelling)
        return Kingdom(found.squares, found.size)

    def __repr__(self) -> str:
        return f"<Pieces: {', '.join(map(str, [*self.terrains, *self.tokens, self.castle]))}>"


def read_box(source: object) -> tuple[Listed, ...]:
    """The dominoes that players bring: a table's text, a record's list, or a list of dominoes."""
    from kingdoms.games.kingdomino.reading import box_files

    return box_files.read_box(source)


def stored_kingdom(pieces: Pieces, grid: str, size: int) -> Kingdom:
    """A grid from a record, which may be one that only the words of format 1 can read."""
    from kingdoms.games.kingdomino.reading.grids import read_grid

    try:
        found = read_grid(grid, size, pieces.spelling)
    except KingdomsError:
        found = read_grid(grid, size, pieces.spelling.of_format_1(), is_stored=True)
    return Kingdom(found.squares, found.size)


def _declarations(stack: type) -> list[Pieces]:
    """What the variants declare. They are found by type, so that no name of theirs is taken."""
    members = [member for part in stack.__mro__[::-1] for member in vars(part).values()]
    return [*dict.fromkeys(member for member in members if isinstance(member, Pieces))]


def _declared(stack: type) -> Pieces:
    found = _declarations(stack)
    castles = ["castle", *(each.castle for each in found if each.castle != "castle")]
    pieces: list[Terrain | Token] = [terrain for each in found for terrain in each.terrains]
    return Pieces(*pieces, *(token for each in found for token in each.tokens), castle=castles[-1])


@lru_cache(maxsize=64)
def first_box(stack: type[Kingdomino], own_box: tuple[Listed, ...] | None) -> tuple[Domino, ...]:
    """What `dominoes` starts from: the players' own box, a variant's whole set, or the 48."""
    if own_box:
        from kingdoms.games.kingdomino.reading.box_files import made_of

        return made_of(own_box, _declared(stack).spelling)
    sets = [each._whole_set for each in _declarations(stack) if each._whole_set]
    if len(sets) > 1:
        raise RulesetError(
            f"{'+'.join(stack.makeup.names)} has two whole sets of dominoes: choose one."
        )
    return sets[0] if sets else DOMINOES


@lru_cache(maxsize=64)
def _in_play(rules: Kingdomino) -> Pieces:
    own, printed = _declared(type(rules)), [*Terrain]
    halves = [half for domino in sorted(rules.dominoes()) for half in domino[1:]]
    used = [*own.terrains, *(half.terrain for half in halves)]
    if others := [terrain for terrain in used if terrain not in printed]:
        printed = [terrain for terrain in printed if terrain in used]
    tokens = [*own.tokens, *(token for half in halves for token in half.tokens)]
    pieces = Pieces(*printed, *others, *tokens, castle=own.castle)
    pieces._spelt = [*pieces.terrains]  # a printed terrain that is out of play is no word
    return pieces


def check_box(rules: Kingdomino, own_box: tuple[Listed, ...] | None) -> None:
    """Refuse dominoes, terrains or tokens that players could not tell apart."""
    if rules.dominoes() is DOMINOES and not own_box and not _declarations(type(rules)):
        return
    numbers, labels = set(), set()
    for domino in rules.dominoes():
        if not isinstance(domino, Domino) or not (is_square(domino.a) and is_square(domino.b)):
            raise RulesetError(f"{quote(domino)} is no domino: make it with Domino.parse.")
        number, label = domino.number, domino.label.lower()
        if not is_whole(number) or label.startswith("-") or int(number) in numbers:
            raise RulesetError(f"Domino {domino} needs a whole number of its own, 0 or more.")
        if label in labels:
            raise RulesetError(f"Two dominoes of {rules} are labelled {domino.label}.")
        numbers.add(int(number))
        labels.add(label)
    if own_box:
        _check_is_played(rules, own_box)
    pieces = Pieces.of(rules)
    for kind, things in ("terrains", pieces.terrains), ("tokens", pieces.tokens):
        names = [folded(str(thing)) for thing in things]
        for thing, name in zip(things, names, strict=True):
            if names.count(name) > 1:
                raise RulesetError(f"{rules} has two different {kind} called {thing}.")
    letters: dict[str, Terrain] = {}
    for terrain in pieces.terrains:
        if (rival := letters.setdefault(terrain.letter, terrain)) != terrain:
            raise RulesetError(
                f"In {rules}, {rival} and {terrain} both have the letter {terrain.letter}."
            )


def _check_is_played(rules: Kingdomino, own_box: tuple[Listed, ...]) -> None:
    """Refuse the players' own box if a variant's `dominoes` takes no notice of it."""
    try:
        usual = rules.replace(dominoes=None)
    except RulesetError:
        return
    is_other = first_box(type(rules), own_box) != first_box(type(usual), None)
    if is_other and [*rules.dominoes()] == [*usual.dominoes()]:
        raise RulesetError(
            f"{rules} would play the same dominoes without your box: a variant's `dominoes` "
            "leaves all of yours out, or does not call super()."
        )


def unlisted(rules: Kingdomino, piece: object) -> RulesetError:
    """The error for a terrain or token that came into play unannounced."""
    return RulesetError(
        f"{quote(str(piece))} is in play, but no variant of {rules} lists it in a Pieces attribute."
    )
