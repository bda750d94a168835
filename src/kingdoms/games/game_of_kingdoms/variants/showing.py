"""Passing an attack on without giving up the trump."""

from collections.abc import Iterable

from kingdoms import Key, Mark, action, among, need, symmetric, variant
from kingdoms.games.game_of_kingdoms import Card, Cards, State, View
from kingdoms.games.game_of_kingdoms.variants.passing import Passing

SHOWN = Key[bool]("showing.shown", False, public=True, label="Trump shown this round")


@symmetric()
@variant("showing")
class Showing(Passing):
    """Passing, where once a round the trump of the attack's rank need only be shown."""

    @action(
        "Seat {seat} passes the attack to seat {defender}, and keeps {card}.",
        need(
            "pass-unbeaten",
            "Only a defender with nothing beaten may pass.",
            lambda state: state.step == "defend" and len(state.unbeaten) == len(state.table),
        ),
        among("own-cards", "You do not hold {card.name}.", card=lambda hand: hand),
        among("pass-same-rank", "{card.name} is not of the attack's rank.", card=lambda same: same),
        need(
            "show-trump", "{card.name} is no trump.", lambda state, card: card.colour is state.trump
        ),
        need(
            "show-once",
            "A trump was shown in this round already.",
            lambda state: not state.get(SHOWN),
        ),
        need(
            "pass-room", "Seat {defender} has too few cards to face this attack.", lambda room: room
        ),
        card=lambda self: self.cards(),
        hand=lambda state: state.hands[state.defender],
        same=lambda state, hand: hand.matching(state.table_cards),
        defender=lambda self, state: self.defender(state, state.defender),
        room=lambda self, state, defender: len(state.table) <= self.limit(state, defender),
        event="passed-by-showing",
        label="Pass the attack on by showing {card.name}",
    )
    def show_(self, state: State, seat: int, card: Card) -> State:
        """Show the trump `card` of the attack's rank, and pass the attack on: `show Y7`."""
        return self.turn_to(self.show(state, seat, Cards([card])).put(SHOWN, True), seat)

    def begin_round(self, state: State) -> State:
        return super().begin_round(state.put(SHOWN, False) if state.get(SHOWN) else state)

    def marks_to_draw(self, view: View) -> Iterable[Mark]:
        if view.get(SHOWN):
            yield Mark("Trump shown: not again this round", emblem="crown")


Show = Showing.show_.action
PassedByShowing = Showing.show_.event
