"""How does a game run, and does it ever go wrong?"""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from kingdoms.core.makeup import has_rivals
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.support.words import listing
from kingdoms.running.duels import sides
from kingdoms.running.uses import kinds_of_action
from kingdoms.simulation.playtesting.answers.sheet import AnswerSheet
from kingdoms.simulation.playtesting.evidence import (
    ENOUGH,
    FEWEST,
    FORECASTS,
    SLIGHT,
    Evidence,
    how_often,
    is_above,
    is_draw,
    is_off,
    mean,
    scores_decide,
    share,
)
from kingdoms.simulation.playtesting.trial import TENTHS, UNFINISHED, PlayedGame, side_scores
from kingdoms.simulation.reports.wording import MOST_NAMED, some, written
from kingdoms.simulation.statistics.intervals import less

MOMENTS = {"20%": "from early on", "50%": "from half-way", "90%": "from near the end"}
MANY_DRAWS = 0.2
UNWANTED = 0.02  # of the games that offer it


def course(evidence: Evidence, sheet: AnswerSheet) -> None:
    """Write how long and how close games are, and how the lead moves."""
    good = evidence.good
    sheet.begin("How long and how close are games?")
    if not (games := evidence.games(good)):
        sheet.cannot_tell("length", "how long and how close games are")
        return
    lengths = sorted(game.length for game in games)
    length, before = mean(lengths), evidence.games(good, old=True)
    line = f"A game between good players takes {sheet.quote('length', length)} actions"
    if before:
        was = mean(game.length for game in before)
        line += f", against {sheet.quote('length, old rules', was)} under the old rules"
        if length.low < length.high or was.value != length.value:
            sheet.chart("Actions in a game", {"old rules": was, "new rules": length})
        is_changed = is_off(less(length, was), 0) and abs(length.value - was.value) > was.value / 10
        if is_changed and sheet.findings.get("rule_matters"):
            sheet.conclude(f"{line}.")
    tail = len(lengths) // 20
    short, long = lengths[tail], lengths[-1 - tail]
    sheet.say(f"{line}. Nine in ten took {short} to {long}." if short < long else f"{line}.")
    margin_of = partial(margin, evidence.rules)
    if not has_rivals(evidence.rules):
        sheet.say(f"The score is {sheet.quote('score', mean(g.scores[0] for g in games))}.")
    elif scores_decide(games):
        line = f"The winner is {sheet.quote('margin', mean(map(margin_of, games)))} points ahead"
        if before and scores_decide(before):
            was_ahead = sheet.quote("margin, old rules", mean(map(margin_of, before)))
            line += f", against {was_ahead} under the old rules"
        sheet.say(f"{line}.")
        _lead(sheet, games, "on points")
    else:
        sheet.say(
            "No running score tells who will win, so the leader "
            "is whoever clearly wins most when the game is played on at random."
        )
        _lead(sheet, evidence.games(f"{good}, {FORECASTS}"), "by that test")


def margin(rules: AnyRuleset, game: PlayedGame) -> float:
    """How far the best side's score is ahead of the next."""
    scores = side_scores(game.scores, sides(rules))
    *_, second, best = sorted([min(scores), *scores])
    return best - second


def lead_changes(game: PlayedGame) -> int:
    """How often another seat is ahead, from one tenth of the game to the next and to its end."""
    leaders = [seat for seat in game.leaders if seat >= 0]
    is_overtaken = bool(leaders) and game.ranks[leaders[-1]] > min(game.ranks)
    return sum(one != other for one, other in pairwise(leaders)) + is_overtaken


def _lead(sheet: AnswerSheet, games: Sequence[PlayedGame], how: str) -> None:
    decided = [game for game in games if game.leaders and not is_draw(game)]
    if len(decided) < FEWEST:
        sheet.say("Too few games with a winner to tell how the lead moves.")
        return
    changes = sheet.quote("lead changes", mean(map(lead_changes, decided)))
    sheet.say(f"Looked at after each tenth of a game, the lead changes {changes} times.")
    rows = {}
    for place, tenth in enumerate(TENTHS):
        led = [game for game in decided if game.leaders[place] >= 0]
        if len(led) >= FEWEST:
            rows[f"{tenth}0%"] = share(float(g.ranks[g.leaders[place]] == 1) for g in led)
            sheet.figures[f"leader at {tenth}0% wins"] = rows[f"{tenth}0%"]
    sheet.chart(f"The leader {how} wins, by share played", rows)
    if told := [f"in {written(rows[at])} {when}" for at, when in MOMENTS.items() if at in rows]:
        sheet.say(f"The leader goes on to rank first {some(told)}.")
    settled = share(_settled(game) / 10 for game in decided)
    sheet.say(
        f"A winner is ahead for good from {sheet.quote('settled', settled)} of the way through."
    )


def _settled(game: PlayedGame) -> int:
    leaders = zip(TENTHS, game.leaders, strict=True)
    return 1 + max([at for at, seat in leaders if seat < 0 or game.ranks[seat] > 1], default=0)


def faults(evidence: Evidence, sheet: AnswerSheet) -> None:
    """Write of draws, games that never end, and actions that good players shun."""
    sheet.begin("Are there draws, stalemates or unwanted actions?")
    if not (games := evidence.games(evidence.good)):
        sheet.cannot_tell("stalls", "whether games are drawn or stall")
        return
    if has_rivals(evidence.rules):
        draws = how_often(games, is_draw)
        line = f"Good players draw {sheet.quote('draws', draws)} of games"
        if before := evidence.games(evidence.good, old=True):
            was = sheet.quote("draws, old rules", how_often(before, is_draw))
            line += f", against {was} under the old rules"
        sheet.say(f"{line}.")
        if draws.low > MANY_DRAWS:
            sheet.advise(f"Add a way to break ties, or a reason to play for a win. {line}.")
    reasons = [name for name, _ in Counter(g.reason for g in games).most_common(MOST_NAMED)]
    endings = {name: share(float(game.reason == name) for game in games) for name in reasons}
    if len(endings) > 1:
        told = [f"{name} {sheet.quote(f'ending {name}', e)}" for name, e in endings.items()]
        sheet.say(f"The endings are {some(told)}.")
        sheet.chart("Endings", endings)
    _stalls(evidence, sheet, games)
    _unwanted(evidence, sheet, games)


def _stalls(evidence: Evidence, sheet: AnswerSheet, games: list[PlayedGame]) -> None:
    stuck = {
        name: how_often(evidence.games(name), lambda game: game.reason == UNFINISHED)
        for name in evidence.tables()
    }
    name = max(stuck, key=lambda name: (stuck[name].value, name == evidence.good))
    rate = sheet.quote("never ended", stuck[name])
    if stuck[name].value:
        limit = min(game.length for game in evidence.games(name) if game.reason == UNFINISHED)
        line = (
            f"With {name} in every seat, {rate} of games were still going after {limit:,} actions"
        )
        sheet.findings["stalls"] = True
        sheet.say(f"{line}. They count as draws.")
        sheet.advise(f"Add a rule that brings the game to an end. Games can stall. {line}.")
    else:
        sheet.findings["stalls"] = False if len(games) >= ENOUGH else None
        sheet.say(f"{rate} of games went on without end.")


def _is_ever_wanted(evidence: Evidence, kind: str) -> bool:
    """Whether always choosing it pays, or a player as good as the good ones chooses it."""
    habit = f"'{kind}'"
    always = evidence.edge(evidence.good, f"always {habit}")
    others = [game for name in evidence.rivals() for game in evidence.games(name)]
    chosen = sum(game.habits.get(habit, (0, 0))[1] > 0 for game in others)
    return bool(always and is_above(always, 0.5)) or chosen > SLIGHT * len(others)


def _unwanted(evidence: Evidence, sheet: AnswerSheet, games: list[PlayedGame]) -> None:
    shunned, unwanted, rare = [], [], []
    every = {kind for n in evidence.tables() for g in evidence.games(n) for kind in g.offered}
    for kind in sorted(every):
        counts = [game.habits[f"'{kind}'"] for game in games if f"'{kind}'" in game.habits]
        if counts and (taken := share(float(did > 0) for _, did in counts)).value <= UNWANTED:
            if len(counts) < ENOUGH or not evidence.is_practised or _is_ever_wanted(evidence, kind):
                rare.append(f"'{kind}'")
                continue
            unwanted.append(f"'{kind}'")
            shunned.append(f"'{kind}' in {sheet.quote(f'chosen {kind}', taken)}")
    if shunned:
        line = f"Good players choose {some(shunned)} of the games that give them the choice"
        sheet.say(f"{line}.")
        sheet.advise(f"Make {some(unwanted)} worth choosing. {line}.")
    if rare:
        sheet.say(
            f"They passed {some(rare)} by, but it is too soon to say that nobody would want it."
        )
    if not (shunned or rare):
        sheet.say("They sometimes choose each kind of action that they are offered.")
    if never := [f"'{kind}'" for kind in sorted(kinds_of_action(evidence.rules) - every)]:
        sheet.say(f"No game offered {listing(never)}.")
    sheet.findings["unwanted_actions"] = True if shunned else None if rare else False
