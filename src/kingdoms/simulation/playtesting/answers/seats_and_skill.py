"""Are the seats fair, and how much do skill and luck count?"""

from collections import Counter
from itertools import pairwise
from statistics import fmean, median

from kingdoms.core.makeup import has_rivals
from kingdoms.running.duels import sides
from kingdoms.simulation.playtesting import questions
from kingdoms.simulation.playtesting.answers.sheet import (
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
    CARELESS,
    HASTY,
    RANDOM,
    Evidence,
    is_above,
    is_off,
    scores_decide,
    share,
)
from kingdoms.simulation.playtesting.questions import EVEN, Place, gap_for_sure
from kingdoms.simulation.reports.wording import written
from kingdoms.simulation.statistics.figures import Estimate
from kingdoms.simulation.statistics.intervals import less

SEATS = "fair_seats"


def seats(evidence: Evidence, sheet: AnswerSheet) -> None:
    """Write the chance of each seat, and of each turn in the order of play if that is drawn."""
    good, even = _judge(evidence), 1 / len(sides(evidence.rules))
    sheet.begin("Is each seat's chance fair?")
    sheet.reply(SEATS, OPEN)
    asked, ruling = questions.seats(evidence, good)
    judged = dict(zip(asked, ruling.figures, strict=False))
    if even == EVEN:
        judged |= {place._replace(number=1): _other(each) for place, each in judged.items()}
    result, verb = questions.counted(evidence)
    rows: dict[str, Estimate] = {}
    for name in evidence.tables():
        games = evidence.games(name)
        found = {
            place: judged[place] if name == good else share(place.results(games, result))
            for place in questions.places(evidence, games)
            if name == good or not place.is_turn
        }
        told = {
            place: f"{place} {verb} "
            + sheet.quote(f"{place} {verb}" + f", {name}" * (not place.is_turn), each)
            for place, each in found.items()
        }
        by_seat, by_turn = ([told[p] for p in told if p.is_turn == turn] for turn in (False, True))
        sheet.say(f"With {name} in every seat, {', '.join(by_seat)}.")
        if by_turn:
            sheet.say(f"The deal decides the order of play. There the {', the '.join(by_turn)}.")
        rows |= {f"{name}, {place}": each for place, each in found.items()}
    sheet.chart(f"How often each seat {verb}", rows, even)
    if judged:
        _judge_seats(evidence, sheet, ruling, judged, verb)
    else:
        sheet.cannot_tell(SEATS, "whether the seats are fair")
    asked, at_random = questions.seats(evidence, RANDOM)
    if at_random.found and sheet.replies[SEATS] == OPEN:
        sheet.conclude("Between random players the seats are fair.")
    if at_random.found is False and ruling.found is not False:
        place, each = _furthest(dict(zip(asked, at_random.figures, strict=True)), even)
        sheet.conclude(
            f"Beginners may find the seats unfair: between random players, {_the(place)} {verb} "
            f"{written(each)}."
        )


def _judge(evidence: Evidence) -> str:
    """Whose games decide. The quick player has most, but the good one's may be plainly unfair."""
    is_plain = questions.seats(evidence, evidence.good)[1].found is False
    return evidence.good if is_plain or not evidence.games(evidence.quick) else evidence.quick


def _judge_seats(
    evidence: Evidence,
    sheet: AnswerSheet,
    ruling: questions.Ruling,
    judged: dict[Place, Estimate],
    verb: str,
) -> None:
    even = 1 / len(sides(evidence.rules))
    is_drawn = any(place.is_turn for place in judged)
    if ruling.found is False:
        judged = {place: e for place, e in judged.items() if questions.is_unfair(e, even)}
    elif is_drawn and not any(gap_for_sure(each, even) for each in judged.values()):
        shown = {place: each for place, each in judged.items() if place.is_turn}
        judged = shown | {p: e for p, e in judged.items() if not questions.is_slight(e, even)}
    if even == EVEN and ruling.found is not False:
        judged = {place: each for place, each in judged.items() if not place.number}
    place, size = _furthest(judged, even)
    who = "good" if ruling.lineups[0].player == evidence.good else HASTY
    fares = f"between {who} players {_the(place)} {verb} {written(size)}"
    fares += "" if even == EVEN else f", where {even:.0%} is even"
    what = "the seats and the order of play" if is_drawn else "the seats"
    if ruling.found:
        sheet.reply(SEATS, YES, size)
        sheet.conclude(f"{what} are fair to within five percentage points: {fares}.")
    elif ruling.found is False:
        sheet.reply(SEATS, NO, size)
        _advise_on_seats(evidence, sheet, place, size, fares)
    else:
        sheet.reply(SEATS, SIZE if ruling.is_final else OPEN, size)
        furthest = points(max(max(e.high - even, even - e.low) for e in judged.values()))
        line = f"{what} are off by at most {furthest} either way"
        if gap_for_sure(size, even):
            how = "seem far from even" if is_large(size, even) else "are not quite even"
            line = f"{what} {how}, by at most {furthest}"
            fares += _as_before(evidence, sheet, place)
        sheet.conclude(f"{line}: {fares}.")
        if not ruling.is_final:
            sheet.cannot_tell(SEATS, "whether the seats are fair", [ruling])


def _advise_on_seats(
    evidence: Evidence, sheet: AnswerSheet, place: Place, size: Estimate, fares: str
) -> None:
    games, even = evidence.games(_judge(evidence)), 1 / len(sides(evidence.rules))
    _, verb = questions.counted(evidence)
    is_favoured = (size.value > even) == (verb == "wins")
    mend = f"Take something from {_the(place)}" if is_favoured else f"Give {_the(place)} some help"
    if evidence.rules.players == 2 and scores_decide(games):
        lead = median(2 * g.scores[place.seats(g)[0]] - sum(g.scores) for g in games)
        mend += f", such as {abs(lead):g} of its score" if is_favoured and lead >= 1 else ""
    fares += _as_before(evidence, sheet, place)
    subject = "The order of play is" if place.is_turn else "The seats are"
    sheet.advise(f"{mend}. {subject} {'very ' * is_large(size, even)}unfair: {fares}.")


def _as_before(evidence: Evidence, sheet: AnswerSheet, place: Place) -> str:
    """The end of a sentence, with how the same place fared under the old rules."""
    if evidence.is_unseen or not (before := evidence.games(evidence.good, old=True)):
        return ""  # where the rule did nothing, those are some of the same games
    result, verb = questions.counted(evidence)
    was = sheet.quote(f"{place} {verb}, old rules", share(place.results(before, result)))
    return f", against {was} under the old rules"


def _furthest(found: dict[Place, Estimate], even: float) -> tuple[Place, Estimate]:
    """The place to name. Of two that are as far out, it is the one above."""
    return max(found.items(), key=lambda pair: abs(pair[1].value - even + 1e-6))


def _other(found: Estimate) -> Estimate:
    return Estimate(1 - found.value, 1 - found.high, 1 - found.low, True)


def _the(place: Place) -> str:
    return f"the {place}" if place.is_turn else str(place)


def skill(evidence: Evidence, sheet: AnswerSheet) -> None:
    """Write how each player of the ladder fares among good ones."""
    good, is_alone = evidence.good, not has_rivals(evidence.rules)
    sheet.begin("How much is skill, and how much is luck?")
    names = dict.fromkeys([RANDOM, CARELESS, *evidence.tables()])
    ladder = {
        name: found for name in names if name != good and (found := evidence.edge(good, name))
    }
    if (ruling := questions.skill(evidence)).figures:
        ladder[RANDOM] = ruling.figures[0]
    ladder = dict(sorted(ladder.items(), key=lambda rung: rung[1].value))
    title = "outscores a good one" if is_alone else "finishes ahead of a good one"
    if told := [f"{name} {sheet.quote(f'ladder, {name}', e)}" for name, e in ladder.items()]:
        sheet.say(f"How often a player {title}: {'; '.join(told)}.")
    if CARELESS in ladder:
        sheet.say("Careless is a good player who makes half of its moves at random.")
    sheet.chart(f"A player {title}", ladder, EVEN)
    for name, found in ladder.items():
        if is_above(found, EVEN) and found.value > 0.6:
            sheet.warn(
                f"The good players are not the best: {name} beats them, at {written(found)}."
            )
    if good == RANDOM:
        sheet.say(NO_GOOD_PLAYER)
        return
    if not ruling.figures:
        sheet.cannot_tell("skill_counts", "how much skill counts")
        return
    if not is_alone:
        _luck_of_the_deal(evidence, sheet)
    is_level = not any(is_off(each, EVEN) for each in ladder.values())
    _upsets(evidence, sheet, ruling, title, is_level=is_level)


def _luck_of_the_deal(evidence: Evidence, sheet: AnswerSheet) -> None:
    if pairs := [*zip(evidence.games(evidence.good), evidence.games(RANDOM), strict=False)]:
        alike = share(float(one.ranks == other.ranks) for one, other in pairs)
        chance = fmean(one.ranks == other.ranks for (one, _), (_, other) in pairwise(pairs))
        sheet.say(
            f"A deal ends with the same places in {sheet.quote('same places', alike)} of games, "
            f"whether good or random players hold it. Two different deals do in about {chance:.0%}."
        )


def _upsets(
    evidence: Evidence, sheet: AnswerSheet, ruling: questions.Ruling, title: str, *, is_level: bool
) -> None:
    (upset,) = ruling.figures
    fares = f"a random player {title} in {written(upset)} of games"
    if before := evidence.edge(evidence.good, RANDOM, old=True):
        was = sheet.quote("ladder, random, old rules", before)
        sheet.say(f"Under the old rules, a random player {title} in {was}.")
        if is_off(less(upset, before), 0):
            fares += f", against {was} under the old rules"
    if ruling.found:
        much = ""
        if upset.high < 0.2:
            much = " a great deal"
        elif upset.low > 0.35:
            much = " a little"
        sheet.findings["skill_counts"] = True
        sheet.conclude(f"Skill counts{much}: {fares}.")
    elif ruling.found is False and is_level and evidence.is_practised:
        sheet.findings["skill_counts"] = False
        sheet.advise(
            f"Give the players a choice that matters. {_in_place_of_skill(evidence)}, and no "
            f"player found any skill: {fares}."
        )
    elif ruling.is_final:
        sheet.conclude(f"These players found little skill or none: {fares}.")
    else:
        sheet.cannot_tell("skill_counts", "how much skill counts", [ruling])


def _in_place_of_skill(evidence: Evidence) -> str:
    results = Counter(tuple(game.ranks) for game in evidence.games(RANDOM))
    for ranks, count in results.most_common(1):
        if count > 0.9 * results.total():
            return "The seat decides" if len({*ranks}) > 1 else "Nearly all games are drawn"
    return "Luck decides"
