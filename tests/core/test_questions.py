"""Questions: who is asked, in what order, and what waits for the answers."""

import pickle
from itertools import permutations
from random import Random

import pytest

import kingdoms
from docs.examples.auction import Auction
from docs.examples.bidding import Bidding
from docs.examples.tribute import Tribute
from kingdoms import IllegalAction, Key, Question, RulesetError, action, need, step
from kingdoms.encoding.encoder import Encoder
from kingdoms.games.conquest import Conquest
from kingdoms.games.game_of_kingdoms import GameOfKingdoms
from kingdoms.games.kingdomino import Kingdomino
from tests.effort import CHECKS
from tests.games.support import legal, play, told

LOG = Key("test.log", (), public=True)


def asking(name, game=Kingdomino, hook="claim", seats=(1,), is_able=lambda: True, **how):
    """A variant that asks in one hook, and whose answer is logged."""
    question = Question(f"test.{name}", f"say {name}", **how)

    def answer(self, state, seat):
        assert self.to_move(state) == seat
        return state.put(LOG, (*state.get(LOG), f"{name} {seat}"))

    def asks(self, state, *rest, **more):
        return getattr(super(cls, self), hook)(question.ask(state, *seats), *rest, **more)

    answer.__name__ = name
    said = action(f"Seat {{seat}} says {name}.", need("able", "No.", is_able), answers=question)
    cls = type(name.title(), (game,), {hook: asks, name: said(answer)}, replaces=hook)
    return kingdoms.variant(f"test-{name}")(cls)


def first(game, count=1):
    for _ in range(count):
        game = game.play(game.legal_actions[0])
    return game


def tribute():
    return first(kingdoms.new_game(Tribute, players=3, seed=1), 2)


def test_an_answer_can_ask_another_seat_and_play_then_goes_on():
    game = tribute()
    assert (game.to_move, legal(game)) == (2, ["demand 0", "demand 1", "decline"])
    game = game.play("demand 0")
    assert (game.to_move, game.waiting, legal(game)) == (0, (0,), ["pay 1", "pay 2"])
    prompt = {"name": "tribute.pay", "text": "pay seat 2 one or two gold", "facts": {"lord": 2}}
    assert game.view(1).to_dict()["prompt"] == prompt
    assert "Seat 0 to pay seat 2 one or two gold." in str(game.view(1))
    assert "Seat 0 to pay seat 2" in game.view(1).svg()
    game = game.play("pay 2")
    assert [game.state.get(Tribute.GOLD[seat]) for seat in range(3)] == [1, 3, 5]
    assert (game.to_move, game.view(0).prompt.name) == (1, "place")
    assert told(tribute().play("decline")) == ["Seat 2 declines."]


@pytest.mark.rule("answer-first", "not-asked")
def test_only_answers_are_played_and_only_when_asked():
    game = tribute()
    refused = game.why_not("place 0,1 0,2")
    assert (refused.rule, str(refused)) == (
        "answer-first",
        "You are asked to demand tribute from a rival: answer that first, if only with 'decline'.",
    )
    assert game.why_not("pay 1").rule == "answer-first"
    assert game.why_not("demand 2").rule == "a-rival"
    assert {game.undo().why_not(each).rule for each in ("pay 1", "decline")} == {"not-asked"}


def test_a_waiting_question_is_part_of_the_position():
    game = tribute().play("demand 0")
    assert kingdoms.loads(kingdoms.dumps(game)).state == game.state
    assert pickle.loads(pickle.dumps(game.state)) == game.state != game.undo().state
    assert legal(game.view(1).sample(Random(0))) == legal(game)
    encoder = Encoder(game.rules)
    assert encoder.lengths["question tribute.pay"] == 1 + 3 + 4
    assert [*game.rules.encode(game.view(0))["question tribute.pay"]] == [1, 1, 0, 0, 0, 0, 1, 0]


def test_questions_of_several_variants_queue_in_the_order_asked():
    rules = kingdoms.ruleset(asking("aye", seats=(1, 0)), asking("nay", seats=(2,)), players=3)
    game = first(kingdoms.new_game(rules, seed=1), 5)
    assert game.state.get(LOG) == ("nay 2", "aye 1", "aye 0")


def test_an_answers_question_comes_before_those_that_wait():
    rules = kingdoms.ruleset(asking("aye"), Tribute, players=3)
    game = first(kingdoms.new_game(rules, seed=1), 5)
    assert [str(each) for _, each in game.history[2:]] == ["demand 0", "pay 1", "aye"]


def test_the_next_column_waits_for_the_answer():
    game = first(kingdoms.new_game(asking("aye"), players=3, seed=1), 8)
    assert (legal(game), game.state.current) == (["aye"], ())
    assert all(slot.king is not None for slot in game.state.upcoming)
    after = game.play("aye")
    assert after.state.current == game.state.upcoming
    assert [line[:6] for line in told(after)] == ["Seat 1", "Dealt:"]


def test_the_end_waits_for_the_answer():
    game = kingdoms.new_game(asking("aye", hook="lift_king"), size=3, seed=1)
    while not game.is_over:
        game = first(game)
    assert str(game.history[-1][1]) == "aye"


def test_a_take_waits_for_the_seats_that_are_asked_in_turn():
    rules = asking("aye", GameOfKingdoms, "take", seats=(2, 0))
    game = first(kingdoms.new_game(rules, players=3, seed=1)).play("take")
    assert (game.to_move, len(game.state.table)) == (2, 1)
    assert (game.play("aye").to_move, len(game.play("aye").state.table)) == (0, 1)
    assert play(game, "aye", "aye").state.table == ()


def test_a_seat_with_no_answer_is_not_asked():
    for name, optional in ("aye", False), ("nay", True):
        rules = asking(name, is_able=lambda: False, optional=optional)
        assert first(kingdoms.new_game(rules, seed=1), 2).view(0).prompt.name == "place"


def test_forbids_applies_to_answers():
    @kingdoms.variant("test-mean")
    class Mean(Tribute):
        def forbids(self, state, action):
            if str(action) == "pay 2":
                return IllegalAction("mean", "One is enough.")
            return super().forbids(state, action)

    game = first(kingdoms.new_game(Mean, players=3, seed=1), 3)
    assert (legal(game), game.why_not("pay 2").rule) == (["pay 1"], "mean")


def test_a_step_that_an_answer_takes_runs_for_the_games_own_mover():
    question = Question("test.stop", "stop the turn")

    @kingdoms.variant("test-stop")
    class Stop(Conquest):
        def gather(self, state):
            return question.ask(super().gather(state), 1 - state.turn)

        @action("Seat {seat} stops the turn.", answers=question)
        def stop(self, state):
            return self._note(state)

        @step
        def _note(self, state):
            return state.put(LOG, (self.to_move(state), state.actions_left))

    game = play(kingdoms.new_game(Stop, seed=1), "gather", "stop")
    assert (game.state.get(LOG), game.state.actions_left) == ((0, 3), 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "hook"),
    [
        *((Kingdomino, hook) for hook in ("opening", "deal", "next_round", "place", "lift_king")),
        *((GameOfKingdoms, hook) for hook in ("attack", "beat", "take", "succeed", "begin_round")),
        *((GameOfKingdoms, hook) for hook in ("draw", "end_round")),
        *((Conquest, hook) for hook in ("begin_turn", "gather", "fight", "conquer", "end_turn")),
    ],
)
@CHECKS
def test_a_question_can_be_asked_in_any_hook(game, hook, check):
    small = {Kingdomino: {"size": 3}, GameOfKingdoms: {"hand_size": 18}, Conquest: {"rounds": 2}}
    check(asking("aye", game, hook), players=2, skip=["encoding"], **small[game])


def test_mistakes_are_named():
    question = Question("test.q", "pay {coins}", coins=range(3))
    state = kingdoms.new_game("kingdomino").state
    for mistake, message in [
        (lambda: Question("test.q", "pay {coins}"), "give its values"),
        (lambda: Question("test.q", "pay", coins=3), "every value that coins can have.*not 3"),
        (lambda: Question("test.q", "pay", a=lambda self: [1]), "any options.*not a function"),
        (lambda: Question("test.q", "pay", seat=[1]), "seat: that name is taken"),
        (lambda: question.ask(state, 0), "is asked with coins"),
        (lambda: question.ask(state, 0, coins=7), "out of range"),
        (lambda: question.ask(state, [0, 1], coins=1), "each an argument of its own"),
        (lambda: first(kingdoms.new_game(asking("aye", seats=(5,))), 2), "no such seat"),
    ]:
        with pytest.raises(RulesetError, match=message):
            mistake()


@pytest.mark.parametrize("others", [[], [Tribute]])
def test_a_question_without_answers_is_never_dropped_in_silence(others):
    question = Question("test.void", "answer")

    @kingdoms.variant("test-void")
    class Void(Kingdomino):
        def opening(self, state, kings):
            return super().opening(question.ask(state, 0), kings)

    with pytest.raises(RulesetError, match=r"'test\.void' has no answer"):
        kingdoms.new_game(kingdoms.ruleset(Void, *others))


# Sealed choices

BIDS = {0: "bid 1", 1: "bid 4", 2: "bid 2"}


def bidding(*seats):
    game = kingdoms.new_game(Bidding, players=3, seed=1)
    for seat in seats:
        game = game.play(BIDS[seat], by=seat)
    return game


def test_sealed_answers_in_any_order_give_one_position():
    games = [bidding(*order) for order in permutations(BIDS)]
    assert len({game.state for game in games}) == 1
    assert len({game.events(None, since=3)[1:] for game in games}) == 1
    assert [slot.king for slot in games[0].state.current] == [1, 2, 0]
    assert bidding(2, 1).state == bidding(1, 2).state
    assert [seat for seat, _ in games[-1].history] == [2, 1, 0]


@pytest.mark.rule("not-your-turn")
def test_each_waiting_seat_has_its_own_actions():
    game = bidding(1)
    assert (bidding().waiting, game.waiting, game.to_move) == ((0, 1, 2), (0, 2), 0)
    assert [len(game.view(seat).legal_actions) for seat in (0, 1, 2, None)] == [6, 0, 6, 0]
    assert str(game.why_not("bid 1", by=1)) == "Seats 0 and 2 are to choose, not seat 1."
    assert (bidding(0, 1, 2).waiting, game.resign(0).waiting) == ((1,), ())
    poor = play(kingdoms.new_game(Auction), "bid 0", "bid 9")
    assert (len(poor.view(0).legal_actions), len(poor.view(1).legal_actions)) == (11, 2)
    assert (poor.why_not("bid 5"), poor.why_not("bid 5", by=1).rule) == (None, "own-coins")


def test_nobody_learns_an_answer_until_all_are_in():
    low, high = bidding().play("bid 0", by=1), bidding().play("bid 5", by=1)
    for seat in 0, 2, None:
        assert low.view(seat) == high.view(seat)
        assert low.events(seat) == high.events(seat)
    assert low.view(1) != high.view(1)
    assert low.rules.encode(low.view(1)) != high.rules.encode(high.view(1))

    def revealed(seat):
        samples = (high.view(seat).sample(Random(n)) for n in range(60))
        return {told(play(sample, "bid 0", "bid 0"))[2] for sample in samples}

    assert revealed(0) == {f"Seat 1 bids {n}." for n in range(6)}
    assert revealed(1) == {"Seat 1 bids 5."}


def test_a_save_made_half_way_and_undo():
    game = bidding(2)
    for copy in kingdoms.loads(kingdoms.dumps(game)), pickle.loads(pickle.dumps(game)):
        assert (copy, copy.state, copy.waiting) == (game, game.state, (0, 1))
    assert '"actions": ["seat 2: bid 2"]' in kingdoms.dumps(game)
    assert game != bidding().play("bid 2", by=1)
    assert (game.undo().waiting, game.undo().to_move) == ((0, 1, 2), 0)
