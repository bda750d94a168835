"""Which choices are too strong, too weak or unwanted, and what to do about them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import Any

import attrs

from kingdoms.core.makeup import has_rivals
from kingdoms.core.support.words import plural
from kingdoms.simulation.choices.catalogue import TOTALS, catalogue
from kingdoms.simulation.choices.counts import (
    BONUSES,
    STRONG,
    WEAK,
    Choice,
    Scored,
    new_bonuses,
    summed,
)
from kingdoms.simulation.playtesting.answers.sheet import AnswerSheet
from kingdoms.simulation.playtesting.evidence import Evidence, top_score_wins
from kingdoms.simulation.playtesting.items.probes import Gain, Probed
from kingdoms.simulation.playtesting.items.worth import (
    FEWEST,
    FEWEST_TO_CLAIM,
    MATTERS,
    Mean,
    Worths,
    usual_of,
)
from kingdoms.simulation.reports.choices import choice_tables, is_field, price_of
from kingdoms.simulation.reports.document import SmallPrint
from kingdoms.simulation.reports.wording import MOST_NAMED, some, written
from kingdoms.simulation.statistics import intervals
from kingdoms.simulation.statistics.figures import Estimate
from kingdoms.simulation.statistics.intervals import Sums

HEADING = "Which choices are too strong, and which does nobody want?"
RISK = 0.0125  # that any claim here is wrong
UNWANTED, AT_MOST = 0.03, 0.1  # of the games that offer it: as seen, and for all that is known
FEW_VALUES = 16  # beyond which a free choice is in a deck or on a map, which is uneven by design
MOST_PLOTTED = 24
MOST_ADVICE = 3


def worths_of(evidence: Evidence, games: Sequence[Probed], wholes: Mapping[str, str]) -> Worths:
    """What the branches of these games show."""
    gains = (map(Gain._make, game.gains) for game in games)
    return Worths(gains, wholes, has_rivals=has_rivals(evidence.rules))


class Answer:
    """The figures and findings of some probed games, and the words for them."""

    def __init__(self, evidence: Evidence, games: Sequence[Probed]) -> None:
        self.evidence, self.games = evidence, games
        items, ends = catalogue(evidence.rules, evidence.old), [game.bonuses for game in games]
        self.old_values = items.old_values
        self.choices = summed(items, [game.counts for game in games], ends)
        groups = {name: choice.group for name, choice in self.choices.items()}
        wholes = {name: each.rpartition(": ")[0] for name, each in groups.items() if is_field(each)}
        self.worths, self.bonuses = worths_of(evidence, games, wholes), new_bonuses(ends)
        self.unwanted = [*self._unwanted()]
        self.judged = [*filter(self.worths.may_judge, self.choices)]
        # What a bonus is worth is found by striking out its points, so those must decide.
        self.is_scored = top_score_wins(evidence.games(evidence.good))
        self.turned = {
            name: Mean.of([(game, bonus.turned) for game, bonus in results], 1)
            for name, results in self.bonuses.items()
            if len({game for game, _ in results}) >= FEWEST_TO_CLAIM
            if self.is_scored and _is_open_to_all(results)
        }
        self._risk = RISK / max(1, len(self.judged) + len(self.turned))
        for name, choice in self.choices.items():
            measure = self._bonus if choice.group == BONUSES else self._item
            self.choices[name] = measure(name, choice)
        for name, whole in wholes.items():
            # That may be all that is wrong with the whole, which has no row if it is old.
            if self.choices[name].finding and whole in self.choices:
                self.choices[whole] = attrs.evolve(self.choices[whole], finding=None)

    def _unwanted(self) -> Iterator[str]:
        offered, taken = Counter[str](), Counter[str]()
        for game in self.games:
            for group, counts in game.counts.items():
                for name, (_, times, *_) in counts.items() if group != TOTALS else ():
                    offered[name] += 1
                    taken[name] += bool(times)
        for name, results in self.bonuses.items():
            offered[name], taken[name] = len(results), sum(any(b.points) for _, b in results)
        for name in self.choices:
            if offered[name] and taken[name] <= UNWANTED * offered[name]:
                ones = Sums.of([1] * taken[name]).with_zeros(offered[name])
                if intervals.share([ones]).high < AT_MOST:
                    yield name

    def _peers(self, name: str) -> list[str]:
        if (group := self.choices[name].group) == TOTALS:
            return []
        return [each for each in self.judged if each != name and self.choices[each].group == group]

    def _item(self, name: str, choice: Choice) -> Choice:
        worths, finding = self.worths, None
        if not (worth := worths.forced.get(name)):
            return choice
        if name in self.judged and name not in worths.optional and self.old_values(choice.group):
            finding = worths.finding_among_old(name, self._peers(name), self._risk)
        elif name in self.judged:
            finding = worths.finding(name, self._peers(name), name in self.unwanted, self._risk)
        return attrs.evolve(
            choice,
            worth=worth.wins.estimate(is_share=True) if worths.has_rivals else None,
            points=worth.lead.estimate() if worths.slope else None,
            finding=finding,
        )

    def _bonus(self, name: str, choice: Choice) -> Choice:
        earned = [
            (game, points, gain)
            for game, bonus in self.bonuses[name]
            for points, gain in zip(bonus.points, bonus.gains, strict=True)
            if points
        ]
        if len({game for game, _, _ in earned}) >= FEWEST:
            wins = Mean.of([(game, gain) for game, _, gain in earned], 1).estimate(is_share=True)
            points = Mean.of([(game, points) for game, points, _ in earned], 0).estimate()
            has_worth = self.is_scored and self.worths.has_rivals
            choice = attrs.evolve(choice, worth=wins if has_worth else None, points=points)
        others = [mean for other, mean in self.turned.items() if other != name]
        if name in self.turned and len(others) > 2:
            usual = usual_of(sorted(others, key=lambda mean: mean.value))
            if self.turned[name].less(usual).is_beyond(1, self._risk, MATTERS):
                return attrs.evolve(choice, finding=STRONG)
        return choice

    def write(self, sheet: AnswerSheet) -> None:
        """Fill in the section, and put the most urgent changes in the verdict."""
        sheet.begin(HEADING)
        found = [name for name, choice in self.choices.items() if choice.finding]
        found.sort(key=self._urgency, reverse=True)
        to_change = [*filter(self._is_for_designer, found)]
        for name in to_change[:MOST_NAMED]:
            sheet.say(self._advice(name))
        self._advise(sheet, to_change)
        for finding in STRONG, WEAK:
            if rest := self._named(to_change[MOST_NAMED:], finding):
                sheet.say(f"Also {finding}: {rest}.")
        for finding, way in (STRONG, "more"), (WEAK, "less"):
            if rest := self._named([n for n in found if n not in to_change], finding):
                sheet.say(f"Worth {way} than the usual choice, perhaps by design: {rest}.")
        for line in *self._passed_by(), *self._the_rest():
            sheet.say(line)
        if not sheet.answers[HEADING]:
            sheet.say("The table has how often each came up.")
        self._show(sheet)

    def _advise(self, sheet: AnswerSheet, names: list[str]) -> None:
        unearned = [name for name in self.unwanted if name in self.bonuses]
        advice = [*map(self._advice, names)]
        if unearned and self.evidence.is_practised:
            advice.append(f"Make {_quoted(unearned)} easier to earn: good players hardly ever do.")
        if names[MOST_ADVICE:]:
            rest = [(self._named(names[MOST_ADVICE - 1 :], f), f) for f in (STRONG, WEAK)]
            advice[MOST_ADVICE - 1 :] = [" ".join(f"Also {f}: {n}." for n, f in rest if n)]
        for sentence in advice[:MOST_ADVICE]:
            sheet.advise(sentence)

    def _named(self, names: Sequence[str], finding: str) -> str:
        return _quoted([name for name in names if self.choices[name].finding == finding])

    def _urgency(self, name: str) -> float:
        if name in self.turned:
            return self.turned[name].value - median(mean.value for mean in self.turned.values())
        return abs(self.worths.merit(name) - self._usual(name))

    def _usual(self, name: str) -> float:
        return median([*map(self.worths.merit, self._peers(name))] or [0])

    def _is_for_designer(self, name: str) -> bool:
        """Whether it is a thing to be balanced. A bid of 10 or an ace is meant to differ."""
        choice = self.choices[name]
        if not is_field(choice.group):
            return choice.group != TOTALS or bool(choice.prices)
        number = re.search(r"[ =](-?\d+)$", name)
        if choice.prices:
            return not number or any(p != (int(number[1]),) * 2 for p in choice.prices.values())
        values = sum(each.group == choice.group for each in self.choices.values())
        return values + self.old_values(choice.group) <= FEW_VALUES and not number

    def _advice(self, name: str) -> str:
        choice = self.choices[name]
        if name in self.turned:
            usual = median(mean.value for other, mean in self.turned.items() if other != name)
            turned = written(self.turned[name].estimate(is_share=True))
            return (
                f"Lower the points of '{name}'. It decides {turned} of the games that have it, "
                f"and the usual bonus {usual:.0%}."
            )
        is_strong, price = choice.finding == STRONG, price_of(choice)
        if price:
            change = f"{'Raise' if is_strong else 'Lower'} the price of '{name}'. At {price} it"
        else:
            change = f"Make '{name}' {'weaker' if is_strong else 'stronger, or drop it'}. It"
        offered = f"{choice.offered:,} times"
        taken = f"taken {choice.taken:,}" if choice.taken else "never taken"
        line = f"{change} was offered {offered} and {taken}, and taking it {_effect(choice)}"
        peers = [self.choices[peer] for peer in self._peers(name)]
        if name not in self.worths.optional:
            return f"{line}, against the others on offer."
        if not peers:
            return f"{line}."
        usual = median(each.value for peer in peers if (each := peer.worth or peer.points))
        usual = round(100 * usual if choice.worth else usual)
        size = f"{plural(abs(usual), 'point')} of {'winning chance' if choice.worth else 'score'}"
        effect = f"{'loses' if usual < 0 else 'gains'} {size if usual else 'nothing'}"
        noun = choice.group.rpartition(": ")[2] if is_field(choice.group) else "alternative"
        return f"{line}. Taking a typical {noun} {effect}."

    def _passed_by(self) -> Iterator[str]:
        names = [name for name in self.unwanted if not self.choices[name].finding]
        who = "Good players" if self.evidence.is_practised else "These players"
        if unearned := [name for name in names if name in self.bonuses]:
            yield f"{who} hardly ever earn {_quoted(unearned)}."
        if idle := [name for name in self.turned if self._is_everyones(name)]:
            yield f"Nearly everyone earns {_quoted(idle)}, and so it decides next to nothing."
        names = [name for name in names if name not in self.bonuses]
        if sound := [name for name in names if self._is_no_loss(name)]:
            yield (
                f"{who} pass {_quoted(sound)} by, but lose little or nothing when they are made "
                "to choose so. That is no reason for a change."
            )
        if unsure := [name for name in names if name not in sound]:
            yield f"{who} hardly ever take {_quoted(unsure)}, though no sure loss was found."
        never = [name for name, choice in self.choices.items() if not choice.offered]
        if never and len(self.games) >= FEWEST_TO_CLAIM:
            yield f"Never on offer in {plural(len(self.games), 'game')}: {_quoted(never)}."

    def _is_everyones(self, name: str) -> bool:
        choice = self.choices[name]
        is_usual = choice.taken > (1 - AT_MOST) * choice.offered
        return is_usual and self.turned[name].estimate().high < AT_MOST

    def _is_no_loss(self, name: str) -> bool:
        worth = self.choices[name].worth
        return worth is not None and worth.low > -2 * MATTERS

    def _the_rest(self) -> Iterator[str]:
        """What is known of the items that were tried and not named."""
        rest = [self.choices[name] for name in self.judged if not self.choices[name].finding]
        tried = {name for game in self.games for name, *_ in game.gains}
        few = [name for name in self.choices if name in tried and name not in self.judged]
        if rest:
            other = "other " * (len(rest) < len(self.judged))
            which = f" of the {len(self.judged)} that were tried enough" * bool(few)
            yield f"No {other}choice{which} is surely too strong or too weak."
        if few:
            yield f"Tried in too few games to judge: {_quoted(few)}."
        worths = [
            each.worth for each in self.choices.values() if each.group not in (TOTALS, BONUSES)
        ]
        if reaches := [(worth.high - worth.low) / 2 for worth in worths if worth]:
            reach = median(reaches)
            line = f"A choice's worth is known to about {100 * reach:.0f} points either way."
            if (longer := round((reach / MATTERS) ** 2)) > 1:
                line += (
                    f" To know it to {100 * MATTERS:.0f} takes {longer} times the games or more."
                )
            yield line

    def _show(self, sheet: AnswerSheet) -> None:
        blocks: list[Any] = sheet.blocks[HEADING]
        blocks += choice_tables(self.choices)
        blocks.append(SmallPrint(f"From {plural(len(self.games), 'game')}. {LEGEND}"))
        groups: dict[str, dict[str, Estimate]] = {}
        for name in sorted(self.judged, key=self.worths.merit, reverse=True):
            if worth := self.choices[name].worth:
                groups.setdefault(self.choices[name].group, {})[name] = worth
        for group, rows in groups.items():
            if 1 < len(rows) <= MOST_PLOTTED:
                sheet.chart(f"Winning chance gained, {group}", rows, 0)


LEGEND = (
    "When: the share of the game gone. Worth and lead: the points of winning chance, and of score "
    "over a rival, that a player gains who is made to take it, against doing without or else "
    "against the others on offer. For a bonus, what its earner would lose if it were struck out."
)


def _is_open_to_all(results: Sequence[tuple[int, Scored]]) -> bool:
    """Whether it is a goal for everyone, and not the yield of something that its owner bought."""
    return all(None not in bonus.points for _, bonus in results)


def _quoted(names: Sequence[str]) -> str:
    return some([f"'{name}'" for name in names]) if names else ""


def _effect(choice: Choice) -> str:
    """Such as `cost 9 points of winning chance (6 to 12) and 4.0 of score (3.5 to 4.5)`."""
    parts, last = list[str](), ""
    for found, scale, unit in (choice.worth, 100, "winning chance"), (choice.points, 1, "score"):
        if found:
            sign, verb = (-scale, "cost") if found.value < 0 else (scale, "gained")
            low, high = sorted([sign * found.low, sign * found.high])
            scaled = Estimate(sign * found.value, low, high)
            value, bracket, ends = written(scaled).partition(" (")
            if choice.finding == WEAK and sign > 0:
                verb += " only"
            start = f"{verb} " * (verb != last)
            parts.append(f"{start}{value} {'' if parts else 'points '}of {unit}{bracket}{ends}")
            last = verb
    return " and ".join(parts)
