"""Two cards that nothing beats."""

import kingdoms
from kingdoms.games.game_of_kingdoms import Card, Cards, Colour, GameOfKingdoms

RED_JOKER = Card.new(
    "JR",
    "Red Joker",
    rank=15,
    emblem="star fire sun",
    ink="red",
    text="It beats any Red or Yellow card, and nothing beats it.",
)
BLUE_JOKER = Card.new(
    "JB",
    "Blue Joker",
    rank=15,
    emblem="star drop leaf",
    ink="blue",
    text="It beats any Blue or Green card, and nothing beats it.",
)
JOKERS = Cards([RED_JOKER, BLUE_JOKER])
_BEATEN_BY: dict[Colour | None, Cards] = {
    **dict.fromkeys([Colour.RED, Colour.YELLOW], Cards([RED_JOKER])),
    **dict.fromkeys([Colour.BLUE, Colour.GREEN], Cards([BLUE_JOKER])),
}


@kingdoms.symmetric("RBGY to YBGR", "RBGY to RGBY", "RBGY to YGBR")
@kingdoms.variant("jokers")
class Jokers(GameOfKingdoms):
    """Two jokers: one beats Red and Yellow, the other Blue and Green, and nothing beats them."""

    def cards(self) -> Cards:
        return super().cards() | JOKERS

    def beaters(self, hand: Cards, card: Card, trump: Colour) -> Cards:
        if card in JOKERS:
            return Cards()
        others = super().beaters(hand - JOKERS, card, trump)
        return others | (hand & _BEATEN_BY[card.colour]) if card.colour else others
