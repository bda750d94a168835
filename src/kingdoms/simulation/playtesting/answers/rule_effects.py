"""Is the rule used, what is it worth, does ignoring it lose, and does one strategy always pay?"""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from kingdoms.running.uses import kinds_of_action
from kingdoms.simulation.pairs import new_givers
from kingdoms.simulation.playtesting.answers.sheet import AnswerSheet
from kingdoms.simulation.playtesting.evidence import (
    ENOUGH,
    FEWEST,
    HABITS,
    IGNORANT,
    INFORMED,
    RANDOM,
    SLIGHT,
    WAYS,
    Evidence,
    ahead,
    how_often,
    is_above,
    is_below,
    is_near,
    label,
    mean,
    share,
)
from kingdoms.simulation.playtesting.trial import OFFERED, PLACES, PLAY, SCORES, SHOWN, PlayedGame
from kingdoms.simulation.reports.wording import MOST_NAMED, some, written
from kingdoms.simulation.statistics.figures import Estimate
from kingdoms.simulation.statistics.intervals import less, unseen

CHANGES = {PLAY, SCORES, PLACES}


def use(evidence: Evidence, sheet: AnswerSheet) -> bool:
    """Write what the rule does and who uses it. Returns false if it was seen to do nothing."""
    assert evidence.old
    sheet.begin("Is the rule used, and what is it worth?")
    tables = {name: evidence.games(name) for name in evidence.tables()}
    every = [game for games in tables.values() for game in games]
    added = sorted(kinds_of_action(evidence.rules) - kinds_of_action(evidence.old))
    offered = {kind for game in every for kind in game.offered}
    unoffered = [f"'{kind}'" for kind in added if kind not in offered]
    if every and not any({*game.effects} - {SHOWN} for game in every):
        return _idle(evidence, sheet, every, unoffered)
    if not (good := tables.get(evidence.good)):
        sheet.cannot_tell("rule_matters", "what the rule does between good players")
        return True
    rates = {
        name: how_often(games, lambda g: CHANGES & {*g.effects}) for name, games in tables.items()
    }
    told = {name: sheet.quote(f"changed games, {name}", rate) for name, rate in rates.items()}
    sheet.say(f"It changes the play or the result in {_by_player(told)}.")
    sheet.chart("Games that the rule changes", rates)
    if rates[evidence.good].value:
        sheet.findings["rule_matters"] = True
        line = f"The rule changes {told[evidence.good]} of games between good players"
        if not any(PLAY in game.effects for game in good):
            turned = sheet.quote("changed places", how_often(good, lambda g: PLACES in g.effects))
            sheet.say(f"The old rules would rank the same moves otherwise in {turned} of games.")
            line += f", and the finishing order in {turned}"
        sheet.conclude(f"{line}.{_usual_use(evidence, good, added)}")
    elif len(good) < ENOUGH or not evidence.is_practised or _others_use_it(evidence, rates):
        sheet.cannot_tell("rule_matters", "whether good players ever use the rule")
    else:
        sheet.findings["rule_matters"] = False
        is_offered = any(OFFERED in game.effects for game in good)
        why = "pass by all that the rule offers" if is_offered else "never meet the rule"
        sheet.conclude(f"Good players {why}: it changes {told[evidence.good]} of their games.")
    if unoffered:
        sheet.say(f"Nobody was ever offered {some(unoffered)}, in {len(every):,} games.")
    bonuses = sorted({name for game in every for name in game.uses if name.startswith("bonus")})
    for name in [*(f"action '{kind}'" for kind in added if kind in offered), *bonuses][:MOST_NAMED]:
        _one_use(evidence, sheet, name, tables)
    return True


def _usual_use(evidence: Evidence, games: list[PlayedGame], added: list[str]) -> str:
    """A sentence on the new action that is played most, or else the bonus that is earned most."""
    seats, totals = evidence.rules.players, Counter[str]()
    for game in games:
        totals.update({name: sum(counts) for name, counts in game.uses.items()})
    actions = [name for kind in added if totals[name := f"action '{kind}'"]]
    bonuses = [name for name in totals if name.startswith("bonus")]
    if not (name := max(actions or bonuses, key=totals.__getitem__, default="")):
        return ""
    counts = [sum(game.uses.get(name, ())) / seats for game in games]
    if actions:
        return f" Each plays the {name} {written(mean(counts))} times a game."
    worth = f", for {written(points)} points" if (points := _points(games, name)) else ""
    return f" Each earns the {name} in {written(share(counts))} of games{worth}."


def _points(games: list[PlayedGame], name: str) -> Estimate | None:
    """What a bonus gives when it is earned. A game is one value, as its seats affect each other."""
    points = [fmean(game.points[name]) for game in games if name in game.points]
    return mean(points) if len(points) >= FEWEST else None


def _others_use_it(evidence: Evidence, rates: dict[str, Estimate]) -> bool:
    """Whether a player who may be as good as the good ones meets the rule often."""
    return any(rates[name].low > SLIGHT for name in evidence.rivals())


def _idle(
    evidence: Evidence, sheet: AnswerSheet, games: list[PlayedGame], unoffered: list[str]
) -> bool:
    assert evidence.old
    if any(game.effects for game in games) and not unoffered:
        line = "The rule changes what players see, but never what they may play or how it scores."
        sheet.say(line)
        sheet.conclude(line)
        return True
    # The tables share their deals, so only the largest counts towards the bound.
    deals = max(len(evidence.games(name)) for name in evidence.tables())
    if deals < ENOUGH or not evidence.games(evidence.good):
        sheet.say(f"It did nothing in {len(games):,} games.")
        sheet.cannot_tell("rule_matters", "whether the rule ever does anything")
        return False
    causes = [f"{some(unoffered)} was never on offer"] if unoffered else []
    if new_givers(evidence.rules, evidence.old):
        causes.append("its bonus was never earned")
    lead = f"The rule never fired: {', and '.join(causes)}" if causes else "The rule did nothing"
    sheet.findings["rule_matters"] = False
    sheet.figures["changed games"] = Estimate(0.0, 0.0, unseen(deals), True)
    sheet.conclude(f"{lead}. All {len(games):,} games went as they would without it.")
    sheet.say(
        f"No. Neither weak nor good players had another choice, score or result for it, "
        f"in {deals:,} deals. It might still act in up to {100 * unseen(deals):.2g}% of games."
    )
    return False


def _one_use(
    evidence: Evidence, sheet: AnswerSheet, name: str, tables: dict[str, list[PlayedGame]]
) -> None:
    seats = evidence.rules.players
    rates = {
        player: share(sum(map(bool, game.uses.get(name, ()))) / seats for game in games)
        for player, games in tables.items()
    }
    told = {player: sheet.quote(f"{name}, {player}", rate) for player, rate in rates.items()}
    verb = "earns" if name.startswith("bonus") else "plays"
    sheet.say(f"A player {verb} the {name} in {_by_player(told)}.")
    sheet.chart(f"Players with the {name}", rates)
    good = tables[evidence.good]
    if verb == "plays" and seats > 1 and any(name in game.uses for game in good):
        by_seat = [mean(g.uses.get(name, [0] * seats)[seat] for g in good) for seat in range(seats)]
        times = [
            f"{sheet.quote(f'{name}, seat {n}', e)} in seat {n}" for n, e in enumerate(by_seat)
        ]
        sheet.say(f"Times a game, between good players: {', '.join(times)}.")
    if points := _points(good, name):
        worth = sheet.quote(f"{name}, points", points)
        sheet.say(f"It gives a good player who earns it {worth} points.")
    split = [game for game in good if 0 < sum(map(bool, game.uses.get(name, ()))) < seats]
    if verb == "earns" and len(split) >= FEWEST:
        edge = share(_edge_of_holders(game, game.uses[name]) for game in split)
        line = (
            f"A good player with the {name} finishes ahead of one without it in "
            f"{sheet.quote(f'{name}, finishes ahead', edge)} of games"
        )
        sheet.say(f"{line}. Earning it may be a sign of how a game is going, and not the cause.")
        if edge.low > 0.9:
            sheet.conclude(f"{line}.")


def _edge_of_holders(game: PlayedGame, counts: Sequence[int]) -> float:
    held = [(bool(count), rank) for count, rank in zip(counts, game.ranks, strict=True)]
    return fmean(ahead([a, b], 0) for has, a in held if has for too, b in held if not too)


def _by_player(told: dict[str, str]) -> str:
    (first, rate), *others = told.items()
    return "; ".join([f"{rate} of games for {first}", *(f"{r} for {name}" for name, r in others)])


def ignoring(evidence: Evidence, sheet: AnswerSheet) -> None:
    """Write how a player fares who is as good at the old rules, and has not heard of the new."""
    good = evidence.good
    sheet.begin("Does ignoring it lose?")
    edge, gain = evidence.edge(good, IGNORANT), evidence.gain(good, IGNORANT)
    if evidence.rules.players == 1 and gain:
        sheet.say(f"Ignoring it changes the score by {sheet.quote('ignoring, points', gain)}.")
        return
    if label(good, IGNORANT) in evidence.store.faults or good == RANDOM:
        sheet.say("Unknown: no good player of the old rules could play the new.")
        return
    if not (edge and gain):
        sheet.cannot_tell("ignoring_loses", "whether ignoring the rule loses")
        return
    fares = f"finishes ahead of a rival in {sheet.quote('ignoring, finishes ahead', edge)} of games"
    sheet.say(f"Among good players, one who plays as if under the old rules {fares}. 50% is even.")
    if gain.low < gain.high:
        sheet.say(f"Its score less a rival's is {sheet.quote('ignoring, points', gain)}.")
    # One study may simply have gone better than the other, which the old rules would show too.
    control = evidence.edge(good, INFORMED, old=True)
    is_checked = not control or control.value <= 0.5
    if control and not is_checked:
        lag = Estimate(1 - control.value, 1 - control.high, 1 - control.low, True)
        is_checked = is_below(less(edge, lag), 0)
    if is_below(edge, 0.5) and is_checked and (control or edge.high < 0.4):
        sheet.findings["ignoring_loses"] = True
        sheet.conclude(f"Ignoring it loses: such a player {fares}.")
    elif is_below(edge, 0.5) and control:
        sheet.say(
            f"That may not be the rule's doing: the player who studied it is ahead in "
            f"{sheet.quote('informed, old rules', control)} under the old rules too."
        )
    elif is_above(edge, 0.5):
        sheet.warn(
            "Players who studied the rule did worse than one who ignored it: give more time."
        )
    elif is_near(edge, 0.5) and evidence.is_practised:
        sheet.findings["ignoring_loses"] = False
        sheet.conclude(f"Knowing it helped little or not at all: a player who ignores it {fares}.")
    else:
        sheet.cannot_tell("ignoring_loses", "whether ignoring the rule loses")


def strategies(evidence: Evidence, sheet: AnswerSheet) -> None:
    """Write how players fare who always keep to one habit, or never do."""
    good, unknown = evidence.good, "whether one strategy always pays"
    sheet.begin("Is there one strategy that always pays?")
    if HABITS not in evidence.store.results or len(evidence.games(good)) < ENOUGH // 2:
        sheet.cannot_tell("dominant_strategy", unknown)
        return
    rows: dict[str, Estimate] = {}
    results = [_habit(evidence, sheet, habit, rows) for habit in evidence.store.results[HABITS][0]]
    sheet.chart("Finishes ahead of a good player", rows, 0.5)
    if True in results:
        sheet.findings["dominant_strategy"] = True
    elif None in results or not evidence.is_practised:
        sheet.cannot_tell("dominant_strategy", unknown)
    else:
        sheet.findings["dominant_strategy"] = False
        new = " that they lack under the old rules" if evidence.old else ""
        why = "Of those tried, none does" if results else f"Good players have no fixed habit{new}"
        sheet.say(f"{why}. A strategy that takes a plan of several moves would not show here.")


def _habit(
    evidence: Evidence, sheet: AnswerSheet, habit: str, rows: dict[str, Estimate]
) -> bool | None:
    """Whether keeping to it is as good as choosing with care, and better than shunning it."""
    is_alone = evidence.rules.players == 1
    measure, even = (evidence.gain, 0.0) if is_alone else (evidence.edge, 0.5)
    always, never = (measure(evidence.good, f"{way} {habit}") for way in WAYS)
    if not (always and never):
        return None
    if not is_alone:
        rows |= {f"always {habit}": always, f"never {habit}": never}
    fares = "changes the score by" if is_alone else "finishes ahead of a good player in"
    sheet.say(
        f"Choosing {habit} at every chance {fares} {sheet.quote(f'always {habit}', always)}, "
        f"and never choosing it {'by' if is_alone else 'in'} "
        f"{sheet.quote(f'never {habit}', never)}."
    )
    chances = [g.habits[habit] for g in evidence.games(evidence.good) if habit in g.habits]
    rate = share(did / could for could, did in chances) if len(chances) >= FEWEST else None
    if rate:
        kept = sheet.quote(f"chances taken, {habit}", rate)
        sheet.say(f"Good players choose it at {kept} of their chances in a game.")
    slight = abs(never.value) / 10 if is_alone else SLIGHT
    gap = less(always, never)
    if is_above(gap, 0) and always.low >= even - slight and not is_below(always, even):
        sheet.conclude(
            f"One strategy always pays: choose {habit} at every chance. That {fares} "
            f"{written(always)}, against {written(never)} for never choosing it."
        )
        return True
    if is_below(always, even) or gap.high <= slight:
        return False
    if rate and rate.low > 0.8 and is_below(never, even):
        sheet.conclude(
            f"One strategy may always pay. Good players choose {habit} at {written(rate)} of "
            f"their chances, and never choosing it {fares} {written(never)}."
        )
    return None
