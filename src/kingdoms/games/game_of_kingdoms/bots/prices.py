"""What each card is worth under the rules in play, by what it beats and what beats it."""

from functools import lru_cache

from kingdoms.games.game_of_kingdoms.pieces import RANKS, Card, Cards, Colour
from kingdoms.games.game_of_kingdoms.rules import GameOfKingdoms
from kingdoms.search.thinking import overrides

HERO = 14  # the highest rank, and that of a card which these rules do not know


class Prices(dict[Card, int]):
    """How loath a player is to part with each card: above 0, and most for one that nothing beats.

    Attributes:
        dear: The cards to keep while the stock lasts, which in the printed game are the trumps.
        average: The price of a card that is drawn blind.
        highest: The highest price.
        ranks: The rank of the printed card that each is most like, among the dear or the others.
    """

    def __init__(self, rules: GameOfKingdoms, trump: Colour) -> None:
        self.rules, self.trump, self.deck = rules, trump, rules.cards()
        self.beaters = [*map(self._beaters, self.deck)]
        self.dear = Cards(card for card in self.deck if 4 * self[card] > 5 * len(self.deck))
        self.average, self.highest = sum(self.values()) / len(self), max(self.values())
        self.ranks = {card: card.rank for card in Cards.of_ranks(*RANKS)}
        if overrides(rules, GameOfKingdoms, "beaters") or not self.keys() <= self.ranks.keys():
            for cards in self.dear, self.deck - self.dear:
                order = sorted({self[card] for card in cards})
                step = 9 / max(len(order) - 1, 1)
                self.ranks |= {c: round(HERO - step * order[::-1].index(self[c])) for c in cards}
        self.heights = lru_cache(maxsize=4096)(self._heights)

    def height(self, card: Card) -> float:
        """A card's rank, from 0.1 for a five to 1 for a Hero."""
        return (self.ranks.get(card, HERO) - 4) / 10

    def _heights(self, cards: Cards) -> float:
        """The sum of these cards' heights."""
        return sum([self.ranks.get(card, HERO) - 4 for card in cards]) / 10

    def _beaters(self, card: Card) -> Cards:
        return self.rules.beaters(self.deck - Cards([card]), card, self.trump)

    def __missing__(self, card: Card) -> int:
        beats = sum([card in beaters for beaters in self.beaters])
        beaten = len(self._beaters(card))
        size = len(self.deck)
        price = self[card] = size + beats - beaten + (0 if beaten else size)
        return price


prices = lru_cache(maxsize=64)(Prices)
