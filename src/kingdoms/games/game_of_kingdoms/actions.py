"""What a player may do, and its notation."""

from functools import cache
from itertools import combinations

import attrs

from kingdoms.core.action import Action
from kingdoms.core.errors import IllegalAction, KingdomsError
from kingdoms.games.game_of_kingdoms.pieces import Card, Cards, _cards


@attrs.frozen
class Attack(Action):
    """Open a round or add to it: `attack R7 G7`.

    Attributes:
        cards: One to four cards of one rank.
    """

    cards: Cards

    def __str__(self) -> str:
        return " ".join(["attack", *map(str, self.cards)])


@attrs.frozen
class Beat(Action):
    """Beat one card on the table: `beat R7 with R9`.

    Attributes:
        attack: The card on the table.
        defence: The card from the hand.
    """

    attack: Card
    defence: Card

    def __str__(self) -> str:
        return f"beat {self.attack} with {self.defence}"


@attrs.frozen
class Take(Action):
    """Give up the defence and pick up the table: `take`."""


@attrs.frozen
class Done(Action):
    """Add no card when asked: `done`."""


# `Game.play` knows a shared action by identity, which is quicker than comparing.
TAKE, DONE = Take(), Done()
beat = cache(Beat)  # 52 × 52 at most


def attacks(cards: Cards, room: int) -> list[Action]:
    """Every attack with these cards that has room, by rank and then smaller first."""
    found: list[Action] = []
    bits, room = cards._bits, min(room, 4)
    while bits and room > 0:
        one_rank = bits & 15 << ((bits & -bits).bit_length() - 1 & ~3)
        found += _attacks_of_one_rank(one_rank, room)
        bits ^= one_rank
    return found


@cache  # 13 ranks × 15 sets × 4 at most
def _attacks_of_one_rank(bits: int, room: int) -> tuple[Attack, ...]:
    sets = (combinations(_cards(bits), count) for count in range(1, room + 1))
    return tuple(Attack(Cards(cards)) for same_size in sets for cards in same_size)


def read(notation: str) -> Action | None:
    """The action that lower-case text spells."""
    match notation.replace(",", " ").split():
        case ["attack", *words] if words:
            cards = [_card(word) for word in words]
            for card in cards:
                if cards.count(card) > 1:
                    raise IllegalAction("card-once", f"{card.name} can be played only once.")
            return Attack(Cards(cards))
        case ["attack"]:
            raise IllegalAction("unreadable", "Name the cards, as in 'attack R7 G7'.")
        case ["beat", attack, "with", defence]:
            return Beat(_card(attack), _card(defence))
        case ["beat", *_]:
            raise IllegalAction("unreadable", "Name both cards, as in 'beat R7 with R9'.")
    return {"take": TAKE, "done": DONE}.get(notation)


def _card(word: str) -> Card:
    try:
        return Card.parse(word)
    except KingdomsError as error:
        raise IllegalAction("unreadable", str(error)) from None
