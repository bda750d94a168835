"""An action that is declared once gives its offers, refusals, events, notation and numbers."""

import pickle
from itertools import product
from pathlib import Path

import attrs
import cloudpickle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kingdoms
from kingdoms import Key, RulesetError, action, among, need
from kingdoms.core.declaring.action_table import declared_by, refusal
from kingdoms.games.conquest import Conquest
from kingdoms.games.game_of_kingdoms.variants import passing, showing
from kingdoms.games.kingdomino import Kingdomino, Terrain
from kingdoms.testing import positions
from tests.games.support import legal, told

FLAG = Key("test.flag", None, public=True)


def flags():
    @kingdoms.variant("test-flags")
    class Flags(Kingdomino):
        @action(
            "Seat {seat} plants a flag on {square}, for {cost}.",
            need("one-flag", "The flag is planted.", lambda state: not state.get(FLAG)),
            need("off-centre", "Not on {square}.", lambda square: square != (1, 1)),
            among("near", "{square} is too far.", square=lambda: [(1, 1), (0, 1), (1, 0)]),
            need("cheap", lambda cost: f"{cost} is too dear.", lambda cost: cost < 2),
            square=product(range(3), repeat=2),
            cost=lambda square, is_big: square[0] + is_big,
        )
        def plant_flag(self, state, square, is_big: bool):
            return state.put(FLAG, (square, is_big))

    return Flags


def test_the_offers_are_the_candidates_that_meet_every_condition():
    offered = [each for each in legal(kingdoms.new_game(flags(), seed=1)) if "flag" in each]
    assert offered == ["plant-flag 0,1 False", "plant-flag 0,1 True", "plant-flag 1,0 False"]


@pytest.mark.parametrize(
    ("notation", "rule", "text"),
    [
        ("plant-flag 1,1 false", "off-centre", "Not on 1,1."),
        ("Plant-Flag 2, 2 false", "near", "2,2 is too far."),
        ("plant-flag 1,0 true", "cheap", "2 is too dear."),
    ],
)
def test_the_first_condition_that_fails_is_the_refusal(notation, rule, text):
    refused = kingdoms.new_game(flags(), seed=1).why_not(notation)
    assert (refused.rule, str(refused)) == (rule, text)


def test_the_effect_the_event_and_the_record():
    game = kingdoms.new_game(rules := flags(), seed=1).play("plant-flag 0,1 true")
    assert game.state.get(FLAG) == ((0, 1), True)
    assert told(game) == [f"Seat {game.to_move} plants a flag on 0,1, for 1."]
    (event,) = game.events(None, since=1)
    assert isinstance(event, rules.plant_flag.event)
    assert event.to_dict().keys() == {"type", "text", "number", "seat", "square", "cost"}
    assert game.history[0][1] == rules.plant_flag.action((0, 1), True)
    assert game.why_not("plant-flag 0,1 true").facts == {"square": (0, 1), "is_big": True}
    assert kingdoms.loads(kingdoms.dumps(game)) == game


def test_every_value_is_numbered_after_the_games_own():
    base = [*kingdoms.ruleset("kingdomino").all_actions()]
    every = [*kingdoms.ruleset(flags()).all_actions()]
    assert every[: len(base)] == base
    assert len({*every[len(base) :]}) == len(every) - len(base) == 18


def test_candidates_are_offered_once_each_and_a_set_in_a_fixed_order():
    @kingdoms.variant("test-say")
    class Say(Kingdomino):
        @action("", among("held", "", count=lambda: (2, 1, 2)), word={*"cab"}, count=[1, 2, 2])
        def say(self, state, count, word):
            return state

    said = [f"say {count} {word}" for count in (2, 1) for word in "abc"]
    assert legal(kingdoms.new_game(Say, seed=1))[-6:] == said
    assert [*map(str, kingdoms.ruleset(Say).all_actions())][-6:] == sorted(said)


def offered(*conditions, **keywords):
    @kingdoms.variant("test-pick")
    class Pick(Kingdomino):
        @action("", *conditions, a=range(3), b=range(3), **keywords)
        def pick(self, state, a, b):
            return state

    game = kingdoms.new_game(Pick, seed=1)
    return game, [each.removeprefix("pick ") for each in legal(game) if "pick" in each]


def crash():
    raise AssertionError("An earlier condition rules this out.")


@pytest.mark.parametrize(
    "before",
    [
        [among("empty", "", a=lambda: ())],
        [need("never", "", lambda a: a > 5)],
        [among("some", "", a=lambda: [1, 2]), need("never", "", lambda a, b: a + b > 5)],
        [among("some", "", b=lambda: [1]), among("other", "", b=lambda: [2])],
    ],
)
@pytest.mark.parametrize(
    "after",
    [
        need("later", "", crash),
        need("later", "", lambda a: crash()),
        need("later", "", lambda fact: fact),
        among("later", "", a=crash),
        among("later", "", b=lambda fact: fact),
    ],
)
def test_a_condition_can_rely_on_every_earlier_one(before, after):
    assert offered(*before, after, fact=crash)[1] == []


def test_a_later_among_narrows_a_field_and_orders_it():
    conditions = [
        need("not-one", "", lambda double: double != 2),
        among("falling", "", a=lambda: [2, 1, 0]),
        among("beneath", "", b=lambda a: range(a + 1)),
        among("even", "", a=lambda b: [b, b + 2]),
    ]
    assert offered(*conditions, double=lambda a: 2 * a)[1] == ["2 0", "2 2", "0 0"]


@attrs.frozen
class Say(kingdoms.Action):
    word: str


def saying(*conditions, **values):
    @kingdoms.variant("test-own-class")
    class Saying(Kingdomino):
        @action("", *conditions, action=Say, **values)
        def say(self, state, word):
            return state

    return [each for each in legal(kingdoms.new_game(Saying, seed=1)) if "say" in each]


def test_an_action_of_ones_own_class_is_offered_once_too():
    held = among("held", "", word=lambda: "bab")
    assert saying(held, word="ab") == saying(held) == ["say b", "say a"]
    with pytest.raises(RulesetError, match="names word before its `among`: put that first"):
        saying(need("some", "", lambda word: word), among("held", "", word=lambda: "ab"))


@pytest.mark.parametrize(
    ("sentence", "label"),
    [
        ("Seat {seat} robs their own bank.", "Rob your own bank"),
        ("Seat {seat} robs the leader of their crown.", "Rob"),
    ],
)
def test_a_label_says_your_only_of_what_is_the_movers(sentence, label):
    def rob(self, state):
        return state

    assert action(sentence)(rob).action().label == label


def test_an_enum_needs_no_values():
    @kingdoms.variant("test-call")
    class Call(Kingdomino):
        @action("Seat {seat} calls {terrain}.")
        def call(self, state, terrain: Terrain):
            return state

    assert legal(kingdoms.new_game(Call, seed=1))[-6:] == [f"call {each}" for each in Terrain]


def test_a_class_that_has_no_import_path_travels_whole():
    game = kingdoms.new_game(flags(), seed=1).play("plant-flag 0,1 true")
    assert pickle.loads(cloudpickle.dumps(game)).state == game.state
    assert pickle.loads(pickle.dumps(passing.Pass(None))) == passing.Pass(None)


def test_hooks_written_by_hand_work_beside_and_over_declared_actions():
    @kingdoms.variant("test-both")
    class Both(flags()):
        @action("Seat {seat} waves.")
        def wave(self, state):
            return state

        def offers(self, state):
            return [each for each in super().offers(state) if "True" not in str(each)][-1:]

    game = kingdoms.new_game(Both, seed=1)
    assert legal(game) == ["plant-flag 1,0 False", "wave"]
    assert [*Both.offers(game.rules, game.state)] == [*game.legal_actions]


def effect(self, state, count):
    return state


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda: action("Hello.")(effect), "every value that count can ever have"),
        (lambda: action("Hi.", count=lambda state: [1])(effect), r"among\(rule, reason, count="),
        (lambda: action("{cuont}", count=[1])(effect), "'cuont'. Did you mean 'count'"),
        (lambda: action("{state.deck}", count=[1])(effect), "cannot tell the table its whole"),
        (lambda: action("{count", count=[1])(effect), "braces"),
        (lambda: action("Hi.", need("a", "", lambda s: s), count=[1])(effect), "called 's'"),
        (lambda: action("Hi.", lambda state: 1, count=[1])(effect), r"takes need\(…\)"),
        (lambda: action("", among("a", "", n=lambda: [1]), count=[1])(effect), "no parameter n"),
        (lambda: action("Hi.")(lambda self: 1), "must take `self` and `state`"),
        (lambda: action(need("a", "", lambda: 1)), "its sentence first"),
        (lambda: type("Bare", (Kingdomino,), {"go": action(effect)}), "its sentence first"),
        (lambda: need("Not An Id", "", lambda: 1), "A rule id is"),
        (lambda: need("a", "", True), "must be a function"),
        (lambda: among("a", ""), "takes one field"),
        (
            lambda: type("Mine", (Conquest,), {"draw": action("Hi.", count=[1])(effect)}),
            "the name of a hook.*call it draw_",
        ),
    ],
)
def test_a_mistake_is_named_where_it_is_declared(declare, message):
    with pytest.raises(RulesetError, match=message):
        declare()


def test_two_variants_cannot_declare_one_action():
    for name in "test-one", "test-other":
        kingdoms.variant(name)(type("Go", (Kingdomino,), {"go": action("", count=[1])(effect)}))
    with pytest.raises(RulesetError, match="both are the action 'effect'"):
        kingdoms.ruleset("test-one+test-other")


@settings(max_examples=25)
@given(st.sampled_from([("showing", showing.Showing), ("passing", passing.Passing)]), st.data())
def test_the_loops_agree_with_the_conditions_tried_one_by_one(rules, data):
    game = data.draw(positions(rules[0], players=3))
    for declared in declared_by(rules[1]):
        every = [each for each in game.rules.all_actions() if type(each) is declared.action]
        allowed = {each for each in every if not refusal(declared, game.rules, game.state, each)}
        assert allowed == {each for each in game.legal_actions if type(each) is declared.action}


def test_passing_is_short():
    assert len(Path(passing.__file__).read_text(encoding="utf-8").splitlines()) <= 35


def test_an_action_answers_one_question_and_cannot_be_called():
    def wait(self, state):
        return state

    with pytest.raises(kingdoms.RulesetError, match="answers one Question"):
        kingdoms.action("", answers=[kingdoms.Question("a", "a")])(wait)
    with pytest.raises(kingdoms.RulesetError, match="cannot be called: move its work"):
        kingdoms.action("")(wait)(None)
