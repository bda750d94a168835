"""A view and its actions as rows of numbers, each about 0 to 1, for the fitted policy.

After any change, fit the weights again with `python -m trainers.cards`.
"""

from functools import lru_cache
from math import comb
from random import Random

from kingdoms.core.action import Action
from kingdoms.games.game_of_kingdoms.actions import Attack, Beat, Done, Take
from kingdoms.games.game_of_kingdoms.bots.greedy import Greedy, cheapest_defence, tried
from kingdoms.games.game_of_kingdoms.bots.prices import Prices, prices
from kingdoms.games.game_of_kingdoms.pieces import NONE, PRINTED, Cards, Colour
from kingdoms.games.game_of_kingdoms.view import View

Row = list[float]

ACTION_FEATURES = 23
_GREEDY = Greedy()
_COLOURS: dict[Colour | None, Cards] = {colour: PRINTED.of_colour(colour) for colour in Colour}


def worth(cards: Cards, price: Prices) -> Row:
    """How many trumps there are and how high, then the same for the other cards."""
    trumps, plain = cards & price.dear, cards - price.dear
    count = len(plain)
    mean = price.heights(plain) / count if count else 0.5
    return [len(trumps) / 3, price.heights(trumps) / 2, count / 6, 2 * mean - 1]


class Features:
    """What the seat to move can work out from its view."""

    def __init__(self, view: View, rng: Random) -> None:
        self.view, self.rng = view, rng
        seat = view.seat or 0
        self.rival = view.attacker if seat == view.defender else view.defender
        seats = [*range(seat + 1, len(view.known)), *range(seat)]
        self.others = [other for other in seats if other not in view.out]
        self.greedy = _GREEDY(view, rng)
        self.price = prices(view.rules, view.trump)
        self.hand, self.trumps = view.hand, self.price.dear
        self.table = Cards([card for pair in view.table for card in pair[:2] if card])
        self.elsewhere = view.unseen  # the cards that are in other hands or in the stock
        for other in self.others:
            self.elsewhere |= view.known[other]
        self.table_ranks = PRINTED.matching(self.table)
        self.drawn_first = 0
        for other in self.others:
            if seat != view.attacker and other != view.defender:
                self.drawn_first += max(0, view.rules.hand_size - view.hand_sizes[other])

    def position(self) -> Row:
        """What is true whichever action is chosen."""
        view, hand, trumps, rival = self.view, self.hand, self.trumps, self.rival
        price, plain = self.price, hand - trumps
        stock, sizes, known = view.stock_size, view.hand_sizes, view.known[rival]
        defence = cheapest_defence(view, price) if view.seat == view.defender else []
        needed = Cards([card for card in defence if card]) & trumps
        others = [sizes[other] for other in self.others]
        return [
            1.0,
            stock / 20,
            min(stock, 6) / 6,
            stock == 0,
            price.height(view.turned) if view.turned else 0,
            len(sizes) == 2,
            len(others) == 1,
            (len(others) - 1) / 2,
            view.seat == view.defender,
            view.seat == view.attacker,
            self.others[-1] == view.defender,
            *worth(view.hand, price),
            min(len(hand), 4) / 4,
            len(PRINTED.matching(hand)) / 24,
            sum([bool(plain & colour) for colour in _COLOURS.values()]) / 3,
            *worth(self.table, price),
            len(self.table.matching(hand)) / 3,
            (2 * len(view.table) - len(self.table)) / 2,
            min(view.limit - len(view.table), 4) / 4,
            None in defence,
            len(needed) / 2,
            price.heights(needed),
            sizes[rival] / 6,
            min(sizes[rival], 4) / 4,
            min(others[0], 8) / 6,
            min(*others, 6) / 6,
            max(others) / 8,
            len(known) / 6,
            len(known & trumps) / 2,
            len(self.elsewhere & trumps) / 5,
            self._chance(rival, trumps),
            self._chance(rival, self.table_ranks),
        ]

    def action(self, action: Action) -> Row | None:
        """What sets one action apart; `None` for a variant's action that sheds no card."""
        view, target, beaten, height = self.view, self.rival, 0.0, self.price.height
        row: Row = [action is self.greedy, 0, 0, 0, 0, 0, 0]
        if isinstance(action, Beat):
            row[1], cards = 1, Cards([action.defence])
            beaten = height(action.attack) + (action.attack in self.trumps)
        elif isinstance(action, Attack):
            row[2 if view.table else 3], cards = 1, action.cards
        elif isinstance(action, Take | Done):
            row[4 if isinstance(action, Take) else 5], cards = 1, NONE
        elif cards := tried(view, action, self.rng)[0]:
            row[6], target = 1, self.others[0]
        else:
            return None
        kept = self.hand - cards
        short = view.rules.hand_size - len(kept | self.table if row[4] else kept)
        row.append(self.drawn_first < view.stock_size <= self.drawn_first + short)
        if not cards:
            return row + [0] * (ACTION_FEATURES - len(row))
        is_trump, rank = bool(cards & self.trumps), PRINTED.matching(cards)
        stopped = stopped_cheaply = 1.0
        for card in cards:
            beaters = view.rules.beaters(self.elsewhere, card, view.trump)
            stopped = min(stopped, self._chance(target, beaters))
            stopped_cheaply = min(stopped_cheaply, self._chance(target, beaters - self.trumps))
        colour, matching = _COLOURS.get(card.colour, NONE), kept & rank
        return [
            *row,
            len(cards) - 1,
            is_trump,
            height(card) if is_trump else 0,
            0 if is_trump else 2 * height(card) - 1,
            len(matching) / 2,
            bool(matching & self.trumps),
            len(kept & colour) / 3,
            len(PRINTED.matching(kept)) <= 4,
            stopped,
            stopped_cheaply,
            len(beaters & colour) / 4,
            self._chance(target, rank),
            len(self.elsewhere & rank) / 3,
            bool(cards & self.table_ranks),
            beaten,
        ]

    def _chance(self, seat: int, cards: Cards) -> float:
        """How likely that seat is to hold any of these cards."""
        known, unseen = self.view.known[seat], self.view.unseen
        if known & cards:
            return 1.0
        return _any_of(len(unseen & cards), len(unseen), self.view.hand_sizes[seat] - len(known))


@lru_cache(maxsize=8192)
def _any_of(wanted: int, unseen: int, drawn: int) -> float:
    return 1 - comb(unseen - wanted, drawn) / (comb(unseen, drawn) or 1)
