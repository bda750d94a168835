"""The 36 cards of common Durak."""

import kingdoms
from kingdoms.games.game_of_kingdoms import Cards, GameOfKingdoms

FIVES = Cards.of_ranks(5)


@kingdoms.symmetric()
@kingdoms.variant("short-deck")
class ShortDeck(GameOfKingdoms):
    """Play without the fives: 36 cards."""

    def cards(self) -> Cards:
        return super().cards() - FIVES
