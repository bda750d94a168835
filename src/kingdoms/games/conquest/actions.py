"""What a player may do, and its notation."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

import attrs

from kingdoms.core.action import Action
from kingdoms.core.errors import IllegalAction
from kingdoms.core.support.words import listing, plural
from kingdoms.games.conquest.cards import Card, named
from kingdoms.games.conquest.maps import Map
from kingdoms.games.conquest.pieces import Cards


@attrs.frozen
class Draw(Action):
    """Fill the hand from the deck: `draw`."""

    @property
    def label(self) -> str:
        return "Draw cards"


@attrs.frozen
class Gather(Action):
    """Take resources for every territory held, once a turn: `gather`."""

    @property
    def label(self) -> str:
        return "Gather resources"


@attrs.frozen
class Recruit(Action):
    """Buy armies, which appear at home: `recruit 3`.

    Attributes:
        armies: How many.
    """

    armies: int

    @property
    def label(self) -> str:
        return f"Recruit {plural(self.armies, 'army', 'armies')}"


@attrs.frozen
class Fortify(Action):
    """Buy a wall, which also shelters one's neighbouring territories: `fortify C2`.

    Attributes:
        territory: Where it goes.
    """

    territory: str

    @property
    def label(self) -> str:
        return f"Build a wall in {self.territory}"


@attrs.frozen
class March(Action):
    """Move all of a territory's armies but one through one's own land: `march C1 to C3`.

    Attributes:
        source: Where they leave.
        target: Where they arrive.
    """

    source: str
    target: str

    def __str__(self) -> str:
        return f"march {self.source} to {self.target}"

    @property
    def label(self) -> str:
        return f"March from {self.source} to {self.target}"


@attrs.frozen
class Attack(Action):
    """Begin a battle with all of a territory's armies but one: `attack C2 from C1`.

    Attributes:
        target: The territory to take.
        source: The neighbour that the armies come from.
    """

    target: str
    source: str

    def __str__(self) -> str:
        return f"attack {self.target} from {self.source}"


@attrs.frozen
class End(Action):
    """Give up the rest of the turn: `end`."""

    @property
    def label(self) -> str:
        return "End the turn"


@attrs.frozen
class Commit(Action):
    """Put cards behind the attack: `commit 3`, `commit 2 4`.

    Attributes:
        cards: Their strengths, lowest first.
    """

    cards: Cards

    def __str__(self) -> str:
        return " ".join(["commit", *map(str, self.cards)])

    @property
    def label(self) -> str:
        return f"Commit the {listing(self.cards)} to the attack"


@attrs.frozen
class Spend(Action):
    """Put resources behind the attack, or none: `spend 3`, `spend 0`.

    Attributes:
        resources: How many.
    """

    resources: int

    @property
    def label(self) -> str:
        return f"Spend {plural(self.resources, 'resource') if self.resources else 'nothing'}"


@attrs.frozen
class Defend(Action):
    """Answer an attack with a card: `defend 4`.

    Attributes:
        card: Its strength.
    """

    card: int | Card

    @property
    def label(self) -> str:
        return f"Defend with the {self.card}"


@attrs.frozen
class Pass(Action):
    """Answer an attack with no card: `pass`."""

    @property
    def label(self) -> str:
        return "Defend with no card"


DRAW, GATHER, END, PASS = Draw(), Gather(), End(), Pass()


@lru_cache(maxsize=1024)
def sets(hand: Cards, most: int) -> tuple[Cards, ...]:
    """Every set of cards from this hand, each once: fewer first, and then lower."""
    every = (cards for count in range(1, most + 1) for cards in combinations(hand, count))
    return tuple(dict.fromkeys(every))


ONE_WORD = {"draw": DRAW, "gather": GATHER, "end": END, "pass": PASS}
ADVICE = {
    "recruit": "Say how many armies, as in 'recruit 3'.",
    "fortify": "Name the territory, as in 'fortify {0}'.",
    "march": "Name both territories, as in 'march {0} to {1}'.",
    "attack": "Name both territories, as in 'attack {1} from {0}'.",
    "commit": "Give the cards, as in 'commit 3' or 'commit 2 4'.",
    "spend": "Say how many resources, as in 'spend 3' or 'spend 0'.",
    "defend": "Give one card, as in 'defend 4'.",
}
VERBS = {*ONE_WORD, *ADVICE}


def read(notation: str, map: Map, home: str, deck: Iterable[int]) -> Action | None:
    """The action that lower-case text spells."""
    word, _, rest = notation.partition(" ")
    if word == "recruit" and rest.isdecimal():
        return Recruit(int(rest))
    if word == "defend" and len(cards := _read_cards(rest, deck)) == 1:
        return Defend(cards[0])
    if word == "fortify" and rest:
        return Fortify(map.spelling_of(rest))
    if word == "march" and (ends := _read_ends(map, "to", rest, rest.removeprefix("from "))):
        return March(*ends)
    if word == "attack" and (ends := _read_ends(map, "from", rest)):
        return Attack(*ends)
    if word == "commit" and (cards := _read_cards(rest, deck)):
        return Commit(cards)
    if word == "spend" and rest.isdecimal():
        return Spend(int(rest))
    if word in ADVICE:
        raise IllegalAction("unreadable", ADVICE[word].format(home, map.touching[home][0]))
    return ONE_WORD.get(notation)


def _read_ends(map: Map, link: str, *texts: str) -> tuple[str, str] | None:
    """The names either side of a word. A name may hold that word too, so the best split wins."""
    splits = []
    for text in reversed(texts):
        for found in re.finditer(f" (?={link} )", text):
            before, after = text[: found.start()], text[found.end() + len(link) + 1 :]
            splits.append((map.spelling_of(before), map.spelling_of(after)))
    return max(splits, key=lambda ends: sum(end in map.numbers for end in ends), default=None)


def _read_cards(text: str, deck: Iterable[int]) -> Cards:
    """The cards that are listed by strength or by name, or none if any is unknown."""
    known = named(deck)
    for word in sorted(known, key=len, reverse=True):
        text = text.replace(word.replace("-", " "), word)
    words = re.split("[ ,]", text)
    if not all(word in known or word.isdecimal() for word in words):
        return ()
    return tuple(sorted(known.get(word) or int(word) for word in words))
