"""Each refusal in its own words, and the notation."""

import pytest

from kingdoms.games.conquest import Commit, Recruit, Spend
from tests.games.conquest.table import part_way
from tests.games.support import play, refusal

LAND = "C1=0:7 C2=0:1# C3=0:10 A3=0:2 C4=1:2"
BATTLE = ["attack C4 from C3", "commit 1", "spend 0"]


def after(steps):
    return play(part_way(LAND, resources=[1, 0]), *BATTLE[:steps])


@pytest.mark.rule("hand-limit", "recruit-at-home", "must-pay", "army-limit", "on-the-map")
@pytest.mark.rule("own-territory", "one-wall", "joined-land", "one-stays", "attack-others")
@pytest.mark.rule("must-border", "attack-first", "must-commit", "must-spend", "must-answer")
@pytest.mark.rule("attack-cards", "own-cards", "attack-resources")
@pytest.mark.parametrize(
    ("steps", "action", "rule", "words"),
    [
        (0, "draw", "hand-limit", "Your hand is full, at 3 cards."),
        (0, "recruit 0", "recruit-at-home", "Recruit one army at least."),
        (0, "recruit 3", "must-pay", "3 armies would cost 3 resources, and you have 1."),
        (0, "recruit 4", "army-limit", "C1 has 7 armies, and can hold 10 at most."),
        (0, "fortify Z9", "on-the-map", "There is no territory 'z9' on the map."),
        (0, "fortify C4", "own-territory", "C4 is not yours."),
        (0, "fortify C2", "one-wall", "C2 has a wall already."),
        (0, "fortify C1", "must-pay", "A wall would cost 2 resources, and you have 1."),
        (0, "march C1 to Z9", "on-the-map", "There is no territory 'z9' on the map."),
        (0, "march C1 to B1", "own-territory", "B1 is not yours."),
        (0, "march B1 to C1", "own-territory", "B1 is not yours."),
        (0, "march C1 to C1", "joined-land", "The armies are in C1 already."),
        (0, "march C1 to A3", "joined-land", "Your land does not join C1 to A3."),
        (0, "march C2 to C1", "one-stays", "C2 has no army to spare: one must stay behind."),
        (0, "march C1 to C3", "army-limit", "C3 has 10 armies, and can hold 10 at most."),
        (0, "attack Z9 from C1", "on-the-map", "There is no territory 'z9' on the map."),
        (0, "attack C5 from C4", "own-territory", "C4 is not yours."),
        (0, "attack C2 from C1", "attack-others", "C2 is yours already."),
        (0, "attack C4 from C1", "must-border", "C1 does not border C4."),
        (0, "attack B1 from C2", "one-stays", "C2 has no army to spare: one must stay behind."),
        *[
            (0, action, "attack-first", "There is no battle now: an attack begins one.")
            for action in ("commit 1", "spend 0", "defend 1", "pass")
        ],
        *[
            (1, action, "must-commit", "Commit cards to your attack on C4 first.")
            for action in ("end", "draw", "gather", "recruit 1", "fortify C1", "march C1 to C2")
        ],
        (1, "commit 1 2 4", "attack-cards", "An attack takes a card, and 2 cards at most."),
        (1, "commit 3", "own-cards", "You hold 1, 2 and 4, so not 3."),
        (1, "commit 4 4", "own-cards", "You hold 1, 2 and 4, so not 4 and 4."),
        (2, BATTLE[0], "must-spend", "Say what you spend on C4 first, if only 0."),
        (2, "spend 6", "must-pay", "That would cost 6 resources, and you have 1."),
        (2, "spend 7", "attack-resources", "An attack takes 0 to 6 resources."),
        (3, "commit 1", "must-answer", "C4 is under attack: defend it, or pass."),
        (3, "defend 2", "own-cards", "You hold 1, 3 and 4, so not 2."),
    ],
)
def test_a_refusal_names_its_rule(steps, action, rule, words):
    assert refusal(after(steps), action) == (rule, words)


@pytest.mark.rule("gather-once", "attack-cards", "must-pay")
def test_refusals_that_need_another_position():
    game = part_way(hands=["", "1"], army_cost=4).play("gather")
    assert [refusal(game, action) for action in ("gather", "attack C2 from C1", "recruit 1")] == [
        ("gather-once", "You have gathered in this turn already."),
        ("attack-cards", "An attack needs a card, and you have none: draw."),
        ("must-pay", "1 army would cost 4 resources, and you have 3."),
    ]


def test_actions_built_with_impossible_fields_are_refused():
    assert refusal(after(0), Recruit(-1))[0] == "unreadable"
    assert refusal(after(1), Commit(()))[0] == "unreadable"
    assert refusal(after(2), Spend(-1))[0] == "unreadable"


@pytest.mark.rule("notation")
@pytest.mark.parametrize(
    ("steps", "written", "meant"),
    [
        (0, " ATTACK  c4 FROM c3 ", "attack C4 from C3"),
        (0, "march from c1 to c2", "march C1 to C2"),
        (0, "recruit 01", "recruit 1"),
        (1, "commit 4 1", "commit 1 4"),
        (1, "commit 4, 2", "commit 2 4"),
        (2, "spend 01", "spend 1"),
        (3, "defend 03", "defend 3"),
    ],
)
def test_loose_notation(steps, written, meant):
    assert str(after(steps).play(written).history[-1][1]) == meant


@pytest.mark.rule("notation", "unreadable")
@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("recruit some", "Say how many armies, as in 'recruit 3'."),
        ("fortify", "Name the territory, as in 'fortify C1'."),
        ("march C1 C2", "Name both territories, as in 'march C1 to B1'."),
        ("attack C2", "Name both territories, as in 'attack B1 from C1'."),
        ("commit x", "Give the cards, as in 'commit 3' or 'commit 2 4'."),
        ("spend", "Say how many resources, as in 'spend 3' or 'spend 0'."),
        ("defend 1 2", "Give one card, as in 'defend 4'."),
    ],
)
def test_a_slip_in_notation_is_shown_the_form(written, words):
    assert refusal(after(0), written) == ("unreadable", words)


@pytest.mark.parametrize(
    ("steps", "action", "facts"),
    [
        (0, "recruit 4", {"armies": 4, "home": "C1", "target": "C1", "there": 7, "limit": 10}),
        (0, "fortify C1", {"source": "C1", "cost": 2, "held": 1}),
        (0, "march C1 to Z9", {"territory": "z9"}),
        (0, "attack C4 from C1", {"target": "C4", "source": "C1"}),
        (1, "recruit 1", {"armies": 1, "battle_target": "C4"}),
        (1, "commit 3", {"cards": (3,), "seat": 0, "hand": (1, 2, 4)}),
        (2, "spend 7", {"resources": 7, "attack_resources": 6}),
        (3, "defend 2", {"card": 2, "seat": 1, "hand": (1, 3, 4)}),
    ],
)
def test_a_refusal_has_the_actions_fields_and_what_it_speaks_of(steps, action, facts):
    assert after(steps).why_not(action).facts == facts
