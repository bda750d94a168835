"""What a play-test gives back."""

from collections.abc import Iterator
from math import ceil
from typing import Any

import attrs

from kingdoms.core.game import Game
from kingdoms.core.makeup import has_rivals
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.support.words import listing, plural, printable
from kingdoms.simulation.choices.counts import Choice
from kingdoms.simulation.deals import deal
from kingdoms.simulation.effects import PLACES, PLAY
from kingdoms.simulation.playtesting import items
from kingdoms.simulation.playtesting.answers import (
    course_of_play,
    rule_effects,
    seats_and_skill,
    ways_to_play,
)
from kingdoms.simulation.playtesting.answers.sheet import MOOT, OPEN, AnswerSheet
from kingdoms.simulation.playtesting.evidence import (
    CHECK,
    FEWEST,
    LEARNER,
    RANDOM,
    STUDIES,
    Evidence,
    is_draw,
    scores_decide,
)
from kingdoms.simulation.playtesting.trial import UNFINISHED, PlayedGame
from kingdoms.simulation.reports.document import (
    Block,
    Bullets,
    Chart,
    Document,
    Heading,
    Section,
    SmallPrint,
    Verbatim,
)
from kingdoms.simulation.reports.presentable import Presentable
from kingdoms.simulation.reports.wording import MOST_NAMED, some, title_of
from kingdoms.simulation.statistics.figures import Estimate

FINDINGS = (
    *("keeps_laws", "rule_matters", "ignoring_loses", "dominant_strategy"),
    *("fair_seats", "skill_counts", "stalls", "unwanted_actions"),
)
QUESTIONS = "ignoring_loses", "dominant_strategy", "fair_seats"
OVERHEAD = 1.4  # the time of a run, for that of its questions
FEW_PROBES, PROBES = 128, 512  # games for the choices: too few, and enough for large effects
MOST_FRAMES = 600


@attrs.frozen(repr=False)
class Playtest(Presentable):
    """What `playtest` found. It prints with its verdict first, and shows in a notebook.

    Attributes:
        rules: The rules that were tested.
        against: Those that they were held against, or `None` for a whole game.
        verdict: The few sentences that matter most, with what to change first.
        warnings: Whatever undermines the answers, in words.
        answers: The sentences that answer each question.
        findings: `keeps_laws`, `rule_matters`, `ignoring_loses`, `dominant_strategy`,
            `fair_seats`, `skill_counts`, `stalls` and `unwanted_actions`. Each is true or false,
            or `None` if the games cannot tell or the question does not arise.
        replies: How `ignoring_loses`, `dominant_strategy` and `fair_seats` were answered: `yes`,
            `no`, `does not apply`, `size` for an effect near the line that is known to within
            three percentage points, or `open`.
        sizes: The figure on which each of those replies rests, if it rests on one.
        choices: The figures of each action, card, tile and bonus that the rule adds, by name.
        figures: Each figure in the answers, by a name that may change between releases.
        examples: Up to three telling games, by what they show.
        games: How many games were played, besides the learners' practice.
        seed: The run's seed.
        is_complete: False if the run was stopped early.
    """

    rules: AnyRuleset
    against: AnyRuleset | None
    verdict: list[str]
    warnings: list[str]
    answers: dict[str, list[str]]
    findings: dict[str, bool | None]
    replies: dict[str, str]
    sizes: dict[str, Estimate]
    choices: dict[str, Choice]
    figures: dict[str, Estimate]
    examples: dict[str, Game[Any, Any]]
    games: int
    seed: int
    is_complete: bool
    _method: str
    _broken_law: str
    _blocks: dict[str, list[Block]]

    def _document(self) -> Document:
        subject = self._subject()
        verdict: list[Section] = [
            [Heading(f"Verdict on {subject}", level=2), Bullets(self.verdict)],
            [Verbatim(self._broken_law)],
        ]
        if self.warnings:
            verdict.append([Heading("Warnings"), Bullets(self.warnings)])
        sections: list[Section] = [
            [Heading(heading), Bullets(lines), *self._blocks.get(heading, ())]
            for heading, lines in self.answers.items()
        ]
        sections.append([SmallPrint(self._method)])
        data = {
            "rules": self.rules,
            "against": self.against,
            "verdict": self.verdict,
            "warnings": [*self.warnings, self._broken_law] if self._broken_law else self.warnings,
            "answers": self.answers,
            "findings": self.findings,
            "replies": self.replies,
            "sizes": self.sizes,
            "choices": self.choices,
            "figures": self.figures,
            "games": self.games,
            "seed": self.seed,
            "is_complete": self.is_complete,
        }
        return Document("play-test", subject, data, sections, verdict, self.examples)

    def _subject(self) -> str:
        against = f", against {title_of(self.against)}" if self.against else ""
        players = f", {self.rules.players} players"
        return printable(title_of(self.rules) + against.replace(players, ""))

    def __repr__(self) -> str:
        return f"<Playtest of {self._subject()}: {self.games:,} games>"


def read(evidence: Evidence, *, is_complete: bool, is_outdated: bool = False) -> Playtest:
    """All that the games so far can tell. They are outdated if a release has changed the rules."""
    store = evidence.store
    broken_law = "".join(store.results.get(CHECK, ()))
    sheet = _blank() if broken_law else answers(evidence)
    sheet.findings["keeps_laws"] = not broken_law if CHECK in store.results else None
    if broken_law:
        sheet.advise("Mend the law that these rules break. Until then no figure could be trusted.")
    else:
        _warn(evidence, sheet, is_complete)
    if is_outdated:
        sheet.warn(
            "The log is from an earlier release, and its games do not replay under today's rules. "
            "This reports them as they were, and adds none. For today's rules, name a new file."
        )
    games, blocks = evidence.played + store.count(items.JOB), sheet.blocks
    if evidence.is_short:  # a browser has no Matplotlib
        blocks = {
            name: [b for b in each if not isinstance(b, Chart)] for name, each in blocks.items()
        }
    return Playtest(
        evidence.rules,
        evidence.old,
        sheet.changes + sheet.conclusions,
        sheet.warnings,
        sheet.answers,
        sheet.findings,
        sheet.replies,
        sheet.sizes,
        sheet.choices,
        sheet.figures,
        {} if is_outdated else dict(_examples(evidence)),
        games,
        evidence.seed,
        is_complete,
        f"With seed {evidence.seed}." if broken_law else _method(evidence, games),
        broken_law,
        blocks,
    )


def _blank() -> AnswerSheet:
    return AnswerSheet(findings=dict.fromkeys(FINDINGS), replies=dict.fromkeys(QUESTIONS, OPEN))


def answers(evidence: Evidence) -> AnswerSheet:
    """The answer to each question, and the verdict."""
    sheet = _blank()
    if not evidence.old:
        sheet.reply("ignoring_loses", MOOT)
        ways_to_play.strategies(evidence, sheet)
    elif rule_effects.use(evidence, sheet):
        ways_to_play.ignoring(evidence, sheet)
        ways_to_play.strategies(evidence, sheet)
    elif sheet.findings["rule_matters"] is False:
        sheet.reply("ignoring_loses", MOOT)
        sheet.reply("dominant_strategy", MOOT)
    sheet.choices = items.write(evidence, sheet)
    if sheet.findings["dominant_strategy"]:
        ways_to_play.advise_on_strategies(evidence, sheet)
    if has_rivals(evidence.rules):
        seats_and_skill.seats(evidence, sheet)
    else:
        sheet.reply("fair_seats", MOOT)
    seats_and_skill.skill(evidence, sheet)
    course_of_play.course(evidence, sheet)
    course_of_play.faults(evidence, sheet)
    if not sheet.conclusions + sheet.changes:
        sheet.conclude(f"Too few games to tell anything. {_more(evidence, sheet)}")
        return sheet
    if not sheet.changes:
        sheet.advise(f"These games show nothing to change{' so far' * bool(sheet.unanswered)}.")
    if sheet.unanswered:
        what = listing(sheet.unanswered.values())
        sheet.conclude(f"It is still open {what}. {_more(evidence, sheet)}")
    probed = evidence.store.count(items.JOB)
    if evidence.workers and probed < FEW_PROBES and len(sheet.choices) > MOST_NAMED:
        seconds = PROBES * (evidence.store.cost(items.JOB) or 0)
        sheet.conclude(
            f"Single cards, tiles and choices were tried in only {plural(probed, 'game')}. "
            f"About {_minutes(evidence, seconds)} would show those that are far out of line."
        )
    return sheet


def _minutes(evidence: Evidence, seconds: float) -> str:
    """How long the workers would take over so much work."""
    return plural(max(1, ceil(OVERHEAD * seconds / (evidence.workers or 1) / 60)), "more minute")


def _more(evidence: Evidence, sheet: AnswerSheet) -> str:
    """What it would take to settle the open questions."""
    store = evidence.store
    if not sheet.wanted:
        return "Run the full play-test." if evidence.is_short else "Give it more time."
    costs = {each: store.cost(each.name) for each in sheet.wanted}
    if not evidence.workers or None in costs.values():
        size = f"{100 * ceil(max(sheet.wanted.values()) / 100):,} deals a question"
        if evidence.is_short:
            return f"The full play-test would settle that, in about {size}."
        return f"About {size} would settle that."
    seconds = sum(
        max(0, deals - store.count(each.name)) * (costs[each] or 0)
        for each, deals in sheet.wanted.items()
    )
    return f"About {_minutes(evidence, seconds)} would settle that."


def _warn(evidence: Evidence, sheet: AnswerSheet, is_complete: bool) -> None:
    store, good = evidence.store, evidence.good
    if not is_complete:
        sheet.warn("The play-test was stopped early.")
    if evidence.is_short:
        sheet.warn(
            "A short play-test does not check the laws, and no bot learns the rule. It cannot tell "
            "what the rule is worth to a player who plans for it, or that nobody would want it."
        )
    else:
        _warn_of_preparation(evidence, sheet)
    if good == RANDOM:
        sheet.warn("No player did better than random, so the good players here play at random.")
    for why, name in {why: name for name, why in store.faults.items()}.items():
        sheet.warn(f"One trial was left out ({name}). {why}")
    if store.wanting:
        sheet.warn(
            f"No games were added to {plural(len(store.wanting), 'trial')} of the log, whose "
            f"players now play otherwise: {some([f'({name})' for name in sorted(store.wanting)])}."
        )
    games = evidence.games(good)
    lines = len({(game.moves, *game.scores) for game in games})
    if lines < FEWEST < len(games) // 2:
        sheet.warn(
            f"The good players' {len(games):,} games took only {plural(lines, 'course')}. The "
            "intervals hold for these players, but others may find a better way to play."
        )


def _warn_of_preparation(evidence: Evidence, sheet: AnswerSheet) -> None:
    if CHECK not in evidence.store.results:
        sheet.warn("The check of the laws did not finish in its time: run it on its own.")
    studied = evidence.study()
    if "learned" in evidence.store.results and not (studied or STUDIES[0] in evidence.store.faults):
        sheet.warn("No bot finished learning in its time, so none plans for these rules.")
    elif studied and not evidence.is_practised and evidence.good != RANDOM:
        sheet.warn(f"The learner practised for only {studied.games:,} games, so it may miss much.")


def _method(evidence: Evidence, games: int) -> str:
    studied, good = evidence.study(), evidence.good
    who = f" The good player is {good}." if evidence.games(good) else ""
    if studied and good == LEARNER:
        who = f" The good player is the learner, which practised for {studied.games:,} games."
    elif studied and studied.games:
        how = "learned to play better" if studied.is_pupil else "did not learn to play better"
        who += f" A bot practised for {studied.games:,} games, and {how}."
    if evidence.quick != good:
        who += (
            " It is slow here, so the seats, strategies and choices were tried by a hasty one, "
            "which heeds the new rules only where they offer new actions, and weighs a few."
        )
    return (
        f"From {games:,} games with seed {evidence.seed}. Brackets hold 95% intervals, or wider "
        f"ones where a finding rests on them.{who}"
    )


def _examples(evidence: Evidence) -> Iterator[tuple[str, Game[Any, Any]]]:
    games = dict(enumerate(evidence.games(evidence.good)))
    if not games:
        return
    usual = sorted(game.length for game in games.values())[len(games) // 2]
    is_scored = scores_decide([*games.values()])

    def changes(game: PlayedGame) -> tuple[bool, bool]:
        return PLACES in game.effects, PLAY in game.effects

    def swings(game: PlayedGame) -> int:
        return course_of_play.lead_changes(game) if is_scored else 0

    wanted: dict[str, Any] = {
        "A game that the rule changed": lambda game: any(changes(game)) and changes(game),
        "A game that never ended": lambda game: game.reason == UNFINISHED,
        "A game of the usual length": lambda game: 1 / (1 + abs(game.length - usual)),
        "The game with most changes of lead": swings,
        "The most one-sided game": lambda game: (
            is_scored and course_of_play.margin(evidence.rules, game)
        ),
        "A draw": lambda game: has_rivals(evidence.rules) and is_draw(game),
        "The shortest game": lambda game: 1 / (1 + game.length),
    }
    shown = 0
    for title, merit in wanted.items():
        merits = {n: found for n, game in games.items() if (found := merit(game))}
        if merits and shown < 3:
            number = max(merits, key=merits.__getitem__)
            game, moves = deal(evidence.rules, evidence.seed, number), games.pop(number).moves
            for place in moves.split()[:MOST_FRAMES]:
                game = game.play(game.legal_actions[int(place)])
            shown += 1
            yield title, game
