import kingdoms
from kingdoms import Action, IllegalAction
from kingdoms.games.game_of_kingdoms import Attack, GameOfKingdoms, State


@kingdoms.variant("no-trump-opening")
class NoTrumpOpening(GameOfKingdoms):
    """Never open with a trump, unless you hold nothing else."""

    def forbids(self, state: State, action: Action) -> IllegalAction | None:
        if (
            state.step == "open"
            and isinstance(action, Attack)
            and action.cards.of_colour(state.trump)
        ):
            return IllegalAction("no-trump-opening", "A round may not open with a trump.")
        return None
