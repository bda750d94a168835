"""Reading and checking a set-up, before any column is dealt."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kingdoms.core.chance import shuffled
from kingdoms.core.errors import KingdomsError, RulesetError
from kingdoms.core.setup import Setup
from kingdoms.core.support.words import plural, quote
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.box import Pieces, stored_kingdom
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.state import State

if TYPE_CHECKING:
    from kingdoms.games.kingdomino.rules import Kingdomino


def from_the_box(rules: Kingdomino, setup: Setup) -> State:
    """Bare castles, and as many dominoes from the front of the deck as the game needs."""
    box = _box(rules)
    numbers = setup.draw("deck", lambda rng: shuffled(box, rng))
    if "deck" in setup:
        _check_deck(numbers, box)
    needed = rules.rounds() * rules.deal_size()
    if len(numbers) < needed:
        raise RulesetError(f"setup['deck'] needs {needed} dominoes or more, not {len(numbers)}.")
    deck = tuple([box.pop(number) for number in numbers[:needed]])
    kingdoms = (Kingdom(size=rules.size),) * rules.players
    return State(kingdoms, (0,) * rules.players, (), (), (), deck, tuple(sorted(box.values())))


def part_way(rules: Kingdomino, setup: Setup) -> State:
    """Given kingdoms, and exactly the dominoes still to come."""
    kingdoms = _kingdoms(rules, setup.get("kingdoms", None), setup.is_stored)
    if "deck" not in setup:
        raise RulesetError("A start part-way needs setup['deck']: the dominoes still to come.")
    box = _box(rules)
    numbers = setup.get("deck", None)
    _check_deck(numbers, box)
    rounds_left, odd = divmod(len(numbers), rules.deal_size())
    if odd or rounds_left > rules.rounds():
        raise RulesetError(
            f"Part-way, setup['deck'] must be up to {plural(rules.rounds(), 'whole column')} of "
            f"{rules.deal_size()}, not {plural(len(numbers), 'domino', 'dominoes')}."
        )
    played = (rules.rounds() - rounds_left) * rules.kings_each()
    discards = tuple(max(0, played - len(kingdom.squares) // 2) for kingdom in kingdoms)
    return State(kingdoms, discards, (), (), (), tuple(box[number] for number in numbers), ())


def _box(rules: Kingdomino) -> dict[int | str, Domino]:
    """The dominoes by what a set-up calls them: a number, or else a label."""
    return {d.number if type(d.number) is int else _name(d.label): d for d in rules.dominoes()}


def _name(label: str) -> int | str:
    return int(label) if label.isdecimal() and label == str(int(label)) else label


def _check_deck(numbers: object, box: dict[int | str, Domino]) -> None:
    if not isinstance(numbers, list):
        raise RulesetError(f"setup['deck'] must be a list of domino numbers, not {quote(numbers)}.")
    seen = set()
    for number in numbers:
        if type(number) not in (int, str) or number not in box:
            raise RulesetError(f"setup['deck'] holds {quote(number)}, which is no domino's number.")
        if number in seen:
            raise RulesetError(f"setup['deck'] holds domino {number} twice.")
        seen.add(number)


def _kingdoms(rules: Kingdomino, grids: object, is_stored: bool) -> tuple[Kingdom, ...]:
    if not isinstance(grids, list) or list(map(type, grids)) != [str] * rules.players:
        raise RulesetError(
            f"setup['kingdoms'] must be {rules.players} grids as text, not {quote(grids)}."
        )
    pieces, kingdoms = Pieces.of(rules), []
    for seat, grid in enumerate(grids):
        try:
            if is_stored:
                kingdoms.append(stored_kingdom(pieces, grid, rules.size))
            else:
                kingdoms.append(pieces.kingdom(grid, rules.size))
        except KingdomsError as error:
            raise RulesetError(f"setup['kingdoms'], seat {seat}: {error}") from error
    return tuple(kingdoms)
