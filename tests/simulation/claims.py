"""Holding a play-test's claims to the truth, for the tests and the longer sweep."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import kingdoms
from kingdoms.simulation import playtest
from tests.simulation.item_truths import Bazaar
from tests.simulation.planted import Idle, Planted


class Judged(NamedTuple):
    false: list[str]
    is_answered: bool
    is_found: bool | None  # None if there is no large effect to find


def _about_edges(found, edge):
    """Each size must hold the truth, and a yes or no must be on the right side of its line."""
    findings, gap = found.findings, edge / 100
    truths = {
        "first to move wins": 0.5 + gap,
        "seat 0 wins, greedy": 0.5,
        "ignoring, finishes ahead": 0.5 - gap,
        "always 'gamble'": 0.5,
        "never 'gamble'": 0.5 - gap,
    }
    quoted = {name: found.figures[name] for name in truths if name in found.figures}
    false = [name for name, each in quoted.items() if not each.low <= truths[name] <= each.high]
    wrong = {"fair_seats": edge > 5, "skill_counts": False, "stalls": True, "keeps_laws": False}
    if edge == 0 or edge > 5:
        wrong |= dict.fromkeys(["ignoring_loses", "dominant_strategy"], edge == 0)
    false += [name for name, claim in wrong.items() if findings[name] is claim]
    large = findings["ignoring_loses"], findings["dominant_strategy"], findings["fair_seats"]
    return false, large == (True, True, False) if edge > 5 else None


def _about_nothing(found):
    false, _ = _about_edges(found, 0)
    return false + ["rule_matters"] * bool(found.findings["rule_matters"]), None


def _about_tiles(found, weak):
    named = {name: each.finding for name, each in found.choices.items() if each.finding}
    false = [name for name in named if (name, named[name]) != (weak, "too weak")]
    return false + ["fair_seats"] * (found.findings["fair_seats"] is False), weak in named


RULES = {
    "nothing": (partial(kingdoms.ruleset, Idle), _about_nothing),
    **{
        f"edge-{edge}": (
            partial(kingdoms.ruleset, Planted, edge=edge),
            partial(_about_edges, edge=edge),
        )
        for edge in (0, 3, 10)
    },
    "overpriced": (
        partial(kingdoms.ruleset, Bazaar, mill_surcharge=1),
        partial(_about_tiles, weak="buy mill"),
    ),
}


def judged(name, seed, minutes):
    """One play-test, on a thread, which spares it the start of a process."""
    rules, judge = RULES[name]
    with ThreadPoolExecutor(1) as thread:
        found = playtest(rules(), minutes=minutes, seed=seed, workers=1, executor=thread)
    false, is_found = judge(found)
    return Judged(false, "open" not in found.replies.values(), is_found)
