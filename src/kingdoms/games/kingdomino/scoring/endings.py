"""Real kingdoms as the last position of a game, so that the rules in play can score them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from kingdoms.core.game import Game, new_game
from kingdoms.core.support.words import quote
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.board.score import Score
from kingdoms.games.kingdomino.state import State
from kingdoms.games.kingdomino.view import View
from kingdoms.scoring import Unsettled

if TYPE_CHECKING:
    from kingdoms.games.kingdomino.rules import Kingdomino

TRIALS = 40  # the deals that show whether chance has a say in the score


def setup_examples(rules: Kingdomino) -> dict[str, Any]:
    """An example of each set-up key that the variants read."""
    setup = ended(rules, [], {}).setup
    return {
        key: setup[key] for key in setup if key not in ("kingdoms", "deck", "kings", "dominoes")
    }


def ended(
    rules: Kingdomino, kingdoms: list[Kingdom], setup: dict[str, Any], seed: int = 0
) -> Game[State, View]:
    """The end of a game with these kingdoms, and bare castles in any other seats."""
    grids = [*map(str, kingdoms), *["C"] * (rules.players - len(kingdoms))]
    return new_game(rules, seed=seed, setup={**setup, "kingdoms": grids, "deck": []})


def _itemised(game: Game[State, View]) -> list[Score]:
    rules = game.view(None).rules
    return [rules.score(game.state, seat) for seat in range(rules.players)]


def finished(rules: Kingdomino, kingdoms: list[Kingdom], setup: dict[str, Any]) -> State:
    """The position to score. Whatever a variant draws must be given, if it changes a score."""
    game = ended(rules, kingdoms, setup)
    scores = _itemised(game)
    for key in sorted(setup_examples(rules).keys() - setup.keys()):
        fixed = {other: value for other, value in game.setup.items() if other != key}
        if any(_itemised(ended(rules, kingdoms, fixed, n)) != scores for n in range(TRIALS)):
            drawn = game.setup[key]
            example = ", ".join(map(str, drawn)) if isinstance(drawn, list) else drawn
            raise Unsettled(
                f"The score depends on the {key} in play. Add a line "
                f"such as {quote(f'{key}: {example}')}."
            )
    state = game.state
    placed = [len(kingdom.squares) // 2 for kingdom in state.kingdoms]
    if max(placed) <= rules.rounds() * rules.kings_each():
        return state
    # More land than one box deals: the table used two, and played until the grids could be full.
    return state.replace(discards=tuple((rules.size**2 - 1) // 2 - count for count in placed))
