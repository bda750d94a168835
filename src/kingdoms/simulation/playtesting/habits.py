"""Which habits of good players are worth trying as strategies."""

from collections import Counter
from collections.abc import Sequence

from kingdoms.running.uses import kinds_of_action
from kingdoms.simulation.playtesting.evidence import FEWEST, Evidence
from kingdoms.simulation.playtesting.trial import PlayedGame

MOST_HABITS, MOST_ACTIONS = 4, 8  # but new actions may be as many as the second
USUAL = 0.75  # how often good players must follow a habit


def worth_trying(evidence: Evidence) -> list[str]:
    """Each new action, and what good players nearly always do but did not under the old rules."""
    now, before = (_counts(evidence.games(evidence.good, old=old)) for old in (False, True))
    rules, old = evidence.rules, evidence.old
    new = kinds_of_action(rules) - kinds_of_action(old or rules)
    chosen = new_actions(evidence)[:MOST_ACTIONS]
    most = max(len(chosen), MOST_HABITS)
    # To keep to an old action where a new one is its only rival is just to shun the new one.
    rest = {f"'{kind}'" for kind in [*kinds_of_action(old), "decline"]} if old and new else set()
    rates = {habit: kept / open_ for habit, (open_, kept) in now.items() if open_ >= FEWEST}
    # Of two names for one habit, the shorter is the plainer.
    for habit in sorted(rates, key=lambda habit: (-now[habit][1], len(habit), habit)):
        was_open, was_kept = before.get(habit, (0, 0))
        is_old = was_kept / was_open > rates[habit] - 0.1 if was_open >= FEWEST else habit in rest
        if rates[habit] >= USUAL and not is_old and now[habit] not in map(now.get, chosen):
            chosen.append(habit)
    return chosen[:most]


def new_actions(evidence: Evidence) -> list[str]:
    """The new kinds that good players could choose, from the one that they like best."""
    now, rules = _counts(evidence.games(evidence.good)), evidence.rules
    new = kinds_of_action(rules) - kinds_of_action(evidence.old or rules)
    habits = [habit for kind in sorted(new) if (habit := f"'{kind}'") in now]
    return sorted(habits, key=lambda habit: -now[habit][1] / now[habit][0])


def _counts(games: Sequence[PlayedGame]) -> dict[str, tuple[int, int]]:
    """How often each habit was open, and how often it was followed."""
    open_, kept = Counter[str](), Counter[str]()
    for game in games:
        for habit, (could, did) in game.habits.items():
            open_[habit] += could
            kept[habit] += did
    return {habit: (open_[habit], kept[habit]) for habit in open_}
