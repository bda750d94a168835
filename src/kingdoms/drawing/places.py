"""The declared places for cards as one seat sees them, in marks and words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from types import MappingProxyType
from typing import Any, NamedTuple

from kingdoms.core.action import Action
from kingdoms.core.declaring.action_table import source
from kingdoms.core.declaring.hidden import WHOLE
from kingdoms.core.declaring.mark import Mark
from kingdoms.core.messages.phrases import spelt
from kingdoms.core.support.words import plural
from kingdoms.core.view import View
from kingdoms.drawing.faces import Faces, faces
from kingdoms.drawing.prices import prices
from kingdoms.pieces.clicking import Word, slot_click, words_of
from kingdoms.pieces.narration import positions_in_words
from kingdoms.pieces.place import Place
from kingdoms.pieces.places import Deck, Hands, Row
from kingdoms.pieces.slots import Slots

MOST_SPREAD, MOST_LISTED = 8, 26


class Slot(NamedTuple):
    """One of some `Slots`, with its card if that is known, and the word that a click gives."""

    mark: Mark | None
    is_empty: bool
    is_down: bool
    word: str


class Laid(NamedTuple):
    """One place that has something to show.

    Attributes:
        label: What players call it.
        seat: Whose it is.
        size: How many cards it has.
        faces: Its deck's.
        noun: What players call one of its cards.
        spread: The cards to lay side by side.
        backs: How many unknown cards of a hand lie beside them.
        stack: For a pile that is not spread, its top card; `None` shows a back.
        is_down: Whether that card lies face down, even if it is known.
        slots: Each of them, if it has any.
        notes: What else the seat knows of it.
        usable: The words for which its cards take clicks.
        takes_several: Whether an action names more than one card.
        prices: By a card's word, what the viewer is asked for it.
    """

    label: str
    seat: int | None
    size: int
    faces: Faces
    noun: str
    spread: Sequence[Mark] = ()
    backs: int = 0
    stack: tuple[Mark | None, ...] = ()
    is_down: bool = False
    slots: Sequence[Slot] = ()
    notes: Sequence[str] = ()
    usable: frozenset[str] = frozenset()
    takes_several: bool = False
    prices: Mapping[str, str] = MappingProxyType({})


def laid_out(view: View) -> Iterator[Laid]:
    """Each place with cards in it, and each row."""
    kinds = [piece for piece in view.rules.makeup.pieces if isinstance(piece, Place)]
    places = [own for kind in kinds for own in kind.each(range(view.rules.players))]
    words = {a: words_of(view.rules, a) for a in (view.legal_actions if places else ())}
    named = {action: [word for word in own if word.is_card] for action, own in words.items()}
    slots = frozenset(word.click for own in words.values() for word in own if word.is_slot)
    usable, several = _usable(view, places, named), any(cards[1:] for cards in named.values())
    unseen: dict[str, set[Any]] = {}
    for place in places:
        unseen.setdefault(place.deck.name, set()).update(place.possible(view))
    for place in places:
        if view.get(place) or isinstance(place, Row):
            clicks = frozenset(usable[place.name]) | (slots if isinstance(place, Slots) else set())
            laid = _laid(view, place, unseen[place.deck.name], clicks)
            offers = {
                action: cards[0]
                for action, cards in named.items()
                if len(cards) == 1 and cards[0].click in laid.usable
                if _source(view, type(action), cards[0].field) in (None, place.name)
            }
            row = view.get(place) if isinstance(place, Row) else ()
            yield laid._replace(takes_several=several, prices=prices(view, offers, row))


def _laid(view: View, place: Place[Any], unseen: set[Any], usable: frozenset[str]) -> Laid:
    assert isinstance(place.deck, Deck)
    box, cards = place.deck.box(view.rules), view.get(place)
    own, label = faces(box), place.label[:1].upper() + place.label[1:]
    laid = Laid(label, place.seat, len(cards), own, box.noun, usable=usable)
    if isinstance(place, Slots):
        return _with_slots(laid, view, place, unseen)
    marks = [None if card is None else own.of[card] for card in cards]
    shown = [mark for mark in marks if mark]
    if isinstance(place, Hands):
        lacks = own.lacking(place.possible(view), unseen) if None in cards else ""
        notes = [f"otherwise {lacks}" if shown else lacks] if lacks else []
        return laid._replace(spread=shown, backs=cards.count(None), notes=notes)
    is_few = len([*groupby(cards)]) <= MOST_SPREAD
    if isinstance(place, Row) or (place.face == "up" and is_few and None not in cards):
        return laid._replace(spread=shown)
    most = len(cards) if view.get(WHOLE) is not None else MOST_LISTED
    loose = Counter(own.of[card] for card in place.known(view)) - Counter(shown)
    notes = [f"from the top: {listed(marks[::-1], most, box.noun)}"] if shown else []
    # If the whole table can tell that the pile has all the cards out of sight, that is no news.
    if loose and sum(None in pile for pile in view.get(place.store).public.piles) > 1:
        notes.append(f"somewhere in it: {listed([*loose.elements()], most, box.noun)}")
    # A card that an action names has to be there to click.
    wanted = [mark for mark in dict.fromkeys([*shown, *loose]) if mark.word in usable]
    spread = [] if wanted == marks[-1:] else wanted
    is_down = place.face == "down" and view.outcome is None
    return laid._replace(spread=spread, stack=(marks[-1],), is_down=is_down, notes=notes)


def _with_slots(laid: Laid, view: View, place: Slots[Any], unseen: set[Any]) -> Laid:
    is_open = view.outcome is not None or (place.face == "out" and view.seat != place.seat)
    down, slots = () if place.face == "up" else place.unturned(view), []
    lacks: dict[str, list[int]] = {}
    for at, card in enumerate(view.get(place)):
        mark = laid.faces.of.get(card)
        words = [slot_click(view.rules, place, place.seat, at), *([mark.word] if mark else [])]
        if place.seat == view.seat:
            words.insert(0, slot_click(view.rules, place, None, at))
        word = next((word for word in words if word in laid.usable), words[0])
        slots.append(Slot(mark, card is Slots.EMPTY, at in down and not (is_open and mark), word))
        if card is None and (note := laid.faces.lacking(place.slot(at).possible(view), unseen)):
            lacks.setdefault(note, []).append(at)
    notes = [f"at {positions_in_words(at)}: {note}" for note, at in lacks.items()]
    return laid._replace(size=len(place.filled(view)), slots=slots, notes=notes)


def listed(marks: Sequence[Mark | None], most: int, noun: str) -> str:
    """`[QS], [7] ×3, 12 unseen cards`: cards in order, of which only so many are named."""
    runs = [(mark, len([*alike])) for mark, alike in groupby(marks)]
    items = [
        plural(count, f"unseen {noun}")
        if mark is None
        else f"[{mark.name}]" + (f" ×{count}" if count > 1 else "")
        for mark, count in runs[:most]
    ]
    more = sum(count for _, count in runs[most:])
    return ", ".join([*items, f"and {more} more"] if more else items)


def _usable(
    view: View, places: Sequence[Place[Any]], named: Mapping[Action, list[Word]]
) -> dict[str, set[str]]:
    """The words to click in each place. Cards of no declared one are sought where they all lie."""
    fields: dict[tuple[type, str], set[str]] = {}
    for action, cards in named.items():
        for word in cards:
            fields.setdefault((type(action), word.field), set()).add(word.click)
    held = {place.name: {*map(spelt, place.known(view))} for place in places if fields}
    usable: dict[str, set[str]] = {place.name: set() for place in places}
    for (kind, field), words in fields.items():
        if (declared := _source(view, kind, field)) in usable:
            usable[declared] |= words
            continue
        whole = [place for place in places if words <= held[place.name]]
        own = [
            p for p in whole if isinstance(p, Row) or (isinstance(p, Hands) and p.seat == view.seat)
        ]
        for place in own or whole or places:
            usable[place.name] |= words & held[place.name]
    return usable


def _source(view: View, kind: type, field: str) -> str | None:
    return source(view.rules, kind, field, view.seat or 0)
