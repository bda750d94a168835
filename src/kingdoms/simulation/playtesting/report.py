"""What a play-test gives back."""

from collections.abc import Iterator
from typing import Any

import attrs

from kingdoms.core.game import Game
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.support.words import listing, plural, printable
from kingdoms.simulation.deals import deal
from kingdoms.simulation.playtesting.answers import course_of_play, rule_effects, seats_and_skill
from kingdoms.simulation.playtesting.answers.sheet import TOO_FEW, TOO_SHORT, AnswerSheet
from kingdoms.simulation.playtesting.evidence import (
    CHECK,
    FEWEST,
    LEARNER,
    RANDOM,
    STUDIES,
    Evidence,
    is_draw,
    is_trial,
    scores_decide,
)
from kingdoms.simulation.playtesting.trial import PLACES, PLAY, UNFINISHED, PlayedGame
from kingdoms.simulation.reports.document import (
    Bullets,
    Chart,
    Document,
    Heading,
    Section,
    SmallPrint,
    Verbatim,
)
from kingdoms.simulation.reports.presentable import Presentable
from kingdoms.simulation.reports.wording import some, title_of
from kingdoms.simulation.statistics.figures import Estimate

FINDINGS = (
    *("keeps_laws", "rule_matters", "ignoring_loses", "dominant_strategy"),
    *("fair_seats", "skill_counts", "stalls", "unwanted_actions"),
)
MOST_FRAMES = 600


@attrs.frozen(repr=False)
class Playtest(Presentable):
    """What `playtest` found. It prints with its verdict first, and shows in a notebook.

    Attributes:
        rules: The rules that were tested.
        against: Those that they were held against, or `None` for a whole game.
        verdict: The few sentences that matter most.
        warnings: Whatever undermines the answers, in words.
        answers: The sentences that answer each question.
        findings: `keeps_laws`, `rule_matters`, `ignoring_loses`, `dominant_strategy`,
            `fair_seats`, `skill_counts`, `stalls` and `unwanted_actions`. Each is true or false,
            or `None` if the games cannot tell or the question does not arise.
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
    figures: dict[str, Estimate]
    examples: dict[str, Game[Any, Any]]
    games: int
    seed: int
    is_complete: bool
    _method: str
    _broken_law: str
    _charts: dict[str, list[Chart]]

    def _document(self) -> Document:
        subject = self._subject()
        verdict: list[Section] = [
            [Heading(f"Verdict on {subject}", level=2), Bullets(self.verdict)],
            [Verbatim(self._broken_law)],
        ]
        if self.warnings:
            verdict.append([Heading("Warnings"), Bullets(self.warnings)])
        sections: list[Section] = [
            [Heading(heading), Bullets(lines), *self._charts.get(heading, ())]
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
    sheet = AnswerSheet(findings=dict.fromkeys(FINDINGS)) if broken_law else answers(evidence)
    sheet.findings["keeps_laws"] = not broken_law if CHECK in store.results else None
    if broken_law:
        sheet.conclude("These rules break a law, so no figure could be trusted. Mend that first.")
    else:
        _warn(evidence, sheet, is_complete)
    if is_outdated:
        sheet.warn(
            "The log is from an earlier release, and its games do not replay under today's rules. "
            "This reports them as they were, and adds none. For today's rules, name a new file."
        )
    games = sum(len(store.results[name]) for name in filter(is_trial, store.results))
    return Playtest(
        evidence.rules,
        evidence.old,
        sheet.verdict,
        sheet.warnings,
        sheet.answers,
        sheet.findings,
        sheet.figures,
        {} if is_outdated else dict(_examples(evidence)),
        games,
        evidence.seed,
        is_complete,
        f"With seed {evidence.seed}." if broken_law else _method(evidence, games),
        broken_law,
        {} if evidence.is_short else sheet.charts,  # a browser has no Matplotlib
    )


def answers(evidence: Evidence) -> AnswerSheet:
    """The answer to each question, and the verdict."""
    excuse = TOO_SHORT if evidence.is_short else TOO_FEW
    sheet = AnswerSheet(findings=dict.fromkeys(FINDINGS), excuse=excuse)
    if not evidence.old:
        rule_effects.strategies(evidence, sheet)
    elif rule_effects.use(evidence, sheet):
        rule_effects.ignoring(evidence, sheet)
        rule_effects.strategies(evidence, sheet)
    if evidence.rules.players > 1:
        seats_and_skill.seats(evidence, sheet)
    seats_and_skill.skill(evidence, sheet)
    course_of_play.course(evidence, sheet)
    course_of_play.faults(evidence, sheet)
    if sheet.unanswered:
        what = listing(sheet.unanswered.values(), "or") if sheet.verdict else "anything"
        advice = "Run the full one" if evidence.is_short else "Give it more time"
        sheet.conclude(f"{excuse} {what}. {advice}.")
    return sheet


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
    studies = [evidence.study(), evidence.study(old=True)] if evidence.old else [evidence.study()]
    if not all(studies) and not {*STUDIES} & {*evidence.store.faults}:
        sheet.warn("No bot finished learning in its time, so none plans for these rules.")
    elif studies[0] and not evidence.is_practised and evidence.good != RANDOM:
        sheet.warn(
            f"The learner practised for only {studies[0].games:,} games, so it may miss much."
        )


def _method(evidence: Evidence, games: int) -> str:
    studied, good = evidence.study(), evidence.good
    who = f" The good player is {good}." if evidence.games(good) else ""
    if studied and good == LEARNER:
        who = f" The good player is the learner, which practised for {studied.games:,} games."
    return f"From {games:,} games with seed {evidence.seed}. Brackets hold 95% intervals.{who}"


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
        "The most one-sided game": lambda game: is_scored and course_of_play.margin(game),
        "A draw": is_draw,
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
