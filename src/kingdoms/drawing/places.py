"""The declared places for cards as one seat sees them, in marks and words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from types import MappingProxyType
from typing import Any, NamedTuple

from kingdoms.core.action import Action
from kingdoms.core.declaring.hidden import WHOLE
from kingdoms.core.declaring.mark import Mark
from kingdoms.core.messages.phrases import spelt
from kingdoms.core.view import View
from kingdoms.drawing.faces import Faces, faces
from kingdoms.drawing.prices import prices
from kingdoms.pieces.clicking import Word, words_of
from kingdoms.pieces.place import Place
from kingdoms.pieces.places import Deck, Hands, Row

MOST_SPREAD, MOST_LISTED = 8, 26


class Laid(NamedTuple):
    """One place that has something to show.

    Attributes:
        label: What players call it.
        seat: Whose it is.
        size: How many cards it has.
        faces: Its deck's.
        spread: The cards to lay side by side.
        backs: How many unknown cards of a hand lie beside them.
        stack: For a pile that is not spread, its top card; `None` shows a back.
        notes: What else the seat knows of it.
        usable: The words for which its cards take clicks.
        takes_several: Whether an action names more than one card.
        prices: By a card's word, what the viewer is asked for it.
    """

    label: str
    seat: int | None
    size: int
    faces: Faces
    spread: Sequence[Mark] = ()
    backs: int = 0
    stack: tuple[Mark | None, ...] = ()
    notes: Sequence[str] = ()
    usable: frozenset[str] = frozenset()
    takes_several: bool = False
    prices: Mapping[str, str] = MappingProxyType({})


def laid_out(view: View) -> Iterator[Laid]:
    """Each place with cards in it, and each row."""
    kinds = [piece for piece in view.rules.makeup.pieces if isinstance(piece, Place)]
    places = [own for kind in kinds for own in kind.each(range(view.rules.players))]
    named = {
        action: [word for word in words_of(view.rules, action) if word.is_card]
        for action in (view.legal_actions if places else ())
    }
    usable, several = _usable(view, places, named), any(cards[1:] for cards in named.values())
    hiding = Counter(place.deck.name for place in places if None in view.get(place))
    unseen: dict[str, set[Any]] = {}
    for place in places:
        unseen.setdefault(place.deck.name, set()).update(place.possible(view))
    for place in places:
        if view.get(place) or isinstance(place, Row):
            laid = _laid(
                view,
                place,
                unseen[place.deck.name],
                frozenset(usable[place.name]),
                hiding[place.deck.name] == 1,
            )
            offers = {
                a: c[0] for a, c in named.items() if len(c) == 1 and c[0].click in laid.usable
            }
            row = view.get(place) if isinstance(place, Row) else ()
            yield laid._replace(takes_several=several, prices=prices(view, offers, row))


def _laid(
    view: View, place: Place[Any], unseen: set[Any], usable: frozenset[str], is_alone: bool
) -> Laid:
    assert isinstance(place.deck, Deck)
    box, cards = place.deck.box(view.rules), view.get(place)
    own, label = faces(box), place.label[:1].upper() + place.label[1:]
    marks = [None if card is None else own.of[card] for card in cards]
    shown = [mark for mark in marks if mark]
    laid = Laid(label, place.seat, len(cards), own, usable=usable)
    if isinstance(place, Hands):
        lacks = own.lacking(place.possible(view), unseen) if None in cards else ""
        notes = [f"otherwise {lacks}" if shown else lacks] if lacks else []
        return laid._replace(spread=shown, backs=cards.count(None), notes=notes)
    is_few = len([*groupby(cards)]) <= MOST_SPREAD
    if isinstance(place, Row) or (place.face == "up" and is_few and None not in cards):
        return laid._replace(spread=shown)
    most = len(cards) if view.get(WHOLE) is not None else MOST_LISTED
    loose = Counter(own.of[card] for card in place.known(view)) - Counter(shown)
    notes = [f"from the top: {listed(marks[::-1], most)}"] if shown else []
    # If the pile has all the cards that are out of sight, that is no news.
    if loose and not is_alone:
        notes.append(f"somewhere in it: {listed([*loose.elements()], most)}")
    # A card that an action names has to be there to click.
    wanted = [mark for mark in dict.fromkeys([*shown, *loose]) if mark.word in usable]
    spread = [] if wanted == marks[-1:] else wanted
    return laid._replace(spread=spread, stack=(marks[-1],), notes=notes)


def listed(marks: Sequence[Mark | None], most: int) -> str:
    """`QS, 7 ×3, 12 unseen, 2C`: cards in order, of which only so many are named."""
    runs = [(mark, len([*alike])) for mark, alike in groupby(marks)]
    items = [
        f"{count} unseen" if mark is None else f"{mark.name} ×{count}" if count > 1 else mark.name
        for mark, count in runs[:most]
    ]
    more = sum(count for _, count in runs[most:])
    return ", ".join([*items, f"and {more} more"] if more else items)


def _usable(
    view: View, places: Sequence[Place[Any]], named: Mapping[Action, list[Word]]
) -> dict[str, set[str]]:
    """The words to click in each place. A field's cards are sought where they all lie together."""
    fields: dict[tuple[type, str], set[str]] = {}
    for action, cards in named.items():
        for word in cards:
            fields.setdefault((type(action), word.field), set()).add(word.click)
    held = {place.name: {*map(spelt, place.known(view))} for place in places if fields}
    usable: dict[str, set[str]] = {place.name: set() for place in places}
    for words in fields.values():
        whole = [place for place in places if words <= held[place.name]]
        own = [
            p for p in whole if isinstance(p, Row) or (isinstance(p, Hands) and p.seat == view.seat)
        ]
        for place in own or whole or places:
            usable[place.name] |= words & held[place.name]
    return usable
