import copy
import gc
import json
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor
from random import Random

import attrs
import pytest

import kingdoms
from kingdoms import IllegalAction, Key, KingdomsError, Outcome, RulesetError, new_game, ruleset
from kingdoms.core.action import Resign
from tests.core.toy import Race, Roll, StepOn, race
from tests.effort import EXHAUSTIVE
from tests.games.support import error, finish, refusal, told
from tests.shipped import GAMES


class Two:
    """As NumPy's integers are: not an `int`, but good as an index."""

    def __index__(self):
        return 2

    def __lt__(self, other):
        return other > 2

    def __le__(self, other):
        return other >= 2

    def __ge__(self, other):
        return other <= 2


def test_play_returns_the_next_game_and_leaves_this_one():
    start = race()
    later = start.play(StepOn(2), by=0)
    assert (start.to_move, start.state.places, start.history) == (0, (0, 0), ())
    assert (later.to_move, later.state.places, later.history) == (1, (2, 0), ((0, StepOn(2)),))
    assert later.legal_actions == (StepOn(1), StepOn(2), Roll())
    assert later.undo() is start
    assert (later.is_over, later.outcome, later.why_not("roll", by=1)) == (False, None, None)
    assert (
        error(KingdomsError, start.undo) == "There is nothing to undo: no action has been played."
    )


def test_history_has_each_action_with_its_seat():
    game = race("1", "2", "1", players=3).resign(2)
    assert game.history == ((0, StepOn(1)), (1, StepOn(2)), (2, StepOn(1)), (2, Resign(2)))


@pytest.mark.rule("game-over")
def test_a_finished_game_has_no_mover_and_refuses_everything():
    game = race("2", goal=2)
    assert (game.is_over, game.to_move, game.legal_actions) == (True, None, ())
    assert game.outcome == Outcome((1, 2), (2, 0), "goal")
    for action, by in ("roll", None), ("nonsense", 1):
        assert refusal(game, action, by) == ("game-over", "The game is over.")
    assert error(IllegalAction, game.resign, 0) == "The game is over."


@pytest.mark.rule("not-your-turn")
@pytest.mark.parametrize(("by", "shown"), [(0, "0"), (7, "7"), (True, "True"), ("1", "'1'")])
def test_the_seat_is_checked_before_the_action(by, shown):
    words = f"It is seat 1's turn, not seat {shown}'s."
    assert refusal(race("1"), "nonsense", by) == ("not-your-turn", words)


def test_why_not_keeps_no_frames_alive():
    assert race().why_not("nonsense").__traceback__ is None


def test_resigning_puts_that_seat_last_with_the_scores_as_they_stand():
    before = race("2", "1", players=3)
    game = before.resign(0)
    assert game.outcome == Outcome((3, 1, 1), (2, 1, 0), "resigned")
    assert (game.to_move, game.legal_actions, game.state) == (None, (), before.state)
    assert (game.undo(), game.setup) == (before, before.setup)
    assert told(game) == ["Seat 0 resigns.", "Seat 0 resigned, and loses. Scores: 2, 1, 0."]
    assert [event.number for event in game.events(None, since=3)] == [3, 3]


@pytest.mark.parametrize("call", ["view", "events", "resign"])
@pytest.mark.parametrize("seat", [-1, 3, True, "0", 1.0])
def test_there_is_no_such_seat(call, seat):
    words = f"There is no seat {seat!r}: the seats are 0 to 2."
    assert error(KingdomsError, getattr(race(players=3), call), seat) == words


def test_any_kind_of_integer_will_do():
    game = race("1", "1", "roll", players=3)
    assert game.view(Two()) == game.view(2)
    assert game.events(Two(), since=Two()) == game.events(2, since=2)
    assert game.resign(Two()) == game.resign(2)
    assert race(seed=Two(), players=Two()) == race(seed=2)


def test_a_view_has_the_actions_of_the_mover_alone():
    game = race("2")
    views = [game.view(seat) for seat in (0, 1, None)]
    assert [(v.seat, v.to_move, v.legal_actions) for v in views] == [
        (0, 1, ()),
        (1, 1, game.legal_actions),
        (None, 1, ()),
    ]
    assert game.resign(0).view(None).outcome == game.resign(0).outcome
    assert game.view(0).to_dict() == {
        "rules": {"game": "test-race", "variants": [], "options": {"players": 2, "goal": 10}},
        "seat": 0,
        "to_move": 1,
        "legal_actions": [],
        "outcome": None,
        "waiting": [1],
        "absent": [],
        "prompt": {"name": "move", "text": "move", "facts": {}},
        "places": [2, 0],
        "turn": 1,
        "extras": {},
    }


def test_a_view_holds_no_reference_to_its_game():
    game = race("2")
    view, watched = game.view(1), weakref.ref(game)
    del game
    gc.collect()
    assert watched() is None
    assert view.places == (2, 0)


SHOWN, HIDDEN = Key("test.shown", 0, public=True), Key("test.hidden", 0)


def test_public_keys_reach_views_and_samples_and_others_do_not():
    @kingdoms.variant("test-keys")
    class Keys(Race):
        def start(self, setup):
            return super().start(setup).put(SHOWN, 1).put(HIDDEN, 2)

    view = new_game(Keys).view(None)
    assert view.to_dict()["extras"] == {"test.shown": 1}
    assert view.sample(Random(0)).state.extras == ((SHOWN, 1),)

    @kingdoms.variant("test-redealt-keys")
    class Redealt(Keys):
        def redeal(self, view, rng):
            return super().redeal(view, rng).put(SHOWN, 5).put(HIDDEN, 6)

    sample = new_game(Redealt).view(None).sample(Random(0))
    assert sample.state.extras == ((HIDDEN, 6), (SHOWN, 5))


def test_a_sample_plays_on_without_a_past():
    view = race("2").view(1)
    sample = view.sample(Random(0))
    assert (sample.view(1), sample.history, sample.setup, sample.events(1)) == (view, (), {}, ())
    assert told(sample.play("1"), since=0) == ["Seat 1 plays step-on 1."]
    assert sample.play("1").events(0)[0].number == 1
    assert sample == view.sample(Random(0)) != view.sample(Random(1))
    assert pickle.loads(pickle.dumps(sample.play("roll"))) == sample.play("roll")


def test_a_sample_of_a_resigned_game_is_over():
    game = race("2").resign(0)
    sample = game.view(0).sample(Random(0))
    assert (sample.view(0), sample.history) == (game.view(0), ())
    assert repr(sample) == "<Game of test-race, 2 players, 0 actions, over: resigned>"
    assert pickle.loads(pickle.dumps(sample)) == sample


def test_events_are_numbered_and_seen_seat_by_seat():
    game = race("1", "roll", setup={"chance": [4]}, goal=4)
    assert [(event.number, str(event)) for event in game.events(1)] == [
        (0, "Began."),
        (1, "Seat 0 plays step-on 1."),
        (2, "Seat 1 plays roll."),
        (2, "Rolled: seat 1, face 4."),
        (2, "Seat 1 wins (goal). Scores: 1, 4."),
    ]
    assert len(game.events(0)) == len(game.events(None)) == 4
    assert [len(game.events(1, since=since)) for since in (1, 2, 3, 10**9)] == [4, 3, 0, 0]
    assert game.events(0)[1].to_dict() == {
        "type": "played",
        "text": "Seat 0 plays step-on 1.",
        "number": 1,
        "seat": 0,
        "action": {"type": "step-on", "notation": "step-on 1", "label": "Step on 1", "paces": 1},
    }
    assert json.dumps([event.to_dict() for event in game.events(1)])


@pytest.mark.parametrize("since", [-1, True, "1", 1.0, None])
def test_since_is_an_actions_number(since):
    words = f"since must be an action's number, 0 or more, not {since!r}."
    assert error(KingdomsError, race().events, 0, since=since) == words


def test_events_replay_only_the_actions_asked_for():
    applied = []

    @kingdoms.variant("test-counted")
    class Counted(Race):
        def apply(self, state, action):
            applied.append(action)
            return super().apply(state, action)

    game = new_game(Counted).play("1").play("1").play("2")
    applied.clear()
    game.events(None, since=3)
    assert applied == [StepOn(2)]


def test_only_events_may_be_told():
    @kingdoms.variant("test-chatty")
    class Chatty(Race):
        def narrate(self, state, action):
            return "Went."

    assert error(RulesetError, new_game(Chatty).play("1").events, 0) == (
        "`tell` and `narrate` deal in Events, not 'Went.'."
    )


@pytest.mark.parametrize(
    ("base", "name"),
    [
        *[(kingdoms.Event, name) for name in ("number", "type", "text")],
        *[(kingdoms.Action, name) for name in ("type", "notation")],
    ],
)
def test_a_field_that_would_be_lost_is_refused(base, name):
    assert error(RulesetError, attrs.make_class, "Paid", ["seat", name], (base,)) == (
        f"Paid.{name} is taken: give it another name."
    )


def test_a_rematch_is_told_the_set_up_and_the_outcome():
    game = race("2", goal=2, players=3, setup={"first": 2})
    assert game.rematch(seed=5) == race(seed=5, goal=2, players=3, setup={"first": 0})
    assert game.undo().rematch().setup["first"] == 2
    assert game.rematch().setup != game.rematch().setup


def test_an_unfinished_game_counts_as_a_draw_for_its_rematch():
    seen = []

    @kingdoms.variant("test-rematch")
    class Watching(Race):
        def rematch(self, setup, outcome):
            seen.append(outcome)
            return {}

    new_game(Watching).play("2").rematch()
    assert seen == [Outcome((1, 1), (0, 0), "unfinished")]


def test_the_set_up_is_copied_in_and_out():
    given = {"chance": [6, 6]}
    game = race(setup=given)
    given["chance"].clear()
    game.setup["chance"].clear()
    assert game.setup == {"first": 0, "chance": [6, 6]}


def test_games_are_equal_when_rules_start_and_actions_are():
    game = race("1", "1", "2", "1")
    assert game == race("1", "1", "2", "1")
    assert hash(game) == hash(race("1", "1", "2", "1"))
    assert game.state == race("2", "1", "1", "1").state
    others = [race("2", "1", "1", "1"), game.undo(), race("1", "1", "2", "1", goal=11), "a game"]
    others += [race("1", "1", "2", "1", seed=2), game.view(0).sample(Random(0))]
    assert game not in others
    assert race().resign(0) != race().resign(1)
    assert len({hash(race()), hash(race("1")), hash(race("2")), hash(race(goal=9))}) == 4


def test_values_are_frozen_and_copy_for_free():
    game = race("1")
    for value in game, game.state, game.view(0), game.rules, game.legal_actions[0]:
        assert copy.copy(value) is copy.deepcopy(value) is value
        assert pickle.loads(pickle.dumps(value)) == value
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            value.turn = 1


def test_a_pickle_keeps_the_set_up_and_a_resignation():
    game = race("roll", "2").resign(1)
    copied = pickle.loads(pickle.dumps(game))
    assert kingdoms.dumps(copied) == kingdoms.dumps(game)
    assert copied.events(0) == game.events(0)


def test_a_game_shows_its_spectators_view():
    game = race("1")
    assert repr(game) == "<Game of test-race, 2 players, 1 action, seat 1 to move>"
    assert str(game) == str(game.view(None))
    assert game._repr_svg_() == game.view(None).svg() == game.view(None)._repr_svg_()


@pytest.mark.parametrize("length", [3000, pytest.param(100_000, marks=EXHAUSTIVE)])
def test_a_very_long_game_needs_no_recursion(length):
    game = race(goal=1_000_000)
    for _ in range(length):
        game = game.play(game.legal_actions[0])
    copied = pickle.loads(pickle.dumps(game))
    assert (copied, hash(copied)) == (game, hash(game))
    assert f"{length} actions" in repr(game)
    assert kingdoms.loads(kingdoms.dumps(game)) == game
    watched = weakref.ref(game.undo())
    del game
    assert watched() is None


@pytest.mark.parametrize("name", GAMES)
def test_threads_may_share_a_game(name):
    start = new_game(name, seed=1)

    def play_out(seed):
        game = finish(start, Random(seed))
        return game, game.events(0), game.view(0).to_dict()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(play_out, range(16))) == [*map(play_out, range(16))]


def test_a_built_ruleset_takes_no_other_options():
    rules = ruleset(Race, goal=5)
    assert new_game(rules, goal=5).rules is rules
    assert error(RulesetError, new_game, rules, goal=6, players=2) == (
        "This ruleset is built already. To change goal and players, use its replace()."
    )


def test_a_sample_keeps_every_public_key():
    other = Key("test.other", 0, public=True)
    view = race().view(0).put(SHOWN, 1).put(other, 2)
    assert view.sample(Random(0)).state.extras == view.extras
    assert "legal_actions" not in repr(view)


def test_a_spectator_cannot_play():
    assert refusal(race(), "roll", by=None) == ("not-your-turn", "A spectator cannot play.")
