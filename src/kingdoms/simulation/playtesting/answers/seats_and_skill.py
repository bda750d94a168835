"""Are the seats fair, and how much do skill and luck count?"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from kingdoms.simulation.playtesting.answers.sheet import AnswerSheet
from kingdoms.simulation.playtesting.evidence import (
    CARELESS,
    RANDOM,
    SLIGHT,
    Evidence,
    SeatResult,
    is_above,
    is_below,
    is_near,
    is_off,
    seat_result,
    share,
)
from kingdoms.simulation.playtesting.trial import PlayedGame
from kingdoms.simulation.reports.wording import written
from kingdoms.simulation.statistics.figures import Estimate
from kingdoms.simulation.statistics.intervals import less


def seats(evidence: Evidence, sheet: AnswerSheet) -> None:
    """Write each seat's chance at each kind of table."""
    count, good = evidence.rules.players, evidence.good
    sheet.begin("Is each seat's chance fair?")
    every = [game for name in evidence.tables() for game in evidence.games(name)]
    result, verb = seat_result(every)
    even, tables = 1 / count, {}
    for name in evidence.tables():
        games = evidence.games(name)
        tables[name] = shares = _by_seat(games, result, count)
        told = [sheet.quote(f"seat {n} {verb}, {name}", each) for n, each in enumerate(shares)]
        others = "".join(f", seat {n} {verb} {each}" for n, each in enumerate(told) if n)
        sheet.say(f"With {name} in every seat, seat 0 {verb} {told[0]}{others}.")
    rows = {f"{name}, seat {n}": e for name in tables for n, e in enumerate(tables[name])}
    sheet.chart(f"How often each seat {verb}", rows, even)
    games, opener = evidence.games(good), None
    if len({game.first for game in games}) > 1:
        opener = share(result(game, game.first) for game in games)
        told_first = sheet.quote(f"first to move {verb}", opener)
        sheet.say(
            f"The deal decides who moves first. Between good players that seat {verb} {told_first}."
        )
    uneven = [name for name in tables if any(is_off(each, even) for each in tables[name])]
    unfair = [name for name in uneven if not all(is_near(each, even) for each in tables[name])]
    notable = [name for name in unfair if max(abs(e.value - even) for e in tables[name]) > SLIGHT]
    if notable:
        name = good if good in notable else notable[-1]
        seat = max(range(count), key=lambda n: _off_by(tables[name][n], even))
        who = "between good players" if name == good else f"with {name} in every seat"
        line = f"The seats are unfair: {who}, seat {seat} {verb} {written(tables[name][seat])}"
        if before := evidence.games(name, old=True):
            was = sheet.quote(
                f"seat {seat} {verb}, old rules", _by_seat(before, result, count)[seat]
            )
            line += f", against {was} under the old rules"
        if name != good and good in tables:
            line += f". Between good players it is {written(tables[good][seat])}"
        sheet.findings["fair_seats"] = False
        sheet.conclude(f"{line}.")
    elif good != RANDOM and all(
        name in tables and all(is_near(e, even) for e in tables[name]) for name in (good, RANDOM)
    ):
        sheet.findings["fair_seats"] = True
        line = "The seats are fair to within five points, between good players and random ones"
        if opener and is_off(opener, even) and abs(opener.value - even) > SLIGHT:
            line += f", but whoever the deal has move first {verb} {written(opener)}"
        sheet.conclude(f"{line}.")
    else:
        sheet.cannot_tell("fair_seats", "whether the seats are fair to within five points")


def _by_seat(games: Sequence[PlayedGame], result: SeatResult, count: int) -> list[Estimate]:
    return [share(result(game, seat) for game in games) for seat in range(count)]


def _off_by(found: Estimate, mark: float) -> tuple[bool, float]:
    """For choosing a seat to name. Of two that are as far out, it is the one above."""
    return is_off(found, mark), abs(found.value - mark + 1e-6)


def skill(evidence: Evidence, sheet: AnswerSheet) -> None:
    """Write how each player of the ladder fares among good ones."""
    good, is_alone = evidence.good, evidence.rules.players == 1
    sheet.begin("How much is skill, and how much is luck?")
    measure, even = (evidence.gain, 0.0) if is_alone else (evidence.edge, 0.5)
    names = dict.fromkeys([RANDOM, CARELESS, *evidence.tables()])
    ladder = {name: found for name in names if name != good and (found := measure(good, name))}
    ladder = dict(sorted(ladder.items(), key=lambda rung: rung[1].value))
    title = "Score less a good player's" if is_alone else "Finishes ahead of a good player"
    if told := [f"{name} {sheet.quote(f'ladder, {name}', e)}" for name, e in ladder.items()]:
        sheet.say(f"{title}: {'; '.join(told)}.")
    if CARELESS in ladder:
        sheet.say("Careless is a good player who makes half of its moves at random.")
    sheet.chart(title, ladder, even)
    for name, found in ladder.items():
        if is_above(found, even) and (is_alone or found.value > 0.6):
            sheet.warn(
                f"The good players are not the best: {name} beats them, at {written(found)}."
            )
    upset = ladder.get(RANDOM)
    if upset and not is_alone:
        _luck_of_the_deal(evidence, sheet)
        _upsets(evidence, sheet, upset, is_level=not any(is_off(e, even) for e in ladder.values()))
    elif upset and is_below(upset, 0):
        sheet.findings["skill_counts"] = True
        sheet.conclude(f"Skill counts: random play changes the score by {written(upset)}.")
    else:
        sheet.cannot_tell("skill_counts", "how much skill counts")


def _luck_of_the_deal(evidence: Evidence, sheet: AnswerSheet) -> None:
    if pairs := [*zip(evidence.games(evidence.good), evidence.games(RANDOM), strict=False)]:
        alike = share(float(one.ranks == other.ranks) for one, other in pairs)
        chance = fmean(one.ranks == other.ranks for (one, _), (_, other) in pairwise(pairs))
        sheet.say(
            f"A deal ends with the same places in {sheet.quote('same places', alike)} of games, "
            f"whether good or random players hold it. Two different deals do in about {chance:.0%}."
        )


def _upsets(evidence: Evidence, sheet: AnswerSheet, upset: Estimate, *, is_level: bool) -> None:
    fares = f"a random player finishes ahead of a good one in {written(upset)} of games"
    if before := evidence.edge(evidence.good, RANDOM, old=True):
        was = sheet.quote("ladder, random, old rules", before)
        sheet.say(f"Under the old rules, random finishes ahead of a good player in {was}.")
        if is_off(less(upset, before), 0):
            fares += f", against {was} under the old rules"
    if is_below(upset, 0.5):
        much = ""
        if upset.high < 0.2:
            much = " a great deal"
        elif upset.low > 0.35:
            much = " a little"
        sheet.findings["skill_counts"] = True
        sheet.conclude(f"Skill counts{much}: {fares}.")
    elif is_near(upset, 0.5) and is_level and evidence.is_practised:
        sheet.findings["skill_counts"] = False
        sheet.conclude(f"{_in_place_of_skill(evidence)}, and no player found any skill: {fares}.")
    else:
        sheet.cannot_tell("skill_counts", "how much skill counts")


def _in_place_of_skill(evidence: Evidence) -> str:
    results = Counter(tuple(game.ranks) for game in evidence.games(RANDOM))
    for ranks, count in results.most_common(1):
        if count > 0.9 * results.total():
            return "The seat decides" if len({*ranks}) > 1 else "Nearly all games are drawn"
    return "Luck decides"
