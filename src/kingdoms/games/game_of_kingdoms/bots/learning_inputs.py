"""A position and its actions as numbers, for `learn`."""

from functools import lru_cache
from random import Random

from kingdoms.core.action import Action
from kingdoms.games.game_of_kingdoms.actions import Attack, Beat, Take
from kingdoms.games.game_of_kingdoms.bots.features import ACTION_FEATURES
from kingdoms.games.game_of_kingdoms.bots.policy import judged
from kingdoms.games.game_of_kingdoms.pieces import NONE, RANKS, Cards, Colour
from kingdoms.games.game_of_kingdoms.view import View
from kingdoms.search.thinking import LearningInputs, guessed_state, lead

_KINDS = [
    *[Cards.of_ranks(*RANKS).of_colour(colour) for colour in Colour],
    *[Cards.of_ranks(rank) for rank in RANKS],
]


def learning_inputs(view: View, rng: Random) -> LearningInputs:
    """The network's ratings and features, and the cards by colour and rank."""
    rated, position, rows = judged(view, rng)
    seat, legal, table = view.seat or 0, view.legal_actions, guessed_state(view, rng)
    position = [
        *position,
        *_counted(view.hand, NONE),
        *[view.trump is colour for colour in Colour],
        lead(view.hand_sizes, seat),
        lead(view.rules.scores(table), seat),
        view.idle_rounds,
    ]

    def row(action: Action) -> list[float]:
        gained = table.table_cards if isinstance(action, Take) else NONE
        played = action.cards if isinstance(action, Attack) else NONE
        played = Cards([action.defence]) if isinstance(action, Beat) else played
        known = rows.get(action) or [0.0] * ACTION_FEATURES
        return [*known, *_counted(gained, played), len(gained) - len(played)]

    return LearningInputs(position, [rated[action] for action in legal], [*map(row, legal)])


def _counted(cards: Cards, less: Cards) -> list[float]:
    return [a - b for a, b in zip(_kinds(cards), _kinds(less), strict=True)]


@lru_cache(maxsize=1024)
def _kinds(cards: Cards) -> list[int]:
    return [len(cards & kind) for kind in _KINDS]
