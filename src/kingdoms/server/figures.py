"""What people's games and bots' games come to. These jobs run in a worker."""

import json
import secrets
from contextlib import suppress
from hashlib import sha256
from random import Random
from time import monotonic
from typing import Any

from kingdoms.bots.named import available, bot
from kingdoms.core.declaring import lasting
from kingdoms.core.errors import KingdomsError
from kingdoms.core.game import new_game
from kingdoms.core.makeup import is_shipped, keywords_of, one_game
from kingdoms.core.messages.plain import plain
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.setup import LAST
from kingdoms.core.stacking.building import changed_options, with_parts
from kingdoms.core.support.words import printable
from kingdoms.server.dealer import Dealer, Table
from kingdoms.server.table.choices import bots_move
from kingdoms.server.table.showing import AnyGame, Json, title_of

MOST_GAMES = 300
MOST_ACTIONS = 10_000
LABELS = {
    "offered": "Times a game that {} was on offer",
    "played": "Times a game that {} was played",
    "asked": "Times a game that {} was asked",
    "declined": "Times a game that {} was declined",
    "earned": "Seats a game that earned {}",
    "awarded": "Seats a game whose points {} changed",
}
CHANGED = "Games in which the rule changed a choice or the result"

# The simulation package is slow to import, so each job imports what it needs of it.


def summary(dealer: Dealer, table: Table) -> Json:
    """What is kept of a finished table. Each game of a match counts, unless someone left."""
    game = dealer.game(table)
    rules, editions = one_game(game.rules), dealer.menu.editions
    old = beneath(rules)
    edition = {name: editions[name] for name in rules.makeup.names if name in editions}
    identity = json.dumps([rules.makeup.names, plain(keywords_of(rules)), edition], sort_keys=True)
    own = "".join(f", own {piece}" for piece in rules.makeup.own_pieces)
    return {
        "key": sha256(identity.encode()).hexdigest()[:16],
        "title": printable(f"{title_of(rules)}{own}, {rules.players} players"),
        "against": old and " + ".join(old.makeup.names),
        "edition": edition,
        "games": [] if game.absent else [_result(each, old) for each in game.games],
    }


def playtest(dealer: Dealer, table: Table, seconds: float) -> Json:
    """Bots' games under a table's rules, counted as people's are, and the short play-test."""
    from kingdoms.simulation.playtesting.short import short_playtest

    rules, rng = one_game(dealer.game(table).rules), Random(secrets.randbits(64))
    old, until = beneath(rules), monotonic() + seconds / 3
    name = "greedy" if "greedy" in available(rules) else "mcts"
    games: list[Json] = []
    while len(games) < MOST_GAMES and (monotonic() < until or not games):
        game = new_game(rules)
        while not game.is_over and game.number < MOST_ACTIONS:
            game = game.play(bots_move(name, game.view(game.to_move), 0.002, rng))
        if not game.is_over:
            raise KingdomsError(f"A game between bots is not over after {MOST_ACTIONS:,} actions.")
        games.append(_result(game, old))
    found = short_playtest(rules, old, seconds=seconds * 2 / 3)
    words = {"verdict": found.verdict, "warnings": found.warnings, "answers": found.answers}
    return {"bot": name, "games": games, "findings": found.findings, **words}


def compared(dealer: Dealer, groups: list[dict[str, list[Json]]]) -> list[list[Json]]:
    """For each group's columns of games, the rows of a table: a label, and each column's cell."""
    tables = []
    for columns in groups:
        cells = {title: _cells(games) for title, games in columns.items() if games}
        seen = {use for games in columns.values() for game in games for use in game["uses"]}
        uses = sorted(seen, key=lambda use: ([*LABELS].index(use.split()[0]), use))
        labels = [CHANGED, *map(_label, uses), *(label for c in cells.values() for label in c)]
        # A use or an ending that a column lacks came up in none of its games.
        rows = {
            label: [cells[title].get(label, ["0"]) if title in cells else [] for title in columns]
            for label in labels
            if any(label in each for each in cells.values())
        }
        tables.append([{"label": label, "cells": row} for label, row in rows.items()])
    return tables


def beneath(rules: AnyRuleset) -> AnyRuleset | None:
    """The rules without the user's own variants, or else without their last."""
    game, *variants = rules.makeup.parts
    shipped = [*filter(is_shipped, variants)]
    kept = shipped if is_shipped(game) and shipped != variants else variants[:-1]
    with suppress(KingdomsError):
        return with_parts(rules, (game, *kept), changed_options(rules)) if variants else None
    return None


def _result(game: AnyGame, old: AnyRuleset | None) -> Json:
    from kingdoms.simulation.matchup import ending
    from kingdoms.simulation.pairs import count_uses

    ranks, scores, reason = ending(game)
    uses = count_uses(game, old or game.rules, at_random=())
    return {
        "ranks": ranks,
        "scores": scores,
        "reason": printable(reason),
        "length": game.number,
        "changed": old and _is_changed(game, old),
        "uses": {printable(use): n for use, n in uses.items() if use.split()[0] in LABELS},
    }


def _is_changed(game: AnyGame, old: AnyRuleset) -> bool:
    """Whether the same deal and moves offer or end otherwise under the old rules."""
    from kingdoms.simulation.effects import SHOWN, effects

    setup = game.setup
    try:
        # A later game of a match has more in its set-up than a first one.
        earlier = {LAST: setup[LAST]} if LAST in setup else {}
        usual = new_game(old, seed=0, setup=earlier)
        for key, names in lasting.kept(old, usual.state).items():
            earlier[key] = {n: value for n, value in setup.get(key, {}).items() if n in names}
        twin = new_game(old, setup={k: v for k, v in setup.items() if k in usual.setup} | earlier)
    except KingdomsError:
        return True
    return bool(effects(game, twin) - {SHOWN})


def _label(use: str) -> str:
    verb, _, name = use.partition(" ")
    return LABELS[verb].format(f"“{name}”")


def _cells(games: list[Json]) -> dict[str, list[str]]:
    """Each figure of some games, as its value and its 95% interval."""
    from kingdoms.simulation.matchup import Matchup, Result
    from kingdoms.simulation.pairs import MOVES
    from kingdoms.simulation.statistics.tally import Tally

    # The games may be of rules that are gone, and the sums need only their number of seats.
    seats = len(games[0]["ranks"])
    measures: Any = dict.fromkeys([CHANGED, "Actions a game"])
    rules: Any = (None,)
    matchup = Matchup(rules, (bot("random"),) * seats, ("",) * seats, 0, measures)
    tally = Tally.empty(matchup)
    for game in games:
        ended = game["ranks"], game["scores"], game["reason"]
        measured = [bool(game["changed"]), game["length"]]
        tally = tally.plus((Result(*ended, measured, "", game["uses"], MOVES),))
    found = tally.figures(matchup, 0)
    estimates = {
        **{_label(use): tally.use(0, use) for use in tally.uses[0]},
        **{
            k: v
            for k, v in found.measures.items()
            if games[0]["changed"] is not None or k != CHANGED
        },
        **{f"Wins of {seat.name}": seat.win_share for seat in found.by_seat},
        **{f"Score of {seat.name}": seat.score for seat in found.by_seat},
        **{f"Games that ended by {reason}": share for reason, share in found.endings.items()},
    }
    return {label: _cell(estimate, len(games)) for label, estimate in estimates.items()}


def _cell(estimate: Any, games: int) -> list[str]:
    def written(value: float) -> str:
        return f"{value:.0%}" if estimate.is_share else f"{round(value, 1) + 0.0:g}"

    has_interval = games > 1 and abs(estimate.high - estimate.low) < float("inf")
    low, high = written(estimate.low), written(estimate.high)
    return [
        written(estimate.value),
        *([f"{low} to {high}"] if has_interval and low != high else []),
    ]
