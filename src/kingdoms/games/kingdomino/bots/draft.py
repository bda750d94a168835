"""What a claim leaves to the kings that claim after it."""

from collections.abc import Sequence
from functools import cache
from math import exp

from kingdoms.games.kingdomino.bots.planner import Layout, Planner, claimers
from kingdoms.games.kingdomino.pieces import Domino
from kingdoms.games.kingdomino.state import State
from kingdoms.search.thinking import partners_of

FEW = 5  # the most free dominoes for which every way to share them out is tried


def rest_of_round(
    planners: Sequence[Planner], state: State, seat: int, own: dict[Domino, list[Layout]]
) -> dict[Domino, float]:
    """For each claim, what the round's later claims would add to the seat's lead.

    Args:
        planners: Each seat's planner.
        state: The position.
        seat: The seat that is about to claim.
        own: Its best layouts with each domino that it might claim.
    """
    later, clock = claimers(state), planners[seat].clock
    if seat in later:
        later.remove(seat)
    nothing = dict.fromkeys(own, 0.0)
    if not later or len(own) == 1 or clock.is_up():
        return nothing

    layouts, outlooks = {seat: own}, {}
    for rival, planner in enumerate(planners):
        if rival != seat and (rival in later or len(planners) > 2):
            found = planner.by_claim([planner.begin(state)])
            if clock.is_up():
                return nothing
            layouts[rival] = {domino: best for domino, best in found.items() if domino}
            outlooks[rival] = sum(best[0].worth for best in found.values()) / len(found)
    rules = planners[seat].rules
    partners = partners_of(rules, seat)
    rivals = {each: outlook for each, outlook in outlooks.items() if each not in partners}
    threats = _threats(rivals, len(state.deck) // rules.deal_size())
    free = [domino for domino, king in state.upcoming if king is None]
    values = {
        each: {domino: planners[each].value(best[0], domino) for domino, best in found.items()}
        for each, found in layouts.items()
    }
    values[seat] = dict.fromkeys(free, min(values[seat].values())) | values[seat]
    is_thorough = planners[seat].width > 1 and len(free) <= FEW and len(own) == len(free)

    @cache
    def pair(each: int, low: Domino, high: Domino) -> float:
        best = planners[each].extend(layouts[each][low][:2], [high])[0]
        return planners[each].value(best, low, high)

    def gain(each: int, picks: dict[Domino, int], domino: Domino) -> float:
        """What a claim is worth. Two dominoes may help each other, or want the same place."""
        earlier = [other for other, owner in picks.items() if owner == each]
        if is_thorough and len(earlier) == 1 and not clock.is_up():
            return pair(each, *sorted([*earlier, domino])) - values[each][earlier[0]]
        return values[each][domino]

    def lead(seats: Sequence[int], picks: dict[Domino, int]) -> float:
        left = [domino for domino in free if domino not in picks]
        if not seats or not left:
            return 0.0
        each = seats[0]
        if each != seat and (len(planners) > 2 or len(free) > FEW):
            left = [max(left, key=values[each].__getitem__)]  # it minds only its own kingdom
        weight = 1 if each == seat or each in partners else -threats[each] * (1 + len(partners))
        leads = [weight * gain(each, picks, d) + lead(seats[1:], picks | {d: each}) for d in left]
        return max(leads) if each == seat else min(leads)

    found_leads = {domino: lead(later, {domino: seat}) for domino in own}
    return nothing if clock.is_up() else found_leads


def _threats(outlooks: dict[int, float], rounds_left: int) -> dict[int, float]:
    """Roughly each rival's chance of ending as the best of them."""
    doubt, highest = 2.0 + rounds_left, max(outlooks.values(), default=0.0)
    odds = {seat: exp((outlook - highest) / doubt) for seat, outlook in outlooks.items()}
    return {seat: chance / sum(odds.values()) for seat, chance in odds.items()}
