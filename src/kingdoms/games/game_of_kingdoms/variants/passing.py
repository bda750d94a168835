from kingdoms import action, among, need, symmetric, variant
from kingdoms.games.game_of_kingdoms import Card, Cards, GameOfKingdoms, State


@symmetric()
@variant("passing")
class Passing(GameOfKingdoms):
    """A defender with a card of the attack's rank may pass the attack on."""

    @action(
        "Seat {seat} adds {card} and passes the attack to seat {defender}.",
        need(
            "pass-unbeaten",
            "Only a defender with nothing beaten may pass.",
            lambda state: state.step == "defend" and len(state.unbeaten) == len(state.table),
        ),
        among("own-cards", "You do not hold {card.name}.", card=lambda hand: hand),
        among("pass-same-rank", "{card.name} is not of the attack's rank.", card=lambda same: same),
        need("pass-room", "Seat {defender} has too few cards to face one more.", lambda room: room),
        card=lambda self: self.cards(),
        hand=lambda state: state.hands[state.defender],
        same=lambda state, hand: hand.matching(state.table_cards),
        defender=lambda self, state: self.defender(state, state.defender),
        room=lambda self, state, defender: len(state.table) < self.limit(state, defender),
        event="passed",
        label="Pass the attack on with {card.name}",
    )
    def pass_(self, state: State, seat: int, card: Card) -> State:
        """Add a `card` of the attack's rank, and pass the attack on: `pass G7`."""
        return self.turn_to(self.lay(state, seat, Cards([card])), seat)


Pass = Passing.pass_.action
Passed = Passing.pass_.event
