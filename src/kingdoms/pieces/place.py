"""What every place for cards can do: the verbs of a rulebook."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import itemgetter, or_
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

import attrs

from kingdoms.core.declaring.key import H, Holder, Key
from kingdoms.core.declaring.piece import Piece, Source
from kingdoms.core.errors import RulesetError
from kingdoms.core.event import listener
from kingdoms.core.messages.phrases import spelt
from kingdoms.core.messages.plain import plain
from kingdoms.core.support.numbers import is_whole
from kingdoms.core.support.words import listing, plural, quote
from kingdoms.pieces import choosing, moving, slotting
from kingdoms.pieces.box import EVERYONE, Zone, members
from kingdoms.pieces.choosing import Positions
from kingdoms.pieces.declaring import check_name, label_for, spoken
from kingdoms.pieces.sight import Sight, own_sight
from kingdoms.pieces.spread import Spread

if TYPE_CHECKING:
    from kingdoms.core.protocol import AnyRuleset
    from kingdoms.core.view import View

C = TypeVar("C")


@attrs.frozen(init=False, eq=False, repr=False)
class Place(Source[C], Generic[C]):
    """What a `Deck`, a `Pile`, `Hands`, a `Row` and `Slots` do. Each verb returns the next state.

    A place is a [`Key`][kingdoms.Key] that only its verbs change. `state.get(place)` is a tuple of
    its cards: a pile's from the bottom up, and a hand's in the order in which the deck lists them.
    `view.get(place)` has `None` for each that the seat does not know. A position, `at`, is an index
    into that tuple, so -1 is the top. Wherever `cards` are named, one or several will do.
    """

    _FACES: ClassVar[tuple[str, ...]] = "down", "up", "top"

    deck: Place[C] = attrs.field(kw_only=True)
    face: str = attrs.field(kw_only=True)
    store: Key[Any] = attrs.field(kw_only=True)  # of the deck's `Spread`, or in a view its `Sight`
    _seats: dict[int, Any] = attrs.field(factory=dict, kw_only=True)

    def _declare(self, name: str, deck: Any, face: str, label: str, **others: Any) -> None:
        check_name(name)
        if deck is not self and not (isinstance(deck, Place) and deck.deck is deck):
            raise RulesetError(f"{quote(name)} takes the Deck of its cards, not {quote(deck)}.")
        store = Key[Any](f"_cards.{name}", None) if deck is self else deck.store
        label = label_for(name, label)
        self.__attrs_init__(name, (), label=label, deck=deck, face=face, store=store, **others)
        if face not in self._FACES:
            raise self.fault(f"has face={listing(map(repr, self._FACES), 'or')}, not {quote(face)}")

    # Moving cards

    def deal(self, state: H, to: Place[C], count: int | None = None) -> H:
        """Deal from the top, one at a time: `self.DECK.deal(state, self.HAND, 7)`.

        Args:
            state: The position.
            to: A place, or one for each seat. Seat 0 then gets the first card.
            count: How many each gets. By default they are dealt until none is left, or slots are
                full.

        Raises:
            RulesetError: There are too few.
        """
        spread, zone = self._find(state)
        targets = [self._other(spread, own) for own in to.each(range(spread.box.players))]
        pile = choosing.pile(spread, zone, "dealt from")[::-1]
        if count is None and spread.box.zones[targets[0]].slots:
            room = min(len(slotting.empty(spread, target)) for target in targets)
            count = room if room * len(targets) <= len(pile) else None
        needed = len(pile) if count is None else choosing.count(self.name, count) * len(targets)
        if needed > len(pile):
            raise self.fault(f"has {plural(len(pile), spread.box.noun)}, too few to deal {needed}")
        targets = targets[:needed]
        for first, target in enumerate(targets):
            cards, goes_on = pile[first : needed : len(targets)], first + 1 < len(targets)
            spread = moving.move(spread, "deal", zone, target, cards, goes_on=goes_on)
        return state.put(self.store, spread)

    def draw(
        self,
        state: H,
        source: Place[C],
        count: int = 1,
        *,
        at: Positions | None = None,
        under: bool = False,
    ) -> H:
        """Get cards unseen: off a pile's top, or from a hand at random. It may have fewer, or none.

        Args:
            state: The position.
            source: Where they come from. A pile may draw from itself.
            count: How many.
            at: The positions to draw from, in place of the top.
            under: Whether they go to the bottom of this pile.
        """
        spread, zone = self._find(state)
        start = self._other(spread, source)
        cards, spread = choosing.unnamed(spread, start, count, at)
        # Each card that comes off such a pile has been seen on top of it.
        is_one_by_one = source.face == "top" and at is None
        for some in [[card] for card in cards] if is_one_by_one else [cards]:
            spread = moving.move(spread, "draw", start, zone, some, under=under)
        return state.put(self.store, spread)

    def take(
        self,
        state: H,
        source: Place[C],
        cards: C | Iterable[C] | None = None,
        *,
        show: bool = False,
        under: bool = False,
    ) -> H:
        """Get the cards that you name from a place, or else all of them.

        Naming a card of a face-down pile is a search. It mixes up what seats knew of the pile's
        order, except for one that sees the card and knew where it lay.

        Args:
            state: The position.
            source: Where they are.
            cards: Which.
            show: Whether everyone sees them on the way.
            under: Whether they go to the bottom of this pile.
        """
        return source._hand_over(state, "take", cards, self, show, under)

    def swap(self, state: H, mine: Any, other: Place[C], theirs: Any) -> H:
        """Exchange a card of this place for one of another, or of the same pile.

        Give a hand's card by name, or `None` for one at random, and any other by its position.
        """
        spread, zone = self._find(state)
        there = self._other(spread, other)
        given, spread = choosing.one(spread, zone, mine)
        gotten, spread = choosing.one(spread, there, theirs)
        return state.put(self.store, moving.swap(spread, zone, given, there, gotten))

    def pass_(self, state: H, step: int = 1) -> H:
        """Pass what each seat has to the next seat, or so many on: `self.HAND.pass_(state)`."""
        if not self.per_seat:
            raise self.fault("is passed by all seats at once: leave out the [seat]")
        spread, _ = self[0]._find(state)
        zones = [spread.box.index[own.name] for own in self.each(range(spread.box.players))]
        if not is_whole(step):
            raise self.fault(f"is passed on by a number of seats, not {quote(step)}")
        sources = {zones[(seat + step) % len(zones)]: zone for seat, zone in enumerate(zones)}
        sources = {to: source for to, source in sources.items() if to != source}
        if listen := listener():
            from kingdoms.pieces import narration

            for to, source in sources.items():
                if slotting.cards(spread, source):
                    listen(narration.passed(spread, source, to))
        if spread.box.zones[zones[0]].slots:
            steps = [each - zones[0] for each in slotting.within(spread.box, zones[0])]
            sources = {to + n: source + n for to, source in sources.items() for n in steps}
        return state.put(self.store, spread.passed(sources))

    def shuffle(self, state: H) -> H:
        """Shuffle this pile. Seats still know what they knew to be in it, but not where."""
        spread, zone = self._find(state)
        choosing.pile(spread, zone, "shuffled")
        return state.put(self.store, moving.shuffle(spread, zone))

    # Learning about them

    def peek(
        self, state: H, seat: int, count: int | None = None, *, at: Positions | None = None
    ) -> H:
        """Let one seat look at cards where they lie. The others see that it does.

        Args:
            state: The position.
            seat: Who looks.
            count: How many: off a pile's top, or of a hand at random. By default all.
            at: The positions to look at, in place of the top.
        """
        spread, zone = self._find(state)
        cards: Sequence[int] = slotting.cards(spread, zone)
        if count is not None or at is not None:
            cards, spread = choosing.unnamed(spread, zone, count or 0, at)
        return state.put(
            self.store, moving.show(spread, zone, cards, choosing.seat(spread, zone, seat))
        )

    def show(
        self,
        state: H,
        cards: C | Iterable[C] | None = None,
        *,
        at: Positions | None = None,
        to: int | None = None,
    ) -> H:
        """Show cards, which stay where they are. By default all of them are shown, to everyone.

        Args:
            state: The position.
            cards: Which cards of a hand.
            at: Which positions of a pile.
            to: The one seat that sees them.
        """
        spread, zone = self._find(state)
        shown: Sequence[int] = slotting.cards(spread, zone)
        if cards is not None and not spread.box.zones[zone].is_hand:
            raise self.fault("is no hand, so show its cards by position: at=-1 is the top")
        if cards is not None:
            shown = choosing.named(spread, zone, cards)
        elif at is not None:
            shown, spread = choosing.unnamed(spread, zone, 0, at)
        seat = None if to is None else choosing.seat(spread, zone, to)
        return state.put(self.store, moving.show(spread, zone, shown, seat))

    def lacks(self, state: H, cards: C | Iterable[C] = (), /, **traits: object) -> H:
        """Let everyone know that no such card is here: `lacks(state, suit="hearts")`.

        It tells no event, since it is what some answer gave away. Seats know it until a card that
        they do not see comes in.

        Args:
            state: The position.
            cards: The cards that are not here.
            **traits: Or the attributes that those have.

        Raises:
            RulesetError: One is here.
        """
        spread, zone = self._find(state)
        lacked = choosing.alike(spread, zone, cards, traits)
        for each in slotting.within(spread.box, zone) if spread.box.zones[zone].slots else (zone,):
            if found := lacked & spread.held[each]:
                first = spread.box.notations[next(members(found))]
                raise self.fault(f"is said to lack {first}, but has it")
            spread = spread.lacking(each, lacked)
        return state.put(self.store, spread)

    def known(self, view: Holder) -> tuple[C, ...]:
        """The cards that a view's seat knows to be here, if not always where in a pile."""
        return _known(*self._sight(view))

    def possible(self, view: Holder) -> tuple[C, ...]:
        """The cards that each `None` here may be, for all that a view's seat knows."""
        sight, zone = self._sight(view)
        zones = slotting.within(sight.box, zone)
        return sight.box.named(members(reduce(or_, [sight.may[each] for each in zones])))

    # From the rules' words to numbers

    def _find(self, holder: Holder, kind: Any = Spread) -> tuple[Any, int]:
        found = holder.get(self.store)
        if type(found) is kind and (zone := found.box.index.get(self.name)) is not None:
            return found, zone
        if found is None or type(found) is kind:
            raise self._absent(found)
        raise self.fault("is moved in a state" if kind is Spread else "is known in a view")

    def _absent(self, found: Spread | Sight | None) -> RulesetError:
        if self.per_seat:
            return self.fault("is one for each seat: write it with [seat]")
        if found and (self.seat or 0) >= found.box.players:
            return self.fault(f"is for a seat that a table of {found.box.players} lacks")
        return self.fault(
            "is not in this position. Declare it in the body of your game or variant, and get "
            "each state from the last with `replace`. In `redeal` leave it out, since it is dealt "
            "for you"
        )

    def _sight(self, view: Holder) -> tuple[Sight, int]:
        return self._find(view, Sight)

    def _other(self, spread: Spread, other: Place[C]) -> int:
        if not isinstance(other, Place) or other.store.name != self.store.name:
            raise self.fault(f"needs another place of {self.deck.name}, not {quote(other)}")
        if (zone := spread.box.index.get(other.name)) is None:
            raise other._absent(spread)
        return zone

    def _hand_over(
        self, state: H, verb: str, cards: Any, to: Place[C], show: bool, under: bool
    ) -> H:
        spread, zone = self._find(state)
        target, seers = self._other(spread, to), EVERYONE if show else 0
        if cards is None:
            chosen: Sequence[int] = slotting.cards(spread, zone)
        else:
            chosen, start = choosing.named(spread, zone, cards), spread.box.zones[zone]
            is_top = start.shows_top and (*chosen,) == spread.piles[zone][-1:]
            if chosen and not (start.seers or start.slots or is_top):
                if not (searchers := seers | spread.box.zones[target].seers):
                    raise self.fault(
                        "lies face down, and so would the cards that are named: say show=True, "
                        "or `draw` them by position"
                    )
                spread = spread.searched(zone, chosen, searchers)
        spread = moving.move(spread, verb, zone, target, chosen, seers, under=under)
        return state.put(self.store, spread)

    # As an action's field

    def candidates(self, state: Any, seat: int) -> tuple[C, ...]:
        if self.face == "up":
            return self.missing(state)
        spread, zone = self._find(state)
        return _known(own_sight(spread, seat), zone)

    def every_value(self, rules: AnyRuleset) -> Iterable[C]:
        return self.deck.every_value(rules)

    def absence(self, value: C) -> str:
        place = f"{'your' if self.per_seat else 'the'} {self._spoken}"
        return f"{'There is' if self.face == 'up' else 'You know of'} no {spelt(value)} in {place}."

    @property
    def _spoken(self) -> str:
        return spoken(self.label, getattr(self.deck, "noun", ""))

    # As a key

    def zones(self, rules: AnyRuleset) -> list[Zone]:
        seers, shows_top = EVERYONE if self.face == "up" else 0, self.face == "top"
        return [
            Zone(own.name, self.name, self.label, own.seat, seers, shows_top=shows_top)
            for own in self.each(range(rules.players))
        ]

    def __getitem__(self, seat: int) -> Self:
        try:
            return self._seats[seat]  # type: ignore[no-any-return]
        except (KeyError, TypeError):
            self.check_seat(seat)
        own: Self = self._seats.setdefault(seat, self.for_seat(int(seat)).changed(_seats={}))
        return own

    def missing(self, holder: Any) -> tuple[C, ...]:
        name, found = self.store.name, None
        for key, value in holder.extras:  # this is `get`, written out since rules ask so often
            if key.name == name:
                found = value
                break
        if found is None or (zone := found.box.index.get(self.name)) is None:
            raise self._absent(found)
        pile = found.piles[zone]
        if len(pile) > 1 and type(found) is Spread:
            return itemgetter(*pile)(found.box.cards)  # type: ignore[no-any-return]
        return found.box.named(pile) if pile else ()

    def stored(self) -> Key[tuple[C, ...]]:
        raise self.fault("is changed by its verbs, such as `draw` and `take`, and not by `put`")

    def adopt(self) -> None:
        pass  # it is never usable as a plain key, so that `missing` and `stored` are asked

    @property
    def is_described(self) -> bool:
        return False

    def rests_on(self) -> Iterable[Piece[Any]]:
        return (self.deck,)

    def as_json(self, view: View) -> dict[str, Any]:
        shown = [own._as_json(view) for own in self.each(range(view.rules.players))]
        return {self.name: shown if self.per_seat else shown[0]}

    def _as_json(self, view: View) -> Any:
        return self._listed(view, view.get(self))

    def _listed(self, view: View, cards: Sequence[C]) -> dict[str, Any]:
        lists = {"cards": cards, "known": self.known(view), "possible": self.possible(view)}
        return {name: plain(each) for name, each in lists.items()}

    def fault(self, what: str) -> RulesetError:
        return choosing.fault(self.name, what)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"


def _known(sight: Sight, zone: int) -> tuple[Any, ...]:
    zones = slotting.within(sight.box, zone)
    shown = [card for each in zones for card in sight.piles[each] if card is not None]
    return sight.box.named([*shown, *members(sight.only_in(*zones))])
