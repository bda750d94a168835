"""The ruleset that plays a stack several times over.

Its states and views are the game's own, with two keys more, so whatever can draw, encode or play
the game can do so in a match. It is a subclass of the whole stack, but every method that it does
not define is that of the single game's ruleset, so no rule ever meets the match's outcome.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from itertools import permutations
from random import Random
from types import FunctionType
from typing import Any, Literal

from kingdoms.core.action import Action
from kingdoms.core.common_events import GameEnded
from kingdoms.core.declaring import lasting
from kingdoms.core.declaring.options import option
from kingdoms.core.errors import RulesetError
from kingdoms.core.event import LISTENER, Cut, untold
from kingdoms.core.makeup import ONE_GAME, Makeup, has_rivals, one_game
from kingdoms.core.matches.keys import DEALS, STANDINGS, Deals, in_one_game
from kingdoms.core.outcome import Outcome
from kingdoms.core.playing.leaving import LEFT, Departure, demoted
from kingdoms.core.protocol import AnyRuleset, Ruleset
from kingdoms.core.setup import LAST, Setup, copy_setup, result_for_setup
from kingdoms.core.stacking.registry import declaration, wrapper
from kingdoms.core.standings import MOST_GAMES, Standings, Terms
from kingdoms.core.support.words import quote

ENDINGS = ("games", "wins", "losses", "total")
LATER = "later-games"


@wrapper("match")
class Match(Ruleset[Any, Any]):
    """Several games as one, for the most wins, the fewest losses or the highest total."""

    match_games: int | None = option(None, "End after so many games", between=(1, MOST_GAMES))
    match_wins: int | None = option(None, "End when a seat has won so many", between=(1, 100))
    match_losses: int | None = option(None, "End when a seat has lost so many", between=(1, 100))
    match_total: int | None = option(
        None, "End when a seat's total is so far from zero", between=(1, 10**9)
    )
    match_by: Literal["wins", "losses", "total"] | None = option(None, "What decides the match")

    @classmethod
    def _makeup_over(cls, makeup: Makeup) -> Makeup:
        parts, names = (*makeup.parts, cls), (*makeup.names, "match")
        return makeup._replace(parts=parts, names=names, pieces=(*makeup.pieces, STANDINGS))

    def _wrap(self, single: AnyRuleset) -> None:
        own = {*vars(Match), *vars(type(self)), "replace", "to_dict"}
        for cls in type(single).__mro__:
            for name, member in vars(cls).items():
                if isinstance(member, FunctionType) and name[:2] != "__" and name not in own:
                    vars(self)[name] = getattr(single, name)
        vars(self)[ONE_GAME] = single
        vars(self)["_terms"] = _terms(self)

    def start(self, setup: Setup) -> Any:
        later = setup.get(LATER, None) if LATER in setup else []
        if not (isinstance(later, list) and all(isinstance(each, dict) for each in later)):
            raise RulesetError(f"setup[{LATER!r}] lists set-ups, and cannot be {quote(later)}.")
        state = one_game(self).start(setup)
        first = {key: value for key, value in setup.settled.items() if key != LATER}
        deals = Deals(setup.chance("later-deals"), (_text(first),), (*map(_text, later),))
        none = (0,) * self.players
        return self._go_on(state, Standings(vars(self)["_terms"], (), none, none, none), deals, ())

    def apply(self, state: Any, action: Action) -> Any:
        single = one_game(self)
        after = single.apply(state, action)
        if single.outcome(after) is None and after.get(STANDINGS):
            return after
        return self._go_on(after, state.get(STANDINGS), state.get(DEALS), state.get(LEFT))

    def _go_on(
        self, state: Any, standings: Standings, deals: Deals, left: tuple[Departure, ...]
    ) -> Any:
        """Close the game if it is over, and deal the next. Those who have `left` lose it."""
        single = one_game(self)
        while not standings.is_over and (result := single.outcome(state)) is not None:
            if standings.terms.by == "total" and not self.match_by and _goes_against_scores(result):
                standings = standings.replace(terms=standings.terms.replace(by="wins"))
            standings = standings.after(demoted(result, left))
            if listen := LISTENER.get():
                listen(Cut(state))
                listen(GameEnded(len(standings.results), standings.results[-1], standings))
            if not standings.is_over:
                state, deals = _next_game(single, state, result, deals)
        return state.put(STANDINGS, standings).put(DEALS, deals)

    def outcome(self, state: Any) -> Outcome | None:
        standings: Standings = state.get(STANDINGS)
        return standings.outcome() if standings.is_over else None

    def scores(self, state: Any) -> tuple[int, ...]:
        standings: Standings = state.get(STANDINGS)
        if standings.is_over or standings.terms.by != "total":
            return standings.scores
        return tuple(map(sum, zip(standings.totals, one_game(self).scores(state), strict=True)))

    def settled_ranks(self, state: Any) -> dict[int, int]:
        return {}  # a seat that is out of one game is still in the match

    def encode(self, view: Any) -> dict[str, Sequence[int]]:
        from kingdoms.encoding.standings import standings_rows

        rows = one_game(self).encode(in_one_game(view))
        return {**rows, **standings_rows(view.get(STANDINGS), view.seat or 0)}

    def longest_game(self) -> int:
        terms: Terms = vars(self)["_terms"]
        return one_game(self).longest_game() * terms.most_games(self.players)


def _terms(rules: Match) -> Terms:
    """Those that the options give, or else the game's own, or else the most wins in three games."""
    game, own = declaration(rules.makeup.game), declaration(Match)
    assert game
    assert own
    natural = {name: own.options[name].checked(value) for name, value in game.match.items()}
    by = "wins" if has_rivals(rules) else "total"
    usual = _given(natural, by) or Terms(games=3, by=str(natural.get("match_by", by)))
    return _given(rules.options, usual.by) or usual.replace(by=rules.match_by or usual.by)


def _goes_against_scores(result: Outcome) -> bool:
    """Whether a seat ranks beneath one that it outscored, so that totals would reward losing."""
    pairs = permutations(zip(result.scores, result.ranks, strict=True), 2)
    return any(score > less and rank > other for (score, rank), (less, other) in pairs)


def _given(options: Mapping[str, Any], by: str) -> Terms | None:
    """What ends a match also decides it, unless that is the number of games."""
    ends = {name: options[f"match_{name}"] for name in ENDINGS if options.get(f"match_{name}")}
    deciders = [name for name in ends if name != "games"]
    decider = by if by in deciders or not deciders else deciders[0]
    return Terms(**ends, by=options.get("match_by") or decider) if ends else None


def _next_game(single: AnyRuleset, last: Any, result: Outcome, deals: Deals) -> tuple[Any, Deals]:
    source, chance = deals.chance.source()
    if (text := deals.setups[-1]) is None:
        text = _any_setup(single, source)
        source, chance = chance.source()
    given = {
        LAST: result_for_setup(result),
        **single.rematch(json.loads(text), result),
        **lasting.kept(single, last),
        **(json.loads(deals.given[0]) if deals.given else {}),
    }
    setup = Setup(copy_setup(given), source)
    state = single.start(setup)
    return state, Deals(chance, (*deals.setups, _text(setup.finish())), deals.given[1:])


def _any_setup(single: AnyRuleset, source: Callable[[str], Random]) -> str:
    """A set-up for `rematch` to read in a sample, which does not know its own."""
    setup = Setup({}, source)
    with untold():
        single.start(setup)
    return _text(setup.settled)


def _text(setup: Mapping[str, Any]) -> str:
    return json.dumps(copy_setup(setup))
