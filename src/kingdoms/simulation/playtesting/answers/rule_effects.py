"""Is the rule used, and what is it worth?"""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from kingdoms.core.declaring.action_table import declared_by
from kingdoms.core.makeup import one_game
from kingdoms.core.support.words import listing
from kingdoms.running.uses import kind_name, kinds_of_action
from kingdoms.simulation.effects import OFFERED, PLACES, PLAY, SCORES
from kingdoms.simulation.pairs import new_givers
from kingdoms.simulation.playtesting.answers.sheet import AnswerSheet
from kingdoms.simulation.playtesting.evidence import (
    ENOUGH,
    FEWEST,
    SLIGHT,
    Evidence,
    ahead,
    how_often,
    mean,
    share,
)
from kingdoms.simulation.playtesting.trial import PlayedGame
from kingdoms.simulation.reports.wording import some, written
from kingdoms.simulation.statistics.figures import Estimate
from kingdoms.simulation.statistics.intervals import unseen

CHANGES = {PLAY, SCORES, PLACES}
FEW_BONUSES = 3  # beyond which each has one sentence
RARE = 0.03  # of games: a bonus that is earned, or missed, so seldom is no goal


def use(evidence: Evidence, sheet: AnswerSheet) -> bool:
    """Write what the rule does and who uses it. Returns false if it was seen to do nothing."""
    assert evidence.old
    sheet.begin("Is the rule used, and what is it worth?")
    tables = {name: evidence.games(name) for name in evidence.tables()}
    every = [game for games in tables.values() for game in games]
    added = _added_actions(evidence)
    offered = {kind for game in every for kind in game.offered}
    unoffered = [f"'{kind}'" for kind in added if kind not in offered]
    if evidence.is_idle:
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
    elif user := next((name for name in evidence.rivals() if rates[name].low > SLIGHT), None):
        sheet.findings["rule_matters"] = True
        sheet.conclude(
            f"The rule is for those who plan: it changes {told[user]} of games with {user} in "
            f"every seat, and {told[evidence.good]} with {evidence.good}."
        )
    elif len(good) < ENOUGH or not evidence.is_practised:
        sheet.cannot_tell("rule_matters", "whether good players ever use the rule")
    else:
        sheet.findings["rule_matters"] = False
        is_offered = any(OFFERED in game.effects for game in good)
        why = "pass by all that the rule offers" if is_offered else "never meet the rule"
        mend = "cheaper or stronger" if is_offered else "easier to reach"
        sheet.advise(
            f"Make the rule {mend}. Good players {why}: "
            f"it changes {told[evidence.good]} of their games."
        )
    earned = sorted({name for game in every for name in game.uses if name.startswith("bonus")})
    for kind in filter(offered.__contains__, added):
        _one_use(evidence, sheet, f"action '{kind}'", tables)
    for name in earned:
        _one_use(evidence, sheet, name, tables, is_brief=len(earned) > FEW_BONUSES)
    unearned = _unearned(evidence, earned)
    for names, verb in (unoffered, "was ever offered"), (unearned, "ever earned"):
        if names:
            line = f"Nobody {verb} {listing(names)}, in {len(every):,} games."
            sheet.say(line)
            if len(good) >= ENOUGH:
                sheet.advise(f"Loosen what {some(names)} asks for. {line}")
    return True


def _added_actions(evidence: Evidence) -> list[str]:
    """The new kinds of action: those that are declared, and those that are only listed."""
    assert evidence.old
    new, old = (
        {kind_name(each.action) for part in rules.makeup.parts for each in declared_by(part)}
        | kinds_of_action(rules)
        for rules in (evidence.rules, evidence.old)
    )
    return sorted(new - old)


def _unearned(evidence: Evidence, earned: list[str]) -> list[str]:
    """The new bonuses that never gave a point. One that is never yielded has no name."""
    assert evidence.old
    games = [game for name in evidence.tables() for game in evidence.games(name)]
    named = {name for game in games for name in game.unearned}
    found = [f"the {name}" for name in sorted(named - {*earned})]
    if givers := [*new_givers(evidence.rules, evidence.old)] * (not named and not earned):
        return [f"the bonus of {listing(givers)}"]
    return found


def _usual_use(evidence: Evidence, games: list[PlayedGame], added: list[str]) -> str:
    """A sentence on the new action that is played most, or else the bonus that is earned most."""
    seats, totals = evidence.rules.players, Counter[str]()
    for game in games:
        totals.update({name: sum(counts) for name, counts in game.uses.items()})
    actions = [name for kind in added if totals[name := f"action '{kind}'"]]
    # One that is chosen over others says more than the steps that must follow it.
    chosen = {f"action {habit}" for game in games for habit in game.habits}
    actions = [name for name in actions if name in chosen] or actions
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
    causes = [f"{listing(unoffered)} was never on offer"] if unoffered else []
    if unearned := _unearned(evidence, []):
        causes.append(f"{listing(unearned)} was never earned")
    lead = f"The rule never fired: {', and '.join(causes)}" if causes else "The rule did nothing"
    sheet.findings["rule_matters"] = False
    sheet.figures["changed games"] = Estimate(0.0, 0.0, unseen(deals), True)
    mend = "Loosen what the rule asks for" if causes else "Check the rule's code"
    ways = ["with another number of players"] * (len([*evidence.rules.player_counts()]) > 1)
    if ways := ways + ["in a match"] * (one_game(evidence.rules) == evidence.rules):
        mend += f", or try it {' or '.join(ways)}"
    sheet.advise(f"{mend}. {lead}. All {len(games):,} games went as they would without it.")
    sheet.say(
        f"No. Neither weak nor good players had another choice, score or result for it, "
        f"in {deals:,} deals. It might still act in up to {100 * unseen(deals):.2g}% of games."
    )
    return False


def _one_use(
    evidence: Evidence,
    sheet: AnswerSheet,
    name: str,
    tables: dict[str, list[PlayedGame]],
    *,
    is_brief: bool = False,
) -> None:
    seats = evidence.rules.players
    rates = {
        player: share(sum(map(bool, game.uses.get(name, ()))) / seats for game in games)
        for player, games in tables.items()
    }
    told = {player: sheet.quote(f"{name}, {player}", rate) for player, rate in rates.items()}
    verb = "earns" if name.startswith("bonus") else "plays"
    good = tables[evidence.good]
    points = _points(good, name)
    worth = points and sheet.quote(f"{name}, points", points)
    # Beside a new action a bonus is what that yields, and the action is the thing to change.
    if verb == "earns" and len(good) >= ENOUGH and not _added_actions(evidence):
        _advise_on_bonus(sheet, name, rates, evidence.good, good)
    if is_brief:
        given = f", for {worth} points" if worth else ""
        sheet.say(f"A good player earns the {name} in {told[evidence.good]} of games{given}.")
        return
    sheet.say(f"A player {verb} the {name} in {_by_player(told)}.")
    sheet.chart(f"Players with the {name}", rates)
    if verb == "plays" and seats > 1 and any(name in game.uses for game in good):
        by_seat = [mean(g.uses.get(name, [0] * seats)[seat] for g in good) for seat in range(seats)]
        times = [
            f"{sheet.quote(f'{name}, seat {n}', e)} in seat {n}" for n, e in enumerate(by_seat)
        ]
        sheet.say(f"Times a game, between good players: {', '.join(times)}.")
    if worth:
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


def _advise_on_bonus(
    sheet: AnswerSheet, name: str, rates: dict[str, Estimate], good: str, games: list[PlayedGame]
) -> None:
    """A bonus is a goal only if some players get more of it than others."""
    earns = f"A good player earns it in {written(rates[good])} of games"
    if rates[good].high < RARE and all(rate.value < RARE for rate in rates.values()):
        sheet.advise(f"Make the {name} easier to earn. {earns}.")
    elif (
        rates[good].low > 1 - RARE and len({p for g in games for p in g.points.get(name, ())}) == 1
    ):
        sheet.advise(f"Make the {name} harder to earn. {earns}, always for the same points.")


def _edge_of_holders(game: PlayedGame, counts: Sequence[int]) -> float:
    held = [(bool(count), rank) for count, rank in zip(counts, game.ranks, strict=True)]
    return fmean(ahead(a, b) for has, a in held if has for too, b in held if not too)


def _by_player(told: dict[str, str]) -> str:
    (first, rate), *others = told.items()
    return "; ".join([f"{rate} of games for {first}", *(f"{r} for {name}" for name, r in others)])
