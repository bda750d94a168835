import json
import pickle
import re
from random import Random
from xml.etree import ElementTree

import attrs
import pytest

import kingdoms
from kingdoms import Names, Outcome
from kingdoms.core.outcome import on_points
from kingdoms.drawing.text import in_colour, width
from tests.shipped import GAMES

NAMES = Names(["Ann", "Bo", "Cy"])


@pytest.mark.parametrize(
    ("sentence", "named"),
    [
        ("Seat 0 pays seat 2.", "Ann pays Cy."),
        ("Round 1: seat 1's turn, not seat 2's.", "Round 1: Bo's turn, not Cy's."),
        ("Seats 0, 1 and 2 win.", "Ann, Bo and Cy win."),
        ("Ask seats 0 or 1, 2 times.", "Ask Ann or Bo, 2 times."),
        ("Seat 0, 2 cards and 1 coin.", "Ann, 2 cards and 1 coin."),
        ("There is no seat 7: the seats are 0 to 2.", None),
        ("The hall seats 2 guests; unseat 1 of them.", None),
        ("One legal action is 'give seat 1'.", None),
    ],
)
def test_only_seats_are_named(sentence, named):
    assert NAMES.text(sentence) == (named or sentence)


def played(name, actions):
    game, rng = kingdoms.new_game(name, players=3, seed=1), Random(1)
    while not game.is_over and len(game.history) < actions:
        game = game.play(rng.choice(game.legal_actions))
    return game


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("actions", [9, 10_000])
def test_nothing_that_is_shown_keeps_a_seat_number(name, actions):
    game = played(name, actions)
    view, events = game.view(1), game.events(1)
    with in_colour():
        coloured = NAMES.text(view)
    data = json.dumps(NAMES.to_dict([view, *events]))
    for text in NAMES.text(view), coloured, NAMES.svg(view), data, *map(NAMES.text, events):
        assert not re.search(r"[Ss]eats? \d", text)
    assert "Bo (you)" in NAMES.text(view)
    assert "Seat 1 (you)" in str(view)


@pytest.mark.parametrize("name", GAMES)
def test_names_stay_text_and_are_written_once(name):
    names = Names(["Seat 1", "<b>&\\1{0}\x1b[2J", "山田" * 30])
    view = played(name, 9).view(0)
    words = [each.text for each in ElementTree.fromstring(names.svg(view)).iter()]
    assert {"Seat 1 (you)", "<b>&\\1{0}?[2J"} <= {*words}
    text = names.text(view)
    assert "Seat 1 (you)" in text
    assert "\x1b" not in text
    assert max(width(line) for line in text.splitlines() if "山田" * 7 not in line) <= 79


def test_a_users_own_text_and_picture_are_named():
    @attrs.frozen
    class Mine(kingdoms.View):
        def __str__(self):
            return "Seat 0 leads."

        def svg(self):
            return '<svg class="seat 0"><text>Seat 0 leads.</text></svg>'

    names = Names(["A&B", None])
    assert names.text(Mine()) == "A&B leads."
    assert names.svg(Mine()) == '<svg class="seat 0"><text>A&amp;B leads.</text></svg>'
    assert [*pickle.loads(pickle.dumps(names))] == ["A&B", "Seat 1"]


@pytest.mark.parametrize("wrong", ["Ann,Bo", {0: "Ann"}, [1, 2], ["x" * 101], None])
def test_what_are_no_names_is_refused(wrong):
    with pytest.raises(kingdoms.KingdomsError, match="name"):
        Names(wrong)


def test_every_seat_needs_a_name():
    with pytest.raises(kingdoms.KingdomsError, match="2 players, so it needs as many names, not 3"):
        NAMES.text(kingdoms.new_game("kingdomino").view(0))


def test_a_field_may_be_called_label_unless_the_property_would_hide_it():
    @attrs.frozen
    class Tag(kingdoms.Action):
        label: int

    assert (Tag(3).label, Tag(3).to_dict()["label"], NAMES.text(Tag(3))) == (3, 3, "Tag 3")
    with pytest.raises(kingdoms.RulesetError, match=r"Mine\.waiting is taken"):
        attrs.make_class("Mine", ["waiting"], (kingdoms.View,), frozen=True)


def test_a_declared_action_is_labelled_by_its_sentence_or_its_author():
    def effect(self, state, rival):
        return state

    def label(says, **more):
        effect.__name__ = "rob"
        return NAMES.text(kingdoms.action(says, rival=range(3), **more)(effect).action(1))

    assert label("Seat {seat} robs seat {rival}.") == "Rob Bo"
    assert label("Seat {seat} robs somebody.") == "Rob 1"
    assert label("Seat {seat} robs somebody.", label="Steal from seat {rival}") == "Steal from Bo"


def test_an_outcome_names_the_tie_break_that_decided():
    def outcome(*ties):
        return on_points([9, 9, 9], "end", lambda s: dict(zip("ab", ties[s], strict=True)))

    assert str(outcome((1, 0), (2, 0), (1, 5))).startswith("Seat 1 wins on the tie-break: a.")
    assert outcome((2, 0), (2, 1), (1, 5)).to_dict()["facts"] == {"tie_break": "b"}
    assert str(outcome((1, 1), (1, 1), (1, 1))) == "A draw. Scores: 9, 9, 9."


def test_words_do_not_outlive_the_result_that_they_tell():
    bare = Outcome.ranked([3, 1], "goal")
    worded = bare.worded("{result} by reaching {goal}.", goal=3)
    assert (worded, hash(worded), str(worded)) == (bare, hash(bare), "Seat 0 wins by reaching 3.")
    assert str(pickle.loads(pickle.dumps(worded))) == str(worded)
    assert Outcome(**attrs.asdict(worded)) == bare
    assert str(worded.replace(ranks=(2, 1))) == "Seat 1 wins (goal). Scores: 3, 1."


def test_the_catalogue_is_ready_for_json():
    entries = json.loads(json.dumps([entry.to_dict() for entry in kingdoms.catalogue()]))
    entry = next(entry for entry in entries if entry["name"] == "kingdomino")
    assert entry["players"] == [2, 3, 4]
    assert {"name": "size", "default": 5}.items() <= entry["options"][-1].items()
