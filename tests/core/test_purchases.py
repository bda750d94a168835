"""A place states a field once, a price is paid for the method, and a method can have any fact."""

import pickle

import attrs
import cloudpickle
import pytest

import kingdoms
from kingdoms import (
    Counters,
    Deck,
    Hands,
    Outcome,
    Pile,
    Public,
    Question,
    Row,
    RulesetError,
    action,
    among,
    need,
    pays,
)
from kingdoms.core.declaring.action_table import terms
from kingdoms.core.playing.telling import happenings
from tests.games.support import legal

pytestmark = pytest.mark.usefixtures("own_names")


@attrs.frozen
class State(kingdoms.State):
    noted: Public[tuple[int, ...]] = ()


def shop():
    @kingdoms.base_game("test-shop")
    class Shop(kingdoms.Ruleset):
        DECK = Deck("deck", "ABCDEFGH")
        HAND = Hands("hand", DECK)
        MARKET = Row("market", DECK, 3)
        COINS = Counters("coins", 2)
        WOOD = Counters("wood", 1)
        POT = Counters("pot", per_seat=False)

        def player_counts(self):
            return [2]

        def start(self, setup):
            return self.DECK.deal(State(), self.HAND, 1)

        def to_move(self, state):
            return 0

        def outcome(self, state):
            return Outcome.ranked((0, 0), "done") if len(state.noted) > 9 else None

        @action(
            "Seat {seat} buys {card} for {price}.",
            among(card=MARKET),
            pays(COINS, price=lambda self, state, card: state.get(self.MARKET).index(card) + 1),
        )
        def buy(self, state, seat, card, *, price):
            return self.HAND[seat].take(state, self.MARKET, card).replace(noted=(price,))

        @action("", among(card=HAND))
        def give(self, state, seat, card):
            return self.HAND[seat].play(state, card, self.HAND[1])

    return Shop


def start(rules):
    return kingdoms.new_game(rules, players=2, seed=1, setup={"deck": [*"ABCDEFGH"]})


def variant(base, **body):
    return start(kingdoms.variant("test-more")(type("More", (base,), body)))


def heard(game, seat=None):
    return [*map(str, game.events(seat, since=game.number))]


def refusal(game, notation):
    refused = game.why_not(notation)
    return refused.rule, str(refused)


def test_a_place_gives_the_candidates_the_numbers_and_the_refusal():
    game = start(shop())
    assert legal(game) == ["buy A", "buy B", "give D"]
    every = [f"{verb} {card}" for verb in ("buy", "give") for card in "ABCDEFGH"]
    assert [*map(str, game.rules.all_actions())] == every
    assert refusal(game, "give E") == ("card-in-hand", "You have no E.")
    assert refusal(game, "buy E") == ("card-in-market", "There is no E in the market.")


def test_the_price_reaches_the_refusal_the_sentence_and_the_method_and_is_paid():
    game = start(rules := shop())
    assert refusal(game, "buy C") == (
        "enough-coins",
        "Not enough coins: that costs 3, and you have 2.",
    )
    assert game.why_not("buy C").facts == {"card": "C", "price": 3, "purse": 2}
    assert terms(game.rules, game.state, game.legal_actions[1]) == ({"card": "B"}, {"coins": 2})
    game = game.play("buy B")
    assert heard(game)[:2] == ["Seat 0 buys B for 2.", "Coins: seat 0 pays 2, and has 0."]
    assert (game.state.noted, game.state.get(rules.COINS[0])) == ((2,), 0)
    assert kingdoms.loads(kingdoms.dumps(game)) == game
    assert pickle.loads(cloudpickle.dumps(game)).state == game.state


def test_an_empty_sentence_tells_only_what_the_pieces_do():
    game = start(shop())
    assert game.legal_actions[-1].label == "Give D"
    game = game.play("give D")
    assert [type(each.event).__name__ for each in happenings(game, 1)] == ["CardsMoved"]
    assert len(heard(game)) == 1


@pytest.mark.parametrize("name", ["market", "bazaar"])
def test_a_subclass_has_its_own_place_and_counters(name):
    base = shop()
    game = variant(base, MARKET=Row(name, base.DECK, 5), COINS=Counters("gold", 4))
    assert legal(game) == ["buy A", "buy B", "buy C", "buy D", "give F"]
    assert refusal(game, "buy H")[1] == f"There is no H in the {name}."
    assert refusal(game, "buy E")[1] == "Not enough gold: that costs 5, and you have 4."
    assert {"market", "coins"} & {each.name for each in game.rules.makeup.pieces} <= {name}


def test_pieces_that_only_an_action_names_are_the_stacks():
    @action(
        "",
        among(card=Deck("wares", "XY", face="up")),
        pays(Counters("gems", 1), price=1, to=Counters("till", per_seat=False)),
    )
    def admire(self, state, card):
        return state

    game = variant(shop(), admire=admire).play("admire X")
    assert heard(game) == ["Gems: seat 0 pays 1, and has 0.", "Till: 1 more, which makes 1."]


def test_a_face_down_place_offers_only_what_the_mover_knows():
    base = shop()

    @action("", among(card=base.DECK))
    def fetch(self, state, seat, card):
        return self.HAND[seat].take(state, self.DECK, card)

    @action("")
    def look(self, state, seat):
        return self.DECK.peek(state, seat, 2)

    game = variant(base, fetch=fetch, look=look)
    assert not [each for each in legal(game) if "fetch" in each]
    for card in "EF":  # the rival has one, and the deck the other
        assert refusal(game, f"fetch {card}")[1] == f"You know of no {card} in the deck."
    assert {each for each in legal(game.play("look")) if "fetch" in each} == {"fetch F", "fetch G"}


def test_several_prices_add_up_and_go_where_they_are_sent():
    base = shop()

    @action(
        "",
        pays(base.WOOD, wood=1),
        pays(base.COINS, fee=1, to=base.POT),
        pays(
            base.COINS,
            "rent",
            "{rent} is more than {purse}.",
            rent=lambda size: size,
            to=lambda self: self.COINS[1],
        ),
        size=[1, 2],
    )
    def build(self, state, size, rent, *, total=0):
        return state.replace(noted=(rent, total))

    game = variant(base, build=build)
    assert refusal(game, "build 2") == ("rent", "2 is more than 1.")
    assert terms(game.rules, game.state, build.action(1)).prices == {"wood": 1, "coins": 2}
    state = game.play("build 1").state
    held = base.WOOD[0], base.COINS[0], base.COINS[1], base.POT
    assert ([*map(state.get, held)], state.noted) == ([0, 0, 3, 1], (1, 0))


@pytest.mark.parametrize("sealed", [None, False, True])
def test_facts_are_those_of_the_position_before(sealed):
    base = shop()
    question = None if sealed is None else Question("test.rob", "rob", sealed=sealed)

    @action(
        "Seat {seat} had {had}.",
        pays(base.COINS, price=lambda had: had),
        had=lambda self, state, seat: state.get(self.COINS[seat]),
        spare=lambda had, price: had - price,
        answers=question,
    )
    def rob(self, state, seat, *, had, spare):
        other = self.COINS[1 - seat]
        return other.pay(state, state.get(other)).replace(noted=(*state.noted, had, spare))

    def asking(self, setup):
        return question.ask(base.start(self, setup), 0, 1) if question else base.start(self, setup)

    game = variant(base, rob=rob, start=asking).play("rob")
    if sealed:
        game = game.play("rob")
    assert game.state.noted == ((2, 0, 2, 0) if sealed else (2, 0))
    assert f"Seat {int(bool(sealed))} had 2." in heard(game)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"price": lambda: -1}, "whole numbers from 0, not -1"),
        ({"price": lambda: None}, "whole numbers from 0, not None"),
        ({"price": 1, "to": lambda: 1}, r"pays to Counters, such as self.COINS\[seat\]"),
    ],
)
def test_a_payment_that_cannot_be_made_is_named(keywords, message):
    base = shop()

    def tip(self, state):
        return state

    with pytest.raises(RulesetError, match=message):
        variant(base, tip=action("", pays(base.COINS, **keywords))(tip)).play("tip")


def test_a_fact_of_the_options_that_is_taken_for_a_field_is_named():
    with pytest.raises(RulesetError, match=r"If cost is a fact.*after a star"):
        legal(variant(shop(), go=action("", cost=lambda self: self.players)(costly)))


def costly(self, state, cost):
    return state


def starred(self, state, *, cost):
    return state


CARDS, CASH = Deck("deck", "AB"), Counters("coins")
SEALED = Question("test.sealed", "pay", sealed=True)


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda: action("", cost=lambda state: 1)(costly), r"after a star: `\(…, \*, cost\)`"),
        (lambda: action("", cost=3)(costly), "after a star"),
        (lambda: action("", cost=Pile("pile", CARDS))(costly), r"write among\(cost=…\)"),
        (lambda: action("", cost=[1, 2])(starred), "cost, which is no field"),
        (lambda: action("", cots=lambda: 1)(starred), "'cost'. Did you mean 'cots'"),
        (lambda: action("", cost=lambda a: 1, a=lambda cost: 1)(starred), "needs itself"),
        (lambda: action("", pays(CASH, cost=1), pays(CASH, cost=1))(starred), "its own name"),
        (lambda: action("", need("a", "{purse}", lambda: 1), cost=[1])(costly), "called 'purse'"),
        (lambda: action(among(cost=CARDS)), "its sentence first"),
        (lambda: among(card=CASH), "a place for cards or a function"),
        (lambda: among(card=lambda: "A"), "needs its refusal"),
        (lambda: pays(CARDS, price=1), "its Counters first"),
        (lambda: pays(CASH, 2), "price=2"),
        (lambda: pays(CASH, price=1.5), "whole numbers"),
        (lambda: pays(CASH, price=1, to=1), "goes to Counters"),
        (lambda: pays(Counters("pot", most=3, secret=True, per_seat=False), price=1), "hidden"),
        (
            lambda: action("", pays(Counters("pot", per_seat=False), cost=1), answers=SEALED)(
                costly
            ),
            "counters of its own",
        ),
    ],
)
def test_a_mistake_is_named_where_it_is_declared(declare, message):
    with pytest.raises(RulesetError, match=message):
        declare()


def test_two_variants_each_use_their_own_pieces_of_one_name():
    base = shop()

    def stall(name, wares, start):
        def visit(self, state, ware):
            return state

        visit.__name__ = name
        deck, purse = Deck(f"{name}.wares", wares, face="up"), Counters(f"{name}.cash", start)
        declared = action("", among(ware=deck), pays(purse, price=1))(visit)
        body = {"WARES": deck, "PURSE": purse, name: declared}
        return kingdoms.variant(f"test-{name}")(type(name, (base,), body))

    game = start(kingdoms.ruleset(stall("fair", "X", 1), stall("mart", "Y", 2), players=2))
    assert {"fair X", "mart Y"} <= {*legal(game)}
    assert {"fair X", "mart Y"} & {*legal(game.play("fair X").play("mart Y"))} == {"mart Y"}
    fields = kingdoms.schema(game.rules)["$defs"]["MartAction"]["properties"]
    assert fields["ware"] == {"type": "string"}
