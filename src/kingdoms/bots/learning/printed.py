"""The printed game, where variants change only how a finished game is judged.

The teacher knows the printed game better than a short study could. So a learner under such variants
studies only what they add to the result, which is far less noisy than the whole.
"""

from collections.abc import Mapping
from typing import Any

from kingdoms.core.errors import RulesetError
from kingdoms.core.game import Game, new_game
from kingdoms.core.makeup import is_shipped
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.stacking.building import with_parts


def printed_game(rules: AnyRuleset, games: Mapping[int, Game[Any, Any]]) -> AnyRuleset | None:
    """The game with the fewest of its shipped variants in which these games, by seed, go alike."""
    for count in range(1, len(rules.makeup.parts)):
        if not all(map(is_shipped, rules.makeup.parts[1:count])):
            break
        try:
            printed = with_parts(rules, rules.makeup.parts[:count], rules.options)
        except RulesetError:  # only a variant allows these players or options
            continue
        if all(twin(game, printed, seed) for seed, game in games.items()):
            return printed
    return None


def twin(game: Game[Any, Any], printed: AnyRuleset, seed: int) -> Game[Any, Any] | None:
    """The same deal and actions under the printed rules, if they go just the same way.

    It is played from its own start, so those rules are never shown a variant's position.
    """
    other: Game[Any, Any] = new_game(printed, seed=seed)
    moments = game.moments()
    # A variant may keep what is dealt at the start, such as a secret goal.
    dealt = dict([extra for extra in moments[0].state.extras if extra not in other.state.extras])
    for moment in moments:
        other = other.play(moment.last_action) if moment.last_action else other
        is_alike = (
            moment.legal_actions == other.legal_actions
            and dict(moment.state.extras) == dict(other.state.extras) | dealt
            and moment.state.replace(extras=other.state.extras) == other.state
        )
        if not is_alike:
            return None
    return other
