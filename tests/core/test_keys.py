"""Keys that describe themselves: one for each seat, ranges, labels and secrets."""

import pickle
from collections import Counter
from enum import Flag
from random import Random

import attrs
import pytest

import kingdoms
from docs.examples.pig import Pig
from docs.examples.wish import Wish
from kingdoms import Key, Public, RulesetError
from kingdoms.encoding.encoder import Encoder
from kingdoms.games.kingdomino import Bonus, Kingdomino, Terrain
from tests.games.support import finish
from tests.pictures import labels


def view_with(key, *values, seat=1):
    """A view of three seats, under a variant that has put these values."""

    @kingdoms.variant("test-key")
    class Holding(Kingdomino):
        def lay_out(self, setup):
            state = super().lay_out(setup)
            for n, value in enumerate(values):
                state = state.put(key[n] if key.per_seat else key, value)
            return state

    return kingdoms.new_game(Holding, players=3, seed=1).view(seat)


@pytest.mark.parametrize(
    ("default", "how", "values", "row"),
    [
        (False, {"label": "Flag"}, [True], [1]),
        (3, {"between": (-1, 9), "per_seat": True}, [0, 9], [10, 4, 1]),
        (0, {"between": (0, 1000)}, [258], [1, 2]),
        (None, {"between": (0, 3), "per_seat": True}, [0, 3], [4, 0, 1]),
        (None, {"among": "abc"}, ["b"], [0, 1, 0]),
        (None, {"among": "abc"}, [], [0, 0, 0]),
        ((), {"among": "abc"}, [("c", "a", "c")], [1, 0, 2]),
        (None, {"among": [(0, 1), (1, 0)]}, [(1, 0)], [0, 1]),
        (frozenset(), {"between": (1, 3)}, [frozenset({1, 3})], [1, 0, 1]),
        ((0, 0), {"between": (0, 9)}, [(4, 5)], [4, 5]),
        ((), {"between": (1, 3)}, [(3, 1, 3)], [1, 0, 2]),
        (Terrain.WHEAT, {"label": "Land"}, [Terrain.LAKE], [0, 0, 1, 0, 0, 0]),
    ],
)
def test_a_key_is_encoded_by_its_range_from_the_viewing_seat(default, how, values, row):
    view = view_with(Key("test.key", default, public=True, **how), *values)
    assert [*view.rules.encode(view)["test.key"]] == row
    assert Encoder(view.rules).encode(view).endswith(bytes(row))


def test_a_key_is_shown_in_words():
    view = view_with(Key("test.key", None, public=True, among=Terrain, label="Rain"), Terrain.LAKE)
    assert "Rain" in str(view)
    assert "lake" in str(view).partition("Rain")[2]
    assert any("Rain" in text for text in labels(view.svg()))
    assert "test.key" not in str(view) + view.svg()


def test_a_key_for_each_seat_is_a_list_in_json():
    view = view_with(Key("test.key", 3, public=True, per_seat=True), 0)
    assert view.to_dict()["extras"] == {"test.key": [0, 3, 3]}


def test_a_key_of_the_first_release_gets_no_row():
    view = view_with(Key("test.key", 0, public=True), 1)
    assert "test.key" not in view.rules.encode(view)


def test_mistakes_are_named():
    coins = Key("coins", 0, per_seat=True, between=(0, 3))
    state = kingdoms.new_game("kingdomino").state
    for mistake, message in [
        (lambda: state.get(coins), r"write KEY\[seat\]"),
        (lambda: state.put(coins, 1), r"write KEY\[seat\]"),
        (lambda: state.put(coins[0], 4), "'coins' cannot hold 4"),
        (lambda: coins[None], "by a seat's number"),
        (lambda: coins[0][1], "per_seat=True"),
        (lambda: coins[0].reveal(state), "is no secret"),
        (lambda: Key("k", 0, between=(3, 1)), "two whole numbers"),
        (lambda: Key("k", 0, between=(0, 1), among=[0]), "not both"),
        (lambda: Key("k", 0, among=3), "lists its values"),
        (lambda: Key("k", 0, public=True, secret=True), "both public and secret"),
        (lambda: Key("k", 0, dealt=True), "needs `among`"),
        (lambda: view_with(Key("k", 0, among=[1], per_seat=True, dealt=True)), "1 values to deal"),
    ]:
        with pytest.raises(RulesetError, match=message):
            mistake()


# Secrets


def wishing(*places):
    order = [*places, *(n for n in range(6) if n not in places)]
    return kingdoms.new_game(Wish, players=3, seed=1, setup={"wish": order})


def test_a_secret_is_in_its_own_seats_view_alone():
    one, other = wishing(0, 1, 2), wishing(0, 3, 4)
    assert one.view(0).to_dict()["extras"] == {"wish": ["wheat", None, None]}
    for seat in 0, None:
        assert one.view(seat) == other.view(seat)
    assert one.view(1) != other.view(1)
    assert one.rules.encode(one.view(1)) != one.rules.encode(other.view(1))
    assert ("forest" in str(one.view(1)), "forest" in str(one.view(0))) == (True, False)


def test_samples_keep_ones_own_secret_and_deal_the_rest_fairly():
    view, rng = wishing(0, 1, 2).view(0), Random(0)
    deals = [[view.guess(rng).get(Wish.WISH[seat]) for seat in (0, 1)] for _ in range(500)]
    assert {own for own, _ in deals} == {Terrain.WHEAT}
    counts = Counter(theirs for _, theirs in deals)
    assert counts.keys() == {*Terrain} - {Terrain.WHEAT}
    assert min(counts.values()) > 70


def test_a_score_has_ones_own_secret_and_nobody_elses_until_the_end():
    end = finish(wishing(0, 1, 2), Random(0))
    game = end.undo()
    true = [game.rules.score(game.state, seat) for seat in range(3)]
    assert all(score.bonuses[0].points for score in true)
    for seat in range(3):
        shown = game.view(seat).scores
        assert shown[seat] == true[seat]
        assert [bool(score.bonuses) for score in shown] == [n == seat for n in range(3)]
    assert tuple(score.total for score in end.view(None).scores) == end.outcome.scores


def test_a_secret_that_is_kept_by_hand_is_not_shown_as_a_fact_either():
    quests, own = Key("test.quests", ()), Key("test.own", None)

    @kingdoms.variant("test-by-hand")
    class ByHand(Kingdomino):
        def lay_out(self, setup):
            return super().lay_out(setup).put(quests, (1, 2))

        def view(self, state, seat):
            return super().view(state, seat).put(own, state.get(quests)[seat])

        def redeal(self, view, rng):
            guess = [view.get(own) if n == view.seat else rng.randint(1, 6) for n in range(2)]
            return super().redeal(view, rng).put(quests, tuple(guess))

        def bonuses(self, state, seat):
            yield Bonus("quest", state.get(quests)[seat])

    assert [score.total for score in kingdoms.new_game(ByHand).view(1).scores] == [0, 2]


@pytest.mark.parametrize(
    ("change", "seers"),
    [
        (lambda state: Wish.WISH[1].reveal(state, 2), [1, 2]),
        (lambda state: Wish.WISH[1].reveal(state), [0, 1, 2, None]),
        (lambda state: Wish.WISH[1].hide(Wish.WISH[1].reveal(state)), [1]),
    ],
)
def test_revealing(change, seers):
    @kingdoms.variant("test-reveal")
    class Reveal(Wish):
        def lay_out(self, setup):
            return change(super().lay_out(setup))

    game = kingdoms.new_game(Reveal, players=3, seed=1)
    views = [game.view(seat) for seat in (0, 1, 2, None)]
    assert [view.seat for view in views if view.get(Wish.WISH[1])] == seers
    assert all(view.sample(Random(0)).view(view.seat) == view for view in views)


@pytest.mark.parametrize("default", [None, 0])
def test_only_a_secret_that_lies_face_down_shows_whether_it_is_there(default):
    def guesses(view, key):
        return {view.guess(Random(n)).get(key[0]) for n in range(40)}

    trap = Key("test.key", default, between=(1, 2), per_seat=True, secret=True)
    assert view_with(trap, 2).extras == view_with(trap).extras
    assert guesses(view_with(trap), trap) == {default, 1, 2}
    card = Key("test.key", default, between=(0, 2), per_seat=True, secret=True, face_down=True)
    assert view_with(card, 1).extras == view_with(card, 2).extras != view_with(card).extras
    assert guesses(view_with(card), card) == {default}
    assert guesses(view_with(card, 1), card) == {0, 1, 2} - {default}


# Public fields


def test_a_view_has_the_public_fields_and_no_others():
    game = kingdoms.new_game(Pig, setup={"chance": [6, 5]}).play("roll")
    view = game.view(1)
    assert (view.pot, hasattr(view, "dice")) == (6, False)
    assert pickle.loads(pickle.dumps(view)) == view
    assert len({view.sample(Random(n)).play("roll").state.pot for n in range(60)}) == 6


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"hand": int}, "shows the players nothing"),
        ({"turn": Public[int], "hand": int}, "keeps hand secret, so define `redeal`"),
        ({"turn": "kingdoms.Public[int]", "hand": "int"}, "keeps hand secret"),
    ],
)
def test_a_secret_field_needs_a_redeal(fields, message):
    typed = {name: attrs.field(type=kind) for name, kind in fields.items()}
    state = attrs.make_class("State", typed, (kingdoms.State,), frozen=True)

    @kingdoms.base_game("test-hand")
    class Hand(kingdoms.Ruleset):
        def start(self, setup):
            return state(*[0] * len(fields))

        def to_move(self, state):
            return 0

        def outcome(self, state):
            return None

        @kingdoms.action("Seat {seat} waits.")
        def wait(self, state):
            return state

    with pytest.raises(RulesetError, match=message):
        kingdoms.new_game(Hand).view(0).sample(Random(0))


# Events


def test_a_variant_hides_or_blurs_the_games_own_events_by_the_position():
    @kingdoms.variant("test-shy")
    class Shy(Kingdomino):
        def witness(self, event, seat, before, after):
            if before.kingdoms == after.kingdoms or seat == event.seat:
                return event
            return None if seat is None else kingdoms.Chose(event.seat)

    game = kingdoms.new_game(Shy, setup={"kings": [0, 0, 1, 1]}).play("place 0,1 0,2")
    kinds = [[type(e).__name__ for e in game.events(seat, since=1)] for seat in (0, 1, None)]
    assert kinds == [["Placed"], ["Chose"], []]
    assert game.events(1)[-1].number == 1


@pytest.mark.parametrize("face_down", [False, True])
def test_a_dealt_secret_that_may_be_the_default_looks_the_same_whatever_it_is(face_down):
    class Traitor(Kingdomino):
        ROLE = Key(
            "role",
            "loyal",
            among=["loyal"] * 4 + ["traitor"],
            per_seat=True,
            secret=True,
            dealt=True,
            face_down=face_down,
        )

    rules = kingdoms.ruleset(kingdoms.variant(f"test-traitor-{int(face_down)}")(Traitor), players=4)
    orders = [[(n + first) % 5 for n in range(5)] for first in range(5)]
    games = [kingdoms.new_game(rules, seed=1, setup={"role": order}) for order in orders]
    assert len({game.state for game in games}) == 5
    (view,) = {game.view(None) for game in games}
    samples = [view.sample(Random(n)).state for n in range(60)]
    assert len({tuple(each.get(Traitor.ROLE[n]) for n in range(4)) for each in samples}) == 5


def test_a_dealt_key_that_nobody_sees_is_dealt_in_samples_too():
    @kingdoms.variant("test-sealed-orders")
    class SealedOrders(Kingdomino):
        ORDERS = Key("orders", None, among="abc", per_seat=True, dealt=True)

    view = kingdoms.new_game(SealedOrders, seed=1).view(0)
    samples = [view.sample(Random(n)).state for n in range(60)]
    found = {tuple(each.get(SealedOrders.ORDERS[n]) for n in range(2)) for each in samples}
    assert found == {(a, b) for a in "abc" for b in "abc" if a != b}


def test_a_key_of_flags_is_encoded_with_each_that_is_set():
    class Weather(Flag):
        RAIN, WIND = 1, 2

    @kingdoms.variant("test-storm")
    class Storm(Kingdomino):
        WEATHER = Key("weather", Weather(0), public=True, label="Weather")

        def lay_out(self, setup):
            return super().lay_out(setup).put(self.WEATHER, Weather.RAIN | Weather.WIND)

    game = kingdoms.new_game(Storm, seed=1)
    assert [*game.rules.encode(game.view(0))["weather"]] == [1, 1]
