import pickle
from unittest.mock import ANY

import attrs
import pytest

import kingdoms
from kingdoms import Action, IllegalAction, RulesetError, new_game
from kingdoms.core.action import Resign, tidy
from tests.core.toy import Race, Roll, StepOn, race
from tests.games.support import error, legal, refusal

ONE_IS = "One legal action is 'step-on 1'."


@attrs.frozen
class Leap(Action):
    pass


@attrs.frozen
class Broken(Action):
    def __str__(self):
        return {}["notation"]


@pytest.mark.parametrize("attempt", [StepOn(2), "step-on 2", " STEP-ON \t 2\n", "2", StepOn("2")])
def test_an_action_is_known_by_value_notation_or_another_spelling(attempt):
    game = race()
    assert game.play(attempt).history[0][1] is game.legal_actions[1]


def test_tidy_notation():
    assert tidy("  Place −1 , 0\t2, 3 ") == "place -1,0 2,3"


@pytest.mark.rule("unreadable")
@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        ("fly", f"'fly' is no action of this game. {ONE_IS}"),
        ("", f"'' is no action of this game. {ONE_IS}"),
        (Leap(), "Say how far."),
        ("step-on far away", "Cannot read 'step-on far away': write it like 'step-on 1'."),
        ("roll twice", "Cannot read 'roll twice': write it like 'roll'."),
        (None, "Play an action or its notation, not None."),
        (1, "Play an action or its notation, not 1."),
        (Broken(), "This Broken is malformed."),
        (Resign(0), "Resigning is not played as an action: call resign()."),
        ("roll".ljust(201), "Notation is 200 characters at most."),
    ],
    ids=repr,
)
def test_what_cannot_be_read(attempt, words):
    assert refusal(race(), attempt) == ("unreadable", words)


def test_the_longest_notation_is_read():
    assert race().why_not("roll".ljust(200)) is None


@pytest.mark.rule("not-allowed")
def test_an_action_that_is_not_offered_gets_the_games_reason_or_a_general_one():
    assert refusal(race(), "9") == refusal(race(), StepOn(9)) == ("not-allowed", "Too far.")
    assert refusal(race(), "3") == ("not-allowed", f"'step-on 3' is not allowed now. {ONE_IS}")


def test_an_action_that_nothing_lists_or_reads_is_explained_unless_it_is_malformed():
    @kingdoms.variant("test-explaining")
    class Explaining(Race):
        def explain(self, state, action):
            return IllegalAction("not-allowed", "Backwards.") if action.paces < 0 else None

    game = new_game(Explaining)
    assert refusal(game, StepOn(-1)) == ("not-allowed", "Backwards.")
    assert refusal(game, StepOn(None)) == ("unreadable", "This StepOn is malformed.")
    assert refusal(game, StepOn(5))[1].startswith("A number in 'step-on 5' is out of range")


def test_an_action_is_recognised_by_the_list_of_all():
    @kingdoms.variant("test-listed")
    class Listed(Race):
        def all_actions(self):
            return [Leap(), StepOn(9), Resign(5)]

    game = new_game(Listed)
    assert refusal(game, "Step-On 9") == ("not-allowed", "Too far.")
    assert refusal(game, "leap") == ("not-allowed", f"'leap' is not allowed now. {ONE_IS}")
    assert refusal(game, "resign now")[1] == "Cannot read 'resign now': write it like 'resign 5'."


def forbidding(*banned):
    @kingdoms.variant("test-forbidding")
    class Forbidding(Race):
        def forbids(self, state, action):
            return IllegalAction("banned", f"No {action}.") if action in banned else None

    return Forbidding


def test_what_is_forbidden_is_struck_out_with_its_reason():
    game = new_game(forbidding(Roll(), StepOn(2), StepOn(9)))
    assert legal(game) == ["step-on 1"]
    assert refusal(game, "roll") == refusal(game, Roll()) == ("banned", "No roll.")
    assert refusal(game, "2") == ("banned", "No step-on 2.")
    assert refusal(game, "9") == ("not-allowed", "Too far.")


@pytest.mark.parametrize("answer", [False, True, "No."])
def test_forbids_must_answer_with_a_refusal(answer):
    muddled = kingdoms.variant("test-muddled")(type("M", (Race,), {"forbids": lambda *_: answer}))
    assert error(RulesetError, new_game, muddled) == (
        f"`forbids` must give an IllegalAction or None, not {answer!r}."
    )


def test_the_last_resort_stands_when_everything_is_forbidden():
    everything = forbidding(Roll(), StepOn(1), StepOn(2))
    assert legal(new_game(everything)) == ["step-on 1", "step-on 2", "roll"]

    @kingdoms.variant("test-resort")
    class Resort(everything):
        def last_resort(self, state):
            return [StepOn(0)]

    assert new_game(Resort).play("step-on 0").state.places == (0, 0)


def test_a_dead_end_still_gives_a_reason():
    @kingdoms.variant("test-dead-end")
    class DeadEnd(Race):
        def offers(self, state):
            return ()

    assert refusal(new_game(DeadEnd), "fly") == ("unreadable", "'fly' is no action of this game.")


def test_an_action_that_nothing_plays_is_named():
    @kingdoms.variant("test-unplayed")
    class Unplayed(Race):
        def offers(self, state):
            return [Leap()]

    assert error(RulesetError, new_game(Unplayed).play, "leap") == (
        "test-race+test-unplayed offers 'leap', but no part's `apply` plays it."
    )


def test_a_refusal_pickles():
    copied = pickle.loads(pickle.dumps(race().why_not("9")))
    assert (copied.rule, str(copied)) == ("not-allowed", "Too far.")


def test_explain_is_asked_once_and_only_about_actions():
    asked = []

    @kingdoms.variant("test-listening")
    class Listening(Race):
        def read(self, state, notation):
            return StepOn(7) if notation == "step-on 7" else None

        def explain(self, state, action):
            asked.append(action)

    for attempt in "fly", StepOn(7):
        new_game(Listening).why_not(attempt)
    assert asked == [StepOn(7)]


def test_what_merely_claims_to_equal_an_action_is_not_played():
    assert refusal(race(), ANY)[0] == "unreadable"
