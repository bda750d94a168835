"""An oracle for what seats know, by brute force. It shares no reasoning with the library.

It plays one programme of verbs in every world: each deal, shuffle, blind draw and hidden choice.
A seat can tell two worlds apart only by what it has been told in them, or sees lying open.
"""

from itertools import combinations, permutations
from random import Random
from typing import Any, NamedTuple

import kingdoms
from kingdoms import Deck, Hands, Pile, Row, Slots
from kingdoms.core.event import LISTENER
from kingdoms.pieces.moving import settled
from kingdoms.pieces.sight import sight_of
from kingdoms.pieces.spread import Spread

DECK = Deck("deck", lambda self: self.cards)
HAND = Hands("hand", DECK)
DOWN = Pile("down", DECK)
UP = Pile("up", DECK, face="up")
TOP = Pile("top", DECK, face="top")
OWN = Pile("own", DECK, per_seat=True)
VERBS = ["deal", "draw", "draw", "take", "all", "play", "play", "swap", "pass", "shuffle"]
VERBS += ["peek", "show", "lacks"]
ROW = Row("row", DECK, lambda self: self.row)


@kingdoms.base_game("test-card-table")
class Table(kingdoms.Ruleset):
    """Places of every kind, and no rules."""

    cards: str = "abcde"
    row: int = 0
    deck, hand, down, up, top, own, market = DECK, HAND, DOWN, UP, TOP, OWN, ROW

    def player_counts(self):
        return range(2, 8)

    def start(self, setup):
        return kingdoms.State()

    def to_move(self, state):
        return 0

    @kingdoms.action("Seat {seat} waits.")
    def wait(self, state, seat):
        return state

    def outcome(self, state):
        return None


SHARED = Slots("shared", DECK, 3)
RACK = Slots("rack", DECK, 2, per_seat=True, face="out")
TRAY = Slots("tray", DECK, 2, per_seat=True, face="in")
OPEN = Slots("open", DECK, 2, face="up")


@kingdoms.variant("test-slot-table")
class SlotTable(Table):
    """The same with slots that face each way."""

    SLOTS = SHARED, RACK, TRAY, OPEN


class Fork(Exception):
    """Chance is needed, and has these results."""


class Luck(NamedTuple):
    """Stands in for a `Chance`, with its results listed."""

    results: tuple[Any, ...] = ()

    def roll(self, sides):
        return self._next(range(1, sides + 1))

    def shuffle(self, items):
        order, rest = self._next(permutations(range(len(items))))
        return tuple(items[place] for place in order), rest

    def _next(self, possible):
        if not self.results:
            raise Fork(*possible)
        return self.results[0], Luck(self.results[1:])


class World(NamedTuple):
    spread: Spread
    told: tuple[Any, ...]  # to each seat, and then to a spectator


def holding(spread):
    return kingdoms.State().put(DECK.store, spread)


def lying(spread):
    return tuple(map(spread.box.named, spread.piles))


def viewers(box):
    return [*range(box.players), None]


def sees(seat, zone):
    return zone.seers < 0 or (seat is not None and zone.seers >> seat & 1)


def outcomes(spread, verb, results=()):
    """Each spread that a verb can lead to, with its events."""
    events = []
    token = LISTENER.set(events.append)
    try:
        after = verb(holding(spread._replace(chance=Luck(results))))
    except Fork as fork:
        return [each for one in fork.args for each in outcomes(spread, verb, (*results, one))]
    finally:
        LISTENER.reset(token)
    return [(after.get(DECK.store), events)]


class Worlds:
    """All the worlds that a spectator cannot tell from one of them, which `rng` picks."""

    def __init__(self, cards, players, row=0, rng=None, table=Table):
        self.rng, self._histories = rng or Random(0), {}
        self.box = box = DECK.box(kingdoms.ruleset(table, cards=cards, players=players, row=row))
        orders = permutations(range(len(cards)))
        self.all = [World(Spread.unopened(box, o, Luck()), (0,) * (players + 1)) for o in orders]
        self.play(lambda state: [_settle])

    def play(self, choices):
        """Go on in each way that `choices` lists for a world's state. None rules it out."""
        found = {}
        for world in self.all:
            for verb in choices(holding(world.spread)):
                for spread, events in outcomes(world.spread, verb):
                    told = tuple(
                        self._extended(before, seat, spread, events)
                        for before, seat in zip(world.told, viewers(self.box), strict=True)
                    )
                    found[World(spread, told)] = None
        real = self.rng.choice([*found])
        self.all = [world for world in found if world.told[-1] == real.told[-1]]

    def _extended(self, before, seat, spread, events):
        is_seen = [sees(seat, zone) for zone in self.box.zones]
        piles = lying(spread)
        in_sight = (*(pile for pile, seen in zip(piles, is_seen, strict=True) if seen),)
        heard = (*(event.seen_by(seat) for event in events),)
        return self._histories.setdefault((before, seat, heard, in_sight), len(self._histories) + 1)

    def as_known_to(self, seat):
        """The worlds, in groups that the seat cannot tell apart."""
        groups = {}
        for world in self.all:
            groups.setdefault(world.told[-1 if seat is None else seat], []).append(world)
        return [*groups.values()]

    def admit(self, spread, like, seat):
        """Add a seat's sample of a world. What the other seats were told in it is its own."""
        told = [
            before if viewer in (seat, None) else object()
            for before, viewer in zip(like.told, viewers(self.box), strict=True)
        ]
        self.all.append(World(spread._replace(chance=Luck()), (*told,)))


def _settle(state):
    return state.put(DECK.store, settled(state.get(DECK.store)))


def deals_that_fit(sight):
    """Where the cards lie in each way of putting a sight's unknown cards where they may be."""
    box = sight.box
    gaps = [zone for zone, pile in enumerate(sight.piles) for card in pile if card is None]
    unknown = {*range(len(box.cards))} - {card for pile in sight.piles for card in pile}
    for order in permutations(unknown):
        if all(sight.may[zone] >> card & 1 for zone, card in zip(gaps, order, strict=True)):
            left = iter(order)
            piles = [[next(left) if card is None else card for card in p] for p in sight.piles]
            yield tuple(
                box.named(sorted(pile) if zone.is_hand else pile)
                for zone, pile in zip(box.zones, piles, strict=True)
            )


def random_step(worlds, rng):
    """A verb that suits the table, in words, with what lists its hidden choices in a state."""
    players, state = worlds.box.players, holding(rng.choice(worlds.all).spread)
    hands = HAND.each(range(players))
    piles = [DECK, DOWN, DOWN, UP, TOP, *OWN.each(range(players))]
    places = [*hands, *hands, *piles]
    full = [place for place in [*places, ROW] if state.get(place)]
    one, other, to = rng.choice(full), rng.choice(full), rng.choice(places)
    size, seat, is_hand = len(state.get(one)), rng.randrange(players), one in hands
    count = rng.randint(1, min(size, 2))
    at = None if is_hand or rng.random() < 0.5 else rng.sample(range(size), count)
    show, under = rng.random() < 0.3, rng.random() < 0.3
    whom = rng.choice([None, seat])

    def some(state, place=one, count=count):
        return {
            each for held in combinations(state.get(place), count) for each in permutations(held)
        }

    def spots(state, place, spot):
        return [spot] if place not in hands or spot is None else {*state.get(place)}

    def spot(place):
        return (
            None if place in hands and rng.random() < 0.4 else rng.randrange(len(state.get(place)))
        )

    def step(words, verb, choices=lambda state: [None]):
        def listed(state):
            return [lambda s, c=c: verb(s, c) for c in sorted(choices(state), key=repr)]

        return (
            f"{words} {one=} {other=} {to=} {count=} {at=} {show=} {under=} {seat=} {whom=}",
            listed,
        )

    verb = rng.choice(VERBS)
    if verb == "deal" and not is_hand and size >= players:
        return step(verb, lambda s, _: one.deal(s, HAND, 1))
    if verb == "draw":
        return step(verb, lambda s, _: to.draw(s, one, count, at=at, under=under))
    if verb == "take" and (show or is_hand or to in hands or "up" in (one.face, to.face)):
        return step(verb, lambda s, cards: to.take(s, one, cards, show=show, under=under), some)
    if verb == "all":
        return step(verb, lambda s, _: to.take(s, one, show=show, under=under))
    if verb == "play" and is_hand:
        return step(verb, lambda s, cards: one.play(s, cards, to, show=show, under=under), some)
    if verb == "swap":
        mine, theirs = spot(one), spot(other)
        return step(
            f"swap {mine} {theirs}",
            lambda s, pair: one.swap(s, pair[0], other, pair[1]),
            lambda s: [(a, b) for a in spots(s, one, mine) for b in spots(s, other, theirs)],
        )
    if verb == "pass":
        passed = rng.choice([HAND, HAND, OWN])
        return step(f"pass {passed}", lambda s, _: passed.pass_(s, count))
    if verb == "shuffle" and not is_hand and size <= 4:
        return step(verb, lambda s, _: one.shuffle(s))
    if verb == "peek":
        return step(verb, lambda s, _: one.peek(s, seat, count, at=at))
    if verb == "show" and is_hand:
        return step(verb, lambda s, cards: one.show(s, cards, to=whom), some)
    if verb == "show":
        return step(verb, lambda s, _: one.show(s, at=at, to=whom))
    if verb == "lacks" and (absent := sorted({*worlds.box.cards} - {*state.get(one)})):
        lacked = rng.sample(absent, min(count, len(absent)))
        return step(
            f"lacks {lacked}",
            lambda s, _: one.lacks(s, lacked),
            lambda s: [] if {*lacked} & {*s.get(one)} else [None],
        )
    return random_step(worlds, rng)


def slot_step(worlds, rng):
    """The same, with slots at one end or both."""
    seats, state = range(worlds.box.players), holding(rng.choice(worlds.all).spread)
    rows = [SHARED, SHARED, SHARED, OPEN, *RACK.each(seats), *TRAY.each(seats)]
    piles = [pile for pile in (DECK, DOWN, UP, TOP) if state.get(pile)]
    one, row, seat = rng.choice(rows), rng.choice(rows), rng.choice(seats)
    filled, hand = one.filled(state), HAND[seat]
    gaps = [at for at, card in enumerate(state.get(row)) if card is Slots.EMPTY]
    to = rng.choice([DECK, DOWN, UP, TOP, hand])
    count, whom = rng.randint(1, max(len(gaps), 1)), rng.choice([None, seat])
    steps = {}
    if gaps and piles:
        pile, gap = rng.choice(piles), row.slot(rng.choice(gaps))
        steps["fill"] = lambda s: [lambda s: row.draw(s, pile, count)]
        steps["lay"] = lambda s: [lambda s: gap.draw(s, pile)]
    if gaps and state.get(hand):
        steps["play"] = lambda s: [lambda s, c=c: hand.play(s, c, row) for c in s.get(hand)]
    if filled:
        at = rng.sample(filled, rng.randint(1, len(filled)))
        verbs = {
            "draw": lambda s: to.draw(s, one, at=at, under=whom is None),
            "peek": lambda s: one.peek(s, seat, at=at),
            "show": lambda s: one.show(s, at=at, to=whom),
            "shuffle": one.shuffle,
            "pass": RACK.pass_ if whom is None else TRAY.pass_,
        }
        if one is not OPEN:
            verbs["turn"] = lambda s: one.turn(s, at)
            verbs["turn back"] = lambda s: one.turn(s, up=False)
        if gaps:
            verbs["move"] = lambda s: row.draw(s, one, at=at[0])
        for other in [*piles[-1:], *([row] if row.filled(state) else [])]:
            theirs = rng.choice(row.filled(state)) if other is row else -1
            verbs[f"swap {other} {theirs}"] = lambda s, o=other, t=theirs: one.swap(s, at[0], o, t)
        steps |= {name: lambda s, verb=verb: [verb] for name, verb in verbs.items()}
        slot = one.slot(at[0])
        lacked = rng.choice(sorted({*worlds.box.cards} - {*state.get(slot)}))
        steps["lacks"] = lambda s: (
            [] if lacked in s.get(slot) else [lambda s: slot.lacks(s, lacked)]
        )
    if not steps:
        return slot_step(worlds, rng)
    name = rng.choice([*steps])
    return f"{name} {one=} {row=} {to=} {count=} {seat=} {whom=}", steps[name]


def sights(group, seat):
    return {sight_of(world.spread, seat) for world in group}
