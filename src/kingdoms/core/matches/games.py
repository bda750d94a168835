"""A match taken apart into its games."""

import json
from collections.abc import Iterator
from typing import Any

from kingdoms.core.action import Action, Leave, Resign
from kingdoms.core.game import Game, begin, sampled
from kingdoms.core.makeup import one_game
from kingdoms.core.matches.keys import DEALS, STANDINGS, standings, without_match
from kingdoms.core.playing import leaving
from kingdoms.core.setup import Setup, recorded

AnyGame = Game[Any, Any]


def games_of(match: AnyGame) -> tuple[AnyGame, ...]:
    """Each game that has been dealt, played again under the single game's rules."""
    single = one_game(match.rules)
    starts = (
        begin(single, Setup(json.loads(text), recorded))
        if text is not None
        else sampled(single, without_match(match.moments()[0].state).put(leaving.LEFT, ()), None)
        for text in match.state.get(DEALS).setups
    )
    games = [next(starts)]
    for seat, action in _moves(match):
        while games[-1].is_over:
            games.append(next(starts))
        games[-1] = games[-1].replayed(seat, action)
    return (*games, *starts)


def just_finished(match: AnyGame, since: int) -> tuple[AnyGame, ...]:
    """The games that ended with that action or a later one, to show while the match goes on.

    A finished game shows everything, so there are none if a secret lasts.
    """
    now = standings(match)
    if not now or now.is_over or any(k.lasts and not k.public for k in match.rules.makeup.keys):
        return ()
    first = match.moments(max(since - 1, 0))[0]
    done = len(first.state.get(STANDINGS).results) if since else 0
    return games_of(match)[done : len(now.results)] if done < len(now.results) else ()


def _moves(match: AnyGame) -> Iterator[tuple[int, Action]]:
    """The history, with the moves that were made for absent seats in the place of their leaving."""
    rules = match.rules
    for game in match.moments()[1:]:
        before, action, seat = game.undo(), game.last_action, game.last_mover
        assert action
        assert seat is not None
        if not isinstance(action, Leave):
            yield seat, action
        if game.absent and not isinstance(action, Resign):
            state = before.state
            if not isinstance(action, Leave):
                state = rules.apply(before.turned_to(seat).state, action)
            state = state.put(leaving.LEFT, game.state.get(leaving.LEFT))
            for turn, move, _ in leaving.stand_ins(rules, state, game.view_of):
                yield rules.to_move(turn), move
