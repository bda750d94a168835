"""Does ignoring the rule lose, and does one strategy always pay?"""

from kingdoms.core.makeup import has_rivals
from kingdoms.simulation.choices.counts import STRONG
from kingdoms.simulation.playtesting import questions
from kingdoms.simulation.playtesting.answers.sheet import (
    MOOT,
    NO,
    NO_GOOD_PLAYER,
    OPEN,
    SIZE,
    YES,
    AnswerSheet,
    is_large,
    points,
)
from kingdoms.simulation.playtesting.evidence import (
    ENOUGH,
    FEWEST,
    HABITS,
    IGNORANT,
    RANDOM,
    SLIGHT,
    Evidence,
    Lineup,
    share,
)
from kingdoms.simulation.playtesting.habits import new_actions
from kingdoms.simulation.playtesting.questions import EVEN, Ruling
from kingdoms.simulation.reports.wording import some, written
from kingdoms.simulation.statistics.figures import Estimate
from kingdoms.simulation.statistics.looks import is_precise

IGNORING, STRATEGY = "ignoring_loses", "dominant_strategy"


def ignoring(evidence: Evidence, sheet: AnswerSheet) -> None:
    """Write how a player fares who is as good at the old rules, and has not heard of the new."""
    good, unknown = evidence.good, "whether ignoring the rule loses"
    sheet.begin("Does ignoring it lose?")
    sheet.reply(IGNORING, OPEN)
    if evidence.is_only_match:
        sheet.reply(IGNORING, MOOT)
        line = "There is nothing to ignore: the match only adds up games of the old rules."
        sheet.say(f"{line} Bots play each as they would alone, whatever the standings.")
        sheet.conclude(line)
        return
    if good == RANDOM:
        sheet.say(NO_GOOD_PLAYER)
        return
    if Lineup(good, IGNORANT).name in evidence.store.faults:
        sheet.say("Unknown: no good player of the old rules could play the new.")
        return
    rulings = {name: questions.ignoring(evidence, name) for name in evidence.planners}
    rulings = {name: ruling for name, ruling in rulings.items() if ruling.figures}
    if good not in rulings:
        sheet.cannot_tell(IGNORING, unknown)
        return
    for name, ruling in rulings.items():
        _one_who_ignores(evidence, sheet, name, ruling)
    name = next((name for name, ruling in rulings.items() if ruling.found), good)
    ruling, usual = rulings[name], evidence.duels(good, IGNORANT)
    edge, among = ruling.figures[0], "" if name == good else f", with {name} in every seat"
    fares = f"{_finishes(evidence)} in {written(edge)} of games{among}"
    if ruling.found:
        sheet.reply(IGNORING, YES, edge)
        how = "loses, but only a little" if edge.low >= EVEN - SLIGHT else "loses"
        how = "loses heavily" if is_large(edge, EVEN) else how
        sheet.conclude(f"Ignoring it {how}: such a player {fares}.")
    elif evidence.is_only_setup and usual and not usual.differed:
        sheet.reply(IGNORING, MOOT)
        sheet.conclude("There is nothing to ignore: once it is set up, a game runs as it used to.")
    elif evidence.is_practised and all(each.found is False for each in rulings.values()):
        sheet.reply(IGNORING, NO, edge)
        _advise_more(evidence, sheet, f"One who ignores it {fares}.")
    else:
        cost = f"at most {points(EVEN - edge.low)}" if edge.low < EVEN else "nothing"
        line = f"Ignoring it costs good players {cost}: such a player {fares}."
        for other in [*rulings][1:][-1:]:
            theirs, *control = rulings[other].figures
            line += f" With {other} in every seat it is {written(theirs)}"
            is_explained = control and theirs.high < EVEN
            line += ", but its study helps under the old rules too." if is_explained else "."
        sheet.reply(IGNORING, SIZE if is_precise(edge) else OPEN, edge)
        if not is_precise(edge):
            sheet.cannot_tell(IGNORING, unknown, [ruling])
            if _seems_large(evidence, good, IGNORANT):
                line = f"Ignoring it seems to lose heavily: such a player {fares}."
        elif not evidence.is_practised:
            sheet.say("No bot has learned the rule, and one that plans for it might gain more.")
        is_level = all(each.figures[0].value >= EVEN - SLIGHT for each in rulings.values())
        if len(rulings) > 1 and ruling.found is False and is_level:
            _advise_more(evidence, sheet, "No bot was seen to gain much by heeding it.")
        sheet.conclude(line)


def _advise_more(evidence: Evidence, sheet: AnswerSheet, why: str) -> None:
    if evidence.is_idle:  # it only shows or hides, which bots make less of than people do
        sheet.conclude(f"{why} People may make more of what is shown or hidden, so try it on them.")
    else:
        sheet.advise(f"Make the rule count for more, if players are meant to plan for it. {why}")


def _one_who_ignores(evidence: Evidence, sheet: AnswerSheet, name: str, ruling: Ruling) -> None:
    deals, whose = evidence.duels(name, IGNORANT), "" if name == evidence.good else f", {name}"
    assert deals
    edge, *control = ruling.figures
    who = f"With {name} in every seat" if whose else "Among good players"
    sheet.say(
        f"{who}, one who plays as if under the old rules {_finishes(evidence)} in "
        f"{sheet.quote(f'ignoring, finishes ahead{whose}', edge)} of games. 50% is even."
    )
    if (gain := deals.gain()).low < gain.high:
        sheet.say(
            f"That changes its lead by {sheet.quote(f'ignoring, points{whose}', gain)} points."
        )
    if deals.differed == 0:
        sheet.say(f"It made the very same moves, in all {len(deals.values):,} deals.")
    if edge.low > EVEN:
        sheet.say("So these players do worse for heeding the rule: it lures them into bad moves.")
    if control and edge.high < EVEN and not ruling.found:
        sheet.say(
            f"That may not be the rule's doing: the player who studied it is ahead in "
            f"{sheet.quote('informed, old rules', control[0])} under the old rules too."
        )


def _finishes(evidence: Evidence, rival: str = "a rival") -> str:
    is_rivalry = has_rivals(evidence.rules)
    return f"finishes ahead of {rival}" if is_rivalry else "outscores good play on the same deal"


def _seems_large(evidence: Evidence, player: str, odd: str) -> bool:
    """Whether an ordinary interval would call it a large loss, as a stricter one cannot yet."""
    edge = evidence.edge(player, odd)
    return bool(edge and edge.value < EVEN and is_large(edge, EVEN))


def strategies(evidence: Evidence, sheet: AnswerSheet) -> None:
    """Write how players fare who always keep to one habit, or never do."""
    good, unknown = evidence.good, "whether one strategy always pays"
    sheet.begin("Is there one strategy that always pays?")
    sheet.reply(STRATEGY, OPEN)
    if good == RANDOM:
        sheet.say(NO_GOOD_PLAYER)
        return
    if HABITS not in evidence.store.results or not evidence.games(good):
        sheet.cannot_tell(STRATEGY, unknown)
        return
    rulings, rows = questions.strategies(evidence), dict[str, Estimate]()
    for habit, ruling in rulings.items():
        if ruling.figures:
            rows |= _habit(evidence, sheet, habit, *ruling.figures)
    sheet.chart(_finishes(evidence, "a good player").capitalize(), rows, EVEN)
    unsure = {habit: ruling for habit, ruling in rulings.items() if ruling.found is None}
    tried = [habit for habit in unsure if unsure[habit].figures]
    nearest = max(tried, key=lambda habit: unsure[habit].figures[0].value, default=None)
    if paying := [habit for habit, ruling in rulings.items() if ruling.found]:
        sheet.reply(STRATEGY, YES, rulings[paying[0]].figures[0])
    elif nearest and all(ruling.is_final for ruling in unsure.values()):
        sheet.reply(STRATEGY, SIZE, unsure[nearest].figures[0])
        fares = _fares(evidence, nearest, unsure[nearest])
        sheet.conclude(f"One strategy is near to always paying: {fares}.")
    elif unsure or len(evidence.games(good)) < ENOUGH // 2:
        sheet.reply(STRATEGY, OPEN, unsure[nearest].figures[0] if nearest else None)
        sheet.cannot_tell(STRATEGY, unknown, [r for r in unsure.values() if not r.is_final])
        if nearest:
            always, never = unsure[nearest].figures
            is_likely = always.value >= EVEN - SLIGHT and never.high < always.value
            lead = "may always pay" if is_likely else "is not yet ruled out"
            sheet.conclude(f"One strategy {lead}: {_fares(evidence, nearest, unsure[nearest])}.")
    else:
        sheet.reply(STRATEGY, NO)
        new = " that they lack under the old rules" if evidence.old else ""
        why = "Of those tried, none does" if rulings else f"Good players have no fixed habit{new}"
        sheet.say(f"{why}. A strategy that takes a plan of several moves would not show here.")
        untried = [habit for habit in new_actions(evidence) if habit not in rulings]
        sheet.conclude(
            f"No simple strategy that was tried always pays. It did not try {some(untried)}."
            if untried
            else "No simple strategy always pays."
        )


def advise_on_strategies(evidence: Evidence, sheet: AnswerSheet) -> None:
    """Say what to do about each habit that always pays, once the single choices are judged."""
    for habit, ruling in questions.strategies(evidence).items():
        if not ruling.found:
            continue
        fares = _fares(evidence, habit, ruling)
        causes = [
            f"'{name}'"
            for name, choice in sheet.choices.items()
            if choice.finding == STRONG and f"'{choice.group.rpartition(': ')[0]}'" == habit
        ]
        if causes:  # to make the whole action dearer would spoil its fair values
            sheet.advise(
                f"Mend {some(causes)} first, and then test {habit} again. It always pays: {fares}."
            )
        else:
            sheet.advise(
                f"Make {habit} cost more or give less, if it is meant to be a choice. "
                f"It always pays: {fares}."
            )


def _fares(evidence: Evidence, habit: str, ruling: Ruling) -> str:
    always, never = map(written, ruling.figures)
    return (
        f"choosing {habit} at every chance {_finishes(evidence, 'a good player')} in {always} "
        f"of games, and never choosing it in {never}"
    )


def _habit(
    evidence: Evidence, sheet: AnswerSheet, habit: str, always: Estimate, never: Estimate
) -> dict[str, Estimate]:
    sheet.say(
        f"Choosing {habit} at every chance {_finishes(evidence, 'a good player')} in "
        f"{sheet.quote(f'always {habit}', always)}, and never choosing it in "
        f"{sheet.quote(f'never {habit}', never)}."
    )
    chances = [g.habits[habit] for g in evidence.games(evidence.good) if habit in g.habits]
    if len(chances) >= FEWEST:
        kept = sheet.quote(f"chances taken, {habit}", share(did / could for could, did in chances))
        sheet.say(f"Good players choose it at {kept} of their chances in a game.")
    return {f"always {habit}": always, f"never {habit}": never}
