"""A key has a known owner, or it cannot be used."""

import pickle
from types import SimpleNamespace

import attrs
import pytest

import kingdoms
from kingdoms import Key, Question, RulesetError, action, need
from kingdoms.games.kingdomino import Bonus, Kingdomino, Terrain
from kingdoms.testing import check
from tests.games.support import error, legal, play


def dealt(name):
    return Key(name, None, among=Terrain, per_seat=True, secret=True, dealt=True)


class Keys:
    GOAL = dealt("test.goal")


MANY = {number: dealt(f"test.{number}") for number in range(33)}
ODD = SimpleNamespace(
    dealt=dealt("test.odd"),
    secret=Key("test.secret", 0, secret=True),
    shown=Key("test.shown", 0, public=True, label="Shown"),
    plain=Key("test.plain", 0),
)


def test_keys_that_the_code_names_are_dealt():
    @kingdoms.variant("test-named")
    class Named(Kingdomino):
        def bonuses(self, state, seat):
            keys = Keys.GOAL, *MANY.values()
            yield Bonus("dealt", sum(state.get(key[seat]) in [*Terrain] for key in keys))

    game = kingdoms.new_game(Named)
    assert game.rules.scores(game.state) == (34, 34)


def test_a_key_that_no_class_owns_says_where_to_put_it():
    state = kingdoms.new_game("kingdomino").state
    assert error(RulesetError, lambda: state.get(ODD.dealt[0])) == (
        "The key 'test.odd' belongs to no class. Declare it in your variant's body, as "
        "`MINE = Key(…)`, and use `self.MINE`."
    )
    for key in ODD.secret, ODD.shown:
        assert "belongs to no class" in error(RulesetError, state.get, key)
        assert "belongs to no class" in error(RulesetError, state.put, key, 1)
    assert state.put(ODD.plain, 1).get(ODD.plain) == 1


@attrs.frozen
class Pay(kingdoms.Action):
    coins: int


def purse(name, most):
    spend = Question(f"{name}.spend", "spend")

    class Rule(Kingdomino):
        SPEND = spend
        COINS = Key(f"{name}.coins", most, public=True, per_seat=True, between=(0, most))

        def start(self, setup):
            return self.SPEND.ask(super().start(setup), 0)

        def bonuses(self, state, seat):
            yield Bonus(name, state.get(self.COINS[seat]))

        @action(
            "Seat {seat} pays {coins}.",
            need("own", "No.", lambda self, state, coins: coins <= state.get(self.COINS[0])),
            coins=lambda self: range(self.COINS.default - 1, self.COINS.default + 2),
            answers=spend,
            action=type(name.capitalize(), (Pay,), {}),
        )
        def pay(self, state, seat, coins):
            return state.put(self.COINS[seat], state.get(self.COINS[seat]) - coins)

    setattr(Rule, f"pay_{name}", Rule.pay)
    del Rule.pay
    return kingdoms.variant(name)(Rule)


def test_each_variant_may_call_its_key_coins():
    gold, silver = purse("gold", 3), purse("silver", 100)
    game = kingdoms.new_game(kingdoms.ruleset(gold, silver), seed=1)
    assert (game.rules.scores(game.state), legal(game)) == ((103, 103), ["gold 2", "gold 3"])
    assert legal(game.play("gold 2")) == ["silver 99", "silver 100"]
    assert game.play("gold 2").why_not("silver 101").rule == "own"
    game = play(game, "gold 2", "silver 100")
    assert game.view(0).to_dict()["extras"] == {"gold.coins": [1, 3], "silver.coins": [0, 100]}
    assert str(game.events(0)[-1]) == "Seat 0 pays 100."
    assert "Several variants have their own COINS" in error(RulesetError, lambda: game.rules.COINS)


@kingdoms.variant("test-poor")
class Poor(Kingdomino):
    COINS = Key("test-poor.coins", 1, public=True, label="Coins")

    def bonuses(self, state, seat):
        yield Bonus("poor", state.get(self.COINS))


@kingdoms.variant("test-rich")
class Rich(Poor):
    COINS = Key("test-rich.coins", 50, public=True, label="Coins")


@kingdoms.variant("test-pence")
class Other(Kingdomino):
    COINS = Key("test-pence.coins", 7, public=True, label="Pence")

    def bonuses(self, state, seat):
        yield Bonus("other", self._purse(state))

    @classmethod
    def _purse(cls, state):
        return state.get(cls.COINS)


def test_a_subclass_overrides_its_parents_key():
    game = pickle.loads(pickle.dumps(kingdoms.new_game(kingdoms.ruleset(Poor, Other, Rich))))
    assert game.rules.scores(game.state) == (57, 57)
    assert game.view(0).to_dict()["extras"] == {"test-pence.coins": 7, "test-rich.coins": 50}


def test_check_finds_a_key_whose_owner_is_not_in_play():
    @kingdoms.variant("test-borrower")
    class Borrower(Kingdomino):
        def lay_out(self, setup):
            return super().lay_out(setup).put(Other.COINS, 2)

    with pytest.raises(AssertionError, match=r"owns the key 'test-pence\.coins'"):
        check(Borrower, players=2)
