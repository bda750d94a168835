"""Any two or three variants are refused as a stack, or give together what they give alone."""

from collections import Counter
from random import Random
from textwrap import indent

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import kingdoms
from kingdoms import RulesetError

PRELUDE = """
from types import SimpleNamespace
from kingdoms import IllegalAction, Key, Mark, variant
from kingdoms.games.kingdomino import Bonus, Claim, Kingdomino
def made():
    deck = [{n} * 1000, {n} * 2000]
    return Key("{key_name}", None, among=deck, per_seat=True, public=True, dealt=True)
"""

# Where the key stands: its line in the module, its line in the class, and how the code reaches it.
KEYS = {
    "body": ("", "COINS = made()", "self.COINS"),
    "by class": ("", "COINS = made()", "Rule.COINS"),
    "module": ("COINS = made()", "", "COINS"),
    "holder": ("class Keys:\n    GOAL = made()", "", "Keys.GOAL"),
    "dict": ("ALL = {**dict.fromkeys(range(40)), 7: made()}", "", "ALL[7]"),
    "helper": ("COINS = made()\ndef find():\n    return COINS", "", "find()"),
    "namespace": ("ODD = SimpleNamespace(key=made())", "", "ODD.key"),
    "by text": ("COINS = made()", "", "globals()['COINS']"),
}
STRAYS = {"namespace", "by text"}
CALLS = {"always": "True", "never": "False", "sometimes": "len(state.current) % 2"}

BODY = """
def {helper}(self):
    return 10 ** {n}

def bonuses(self, state, seat):
    if {bonuses}:
        yield from super().bonuses(state, seat)
    yield Bonus("{name}", self.{helper}() + state.get({key}[seat]))

def forbids(self, state, action):
    if isinstance(action, Claim) and action.number % 8 == {n}:
        return IllegalAction("{name}", "Not that one.")
    return super().forbids(state, action) if {forbids} else None

def invariants(self, state):
    return (super().invariants(state) if {invariants} else dict()) | dict(own_{n}={n} != 2)

def marks_to_draw(self, view):
    yield Mark("{name}")
"""

# A hook that does not add up. Each way leaves one tie-break of its own.
TIE_BREAKS = {
    "none": "",
    "calls": "def tie_breaks(self, s, n):\n    return super().tie_breaks(s, n) | dict(t{n}=0)",
    "by helper": (
        "def tie_breaks(self, s, seat):\n    return self._ties{n}(s, seat) | dict(t{n}=0)\n"
        "def _ties{n}(self, s, seat):\n    return super().tie_breaks(s, seat)"
    ),
    "hides": (
        "def tie_breaks(self, s, seat):\n    return dict(t{n}=0)\n"
        "def _unused{n}(self, s, seat):\n    return super().tie_breaks(s, seat)"
    ),
}

recipes = st.fixed_dictionaries({
    "helper": st.sampled_from(["_own{n}"] * 4 + ["_pts", "__pts"]),
    "key_name": st.sampled_from(["rule-{n}.coins"] * 6 + ["coins"]),
    "key": st.sampled_from(["body", "body", *KEYS]),
    "ties": st.sampled_from(["none", "calls", *TIE_BREAKS]),
    **dict.fromkeys(["bonuses", "forbids", "invariants"], st.sampled_from([*CALLS.values()])),
})  # fmt: skip


def written(n, recipe):
    """The variant of a recipe, from a module of its own."""
    outside, inside, key = KEYS[recipe["key"]]
    words = {name: text.format(n=n) for name, text in recipe.items()}
    words |= {"n": n, "name": f"rule-{n}", "key": key}
    body = f"{inside}\n{BODY}\n{TIE_BREAKS[recipe['ties']]}".format(**words)
    head = f"@variant('rule-{n}')\nclass Rule(Kingdomino):"
    module = {"__name__": f"rule_{n}"}
    exec("\n".join([PRELUDE.format(**words), outside, head, indent(body, "    ")]), module)
    return module["Rule"]


def must_be_refused(stack):
    helpers = Counter(recipe["helper"] for recipe in stack)
    names = [r["key_name"] for r in stack if r["key"] not in STRAYS]
    ties = [recipe["ties"] for recipe in stack if recipe["ties"] != "none"]
    is_shared = helpers["_pts"] > 1 or helpers["__pts"] > 1 or names.count("coins") > 1
    return is_shared or "hides" in ties[1:]


def effects(rules, game):
    state, offers = game.state, game.rules.offers(game.state)
    return {
        "bonuses": [*rules.bonuses(state, 0)],
        "forbidden": [action for action in offers if rules.forbids(state, action)],
        "false": [name for name, holds in rules.invariants(state).items() if not holds],
        "own facts": [name for name in rules.invariants(state) if name.startswith("own")],
        "marks": [*rules.marks_to_draw(game.view(0))],
        "ties": [name for name in rules.tie_breaks(state, 0) if len(name) == 2],
    }


@settings(max_examples=150, suppress_health_check=[*HealthCheck])
@given(st.lists(recipes, min_size=2, max_size=3), st.integers(0, 99))
def test_a_stack_is_refused_or_gives_what_its_parts_give(stack, seed):
    parts = [written(n, recipe) for n, recipe in enumerate(stack, 1)]
    if must_be_refused(stack):
        with pytest.raises(RulesetError, match=r"rule-\d (and|hides) rule-\d"):
            kingdoms.ruleset(*parts)
        return
    game, rng = kingdoms.new_game(kingdoms.ruleset(*parts), seed=seed), Random(seed)
    if any(recipe["key"] in STRAYS for recipe in stack):
        with pytest.raises(RulesetError, match="belongs to no class"):
            game.rules.scores(game.state)
        return
    for _ in range(6):
        alone = [effects(kingdoms.ruleset(part), game) for part in parts]
        for what, together in effects(game.rules, game).items():
            assert Counter(together) == Counter(item for each in alone for item in each[what]), what
        game = game.play(rng.choice(game.legal_actions))
