import kingdoms
from kingdoms.games.game_of_kingdoms import Cards, GameOfKingdoms


@kingdoms.variant("full-deck")
class FullDeck(GameOfKingdoms):
    """Play with the twos, threes and fours as well: 52 cards."""

    def cards(self) -> Cards:
        return super().cards() | Cards.of_ranks(2, 3, 4)
