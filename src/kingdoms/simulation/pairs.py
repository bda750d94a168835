"""How the two games of a pair differed, and what each made of the things that its rules add."""

from collections import Counter
from collections.abc import Container
from typing import Any

from kingdoms.core.declaring.question import Decline, asked
from kingdoms.core.protocol import AnyRuleset
from kingdoms.running.uses import awards, bonus_givers, bonuses, kind_name, kinds_of_action
from kingdoms.simulation.deals import AnyGame

# The most that a pair differed in: nothing, the legal actions, the result, or the moves made.
SAME, OFFERS, RESULT, MOVES = DIFFERENCES = "none", "offers", "result", "moves"

# A use is named by one of these, a space, and the action, question, bonus or variant.
OFFERED, PLAYED, EARNED, AWARDED = "offered", "played", "earned", "awarded"
ASKED, DECLINED, MISSED = "asked", "declined", "missed"
FIRST, LATER = "first", "later"  # which of several such actions a bot chose
BY_A_BOT = "+"  # after the verb, counts only the seats that do not play at random


def difference(a: AnyGame, b: AnyGame, *, ended_alike: bool) -> str:
    """Actions are compared, and not their places in the list, which a new offer shifts."""
    steps_a, steps_b = a.steps(), b.steps()
    if len(steps_a) != len(steps_b):
        return MOVES
    offered_alike = True
    for (one, first), (other, second) in zip(steps_a, steps_b, strict=True):
        if one.to_move != other.to_move or (first != second and str(first) != str(second)):
            return MOVES
        offered_alike = offered_alike and one.legal_actions == other.legal_actions
    return RESULT if not ended_alike else SAME if offered_alike else OFFERS


def count_uses(game: AnyGame, other: AnyRuleset, at_random: Container[int]) -> dict[str, int]:
    """How often each bonus, question and kind of action came up, less the actions both have."""
    uses: Counter[str] = Counter()

    def count(verb: str, name: str, seat: int | None) -> None:
        uses[f"{verb} {name}"] += 1
        if seat not in at_random:
            uses[f"{verb}{BY_A_BOT} {name}"] += 1

    # Declining is counted for each question.
    known = kinds_of_action(game.rules) & kinds_of_action(other) | {kind_name(Decline)}
    for (before, action), after in zip(game.steps(), game.moments(1), strict=True):
        if after.last_mover in before.waiting:  # people give their sealed answers in any order
            before = before.turned_to(after.last_mover)
        for name in {kind_name(kind) for kind in set(map(type, before.legal_actions))} - known:
            uses[f"{OFFERED} {name}"] += 1
        if (name := kind_name(type(action))) not in known:
            count(PLAYED, name, before.to_move)
            ways = [each for each in before.legal_actions if type(each) is type(action)]
            if len(ways) > 1 and before.to_move not in at_random:
                uses[f"{FIRST if action == ways[0] else LATER} {name}"] += 1
        if now := asked(before.state):
            uses[f"{ASKED} {now.question.name}"] += 1
            if isinstance(action, Decline):
                uses[f"{DECLINED} {now.question.name}"] += 1
    rules, state = game.rules, game.state
    for seat in range(rules.players):
        for name, points in bonuses(rules, state, seat):
            count(EARNED if points else MISSED, name, seat)
        for name, part in new_givers(rules, other).items():
            if awards(rules, part, state, seat):
                uses[f"{AWARDED} {name}"] += 1
    return dict(sorted(uses.items()))


def new_givers(rules: AnyRuleset, other: AnyRuleset) -> dict[str, Any]:
    """The variants that have a `bonuses` hook, and that the other rules lack, by name."""
    return {
        name: part for name, part in bonus_givers(rules).items() if part not in other.makeup.parts
    }
