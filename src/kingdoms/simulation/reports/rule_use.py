"""What a comparison saw of the changed rule, and the reasons not to believe its figures."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

import attrs

from kingdoms.bots.named import bot
from kingdoms.core.support.words import listing, printable
from kingdoms.running.uses import kinds_of_action
from kingdoms.simulation.errors import SimulationError
from kingdoms.simulation.matchup import Matchup, has_clock, is_random
from kingdoms.simulation.pairs import (
    ASKED,
    AWARDED,
    BY_A_BOT,
    DECLINED,
    DIFFERENCES,
    EARNED,
    FIRST,
    LATER,
    MISSED,
    MOVES,
    OFFERED,
    OFFERS,
    PLAYED,
    RESULT,
    new_givers,
)
from kingdoms.simulation.reports.wording import percent, some
from kingdoms.simulation.statistics import intervals
from kingdoms.simulation.statistics.figures import Estimate
from kingdoms.simulation.statistics.intervals import Sums
from kingdoms.simulation.statistics.tally import Tally

Probe = Callable[[], Tally]

PROBES = 40  # random games, to tell a rule that the bots avoid from one that cannot fire
FEW = 10
PLURALS = {"action": "actions", "bonus": "bonuses", "bonus of": "bonuses of"}


class RuleUse(NamedTuple):
    """The fields of a `Comparison` that are not differences."""

    changed: Estimate
    warnings: list[str]
    uses: dict[str, Estimate]
    facts: list[str]


class Added(NamedTuple):
    """What one side has and the other has not, by name."""

    questions: list[str]
    actions: list[str]
    bonuses: list[str]
    unearned: list[str]  # bonuses that never gave any points
    variants: list[str]  # those with bonuses, whose names are unknown until one is earned


def rule_use(matchup: Matchup, tally: Tally) -> RuleUse:
    """All that can be said of the games so far."""
    games, differed = tally.games, _pairs(tally, RESULT, MOVES)
    ones = Sums(differed, differed, 0, 0, 1, 1) if differed else Sums()
    changed = intervals.share([ones.with_zeros(games)])
    bounds = f"{percent(changed.low)} to {percent(changed.high)}"
    facts = [f"{differed:,} of them differed: {percent(changed.value)} ({bounds})."]
    probe = cache(partial(_at_random, matchup, min(PROBES, max(games, FEW))))
    uses: dict[str, Estimate] = {}
    warnings: list[str] = []
    for side in 1, 0:
        added, counts = _added(matchup, tally, side), []
        kinds: list[tuple[str, tuple[str, ...]]] = [
            *((name, (ASKED, DECLINED)) for name in added.questions),
            *((name, (OFFERED, PLAYED)) for name in added.actions),
            *((name, (EARNED,)) for name in added.bonuses),
        ]
        for name, verbs in kinds:
            found = {verb: tally.use(side, f"{verb} {name}") for verb in verbs}
            uses |= {f"{name} {verb}": each for verb, each in found.items()}
            told = [f"{v} {_times(e)}" for v, e in found.items() if e.value or v != DECLINED]
            counts.append(f"{name} {', '.join(told)}")
        counts += [f"{name} {EARNED} 0" for name in added.unearned]
        if counts:
            facts.append(f"Times a game in {'AB'[side]}: {'; '.join(counts)}.")
        warnings += _warnings_of_additions(tally, side, added, probe)
    warnings[:0] = _warnings_of_the_run(matchup, tally, changed, probe, is_explained=bool(warnings))
    return RuleUse(changed, [*map(printable, warnings)], uses, facts)


def _warnings_of_the_run(
    matchup: Matchup, tally: Tally, changed: Estimate, probe: Probe, *, is_explained: bool
) -> Iterator[str]:
    differed = _pairs(tally, RESULT, MOVES)
    none = f"No game differed, though up to {percent(changed.high)} might"
    if matchup.sides[0] == matchup.sides[1]:
        yield "A and B are the same rules" + (", so luck made every change." if differed else ".")
    elif not differed and is_explained:
        yield f"{none}."
    elif not differed and _pairs(tally, OFFERS):
        yield f"{none}. The rule changed what was offered, but never what the bots played."
    elif not differed and _pairs(probe(), OFFERS, RESULT, MOVES):
        yield f"{none}. The rule never fired between these bots: only random play reached it."
    elif not differed:
        yield f"{none}. The rule never fired."
    elif not _pairs(tally, MOVES):
        yield "The rule changed results, but never a move: these bots do not play for it."
    clocked = {str(each) for each in matchup.bots if has_clock(each)}
    if clocked and differed:
        yield f"With {listing(sorted(clocked))} on a clock, games differ even if the rule is idle."


def _warnings_of_additions(tally: Tally, side: int, added: Added, probe: Probe) -> Iterator[str]:
    seen = tally.uses[side]
    grouped: dict[tuple[str, str], list[str]] = {}

    def note(kind: str, name: str, words: str) -> None:
        grouped.setdefault((kind, words), []).append(name)

    def never(kind: str, verb: str, name: str, words: str) -> None:
        is_reached = f"{verb} {name}" in probe().uses[side]
        note(kind, name, words + (": only random play reached it" if is_reached else ""))

    for name in added.actions:
        if f"{OFFERED} {name}" not in seen:
            never("action", OFFERED, name, "never fired, as it was never offered")
        elif f"{PLAYED} {name}" not in seen:
            note("action", name, "was offered and never played")
        elif f"{PLAYED}{BY_A_BOT} {name}" not in seen:
            note("action", name, "was played by no bot but random: only random play reached it")
        elif f"{LATER} {name}" not in seen and seen.get(f"{FIRST} {name}", Sums()).total >= FEW:
            note("action", name, "was only ever played in the first way offered")
    for name in added.bonuses:
        if f"{EARNED}{BY_A_BOT} {name}" not in seen:
            note("bonus", name, "was earned by no bot but random: only random play reached it")
    for name in added.variants:
        if f"{AWARDED} {name}" not in seen:
            never("bonus of", AWARDED, name, "never fired")
    for (kind, words), names in grouped.items():
        subject = f"The {kind}" if len(names) == 1 else f"Each of the {PLURALS[kind]}"
        where = " in A" if side == 0 else ""
        yield f"{subject} {some([*map(repr, names)])}{where} {words}."


def _added(matchup: Matchup, tally: Tally, side: int) -> Added:
    rules, other = matchup.sides[side], matchup.sides[1 - side]

    def only_here(verb: str, declared: frozenset[str] = frozenset()) -> list[str]:
        here, there = (
            {use.partition(" ")[2] for use in tally.uses[each] if use.startswith(f"{verb} ")}
            for each in (side, 1 - side)
        )
        return sorted((here | declared) - there)

    declared = kinds_of_action(rules) - kinds_of_action(other)
    actions = only_here(OFFERED, declared)
    unearned = [name for name in only_here(MISSED) if f"{EARNED} {name}" not in tally.uses[side]]
    givers = [*new_givers(rules, other)]
    return Added(only_here(ASKED), actions, only_here(EARNED), unearned, givers)


def _at_random(matchup: Matchup, games: int) -> Tally:
    """Some of the same deals, played at random. They count towards no figure."""
    tried = attrs.evolve(matchup, bots=(bot("random"),) * len(matchup.bots), measures={})
    tally = Tally.empty(tried)
    with suppress(SimulationError, KeyboardInterrupt):  # neither may cost the run its report
        for number in range(0 if all(map(is_random, matchup.bots)) else games):
            tally = tally.plus(tried.play(number))
    return tally


def _pairs(tally: Tally, *differences: str) -> int:
    return sum(tally.differences[DIFFERENCES.index(each)] for each in differences)


def _times(found: Estimate) -> str:
    return f"{found.value:.2g}" if found.value < 10 else f"{found.value:.0f}"
