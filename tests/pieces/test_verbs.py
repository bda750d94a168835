"""What each verb does to the true position, what it tells, and what it refuses."""

import pickle
import re
from random import Random

import attrs
import cloudpickle
import pytest

import kingdoms
from kingdoms import Badge, Counters, Deck, Hands, Pile, Row, RulesetError
from kingdoms.games.game_of_kingdoms import GameOfKingdoms
from kingdoms.games.kingdomino import Kingdomino

DECK = Deck("deck", "ABCDEFGHIJ")
HAND = Hands("hand", DECK)
HEAP = Pile("heap", DECK, face="top")
FIELD = Pile("field", DECK, face="up")
CELLAR = Pile("cellar", DECK, per_seat=True)
TILES = Deck("tiles", lambda self: range(self.tiles), noun="tile")
MARKET = Row("market", TILES, 2)
BUILT = Pile("built", TILES, face="up", per_seat=True)
COINS = Counters("coins", lambda self: self.players, most=9)
HOARD = Counters("hoard", 1, most=5, secret=True)
POT = Counters("pot", per_seat=False)
CROOK = Badge("crook")
SCRIPT = []


@attrs.frozen
class Table(kingdoms.State):
    done: kingdoms.Public[int] = 0


@kingdoms.base_game("verbs")
class Verbs(kingdoms.Ruleset):
    """Its one action does the next step of a script."""

    players: int = 3
    tiles: int = 4
    ALL = DECK, HAND, HEAP, FIELD, CELLAR, TILES, MARKET, BUILT, COINS, HOARD, POT, CROOK

    def player_counts(self):
        return [3]

    def start(self, setup):
        return DECK.deal(Table(), HAND, 2)

    def to_move(self, state):
        return 0

    @kingdoms.action("")
    def go(self, state):
        return SCRIPT[state.done](state).replace(done=state.done + 1)

    def outcome(self, state):
        return None


def after(*steps):
    """The hands are AD, BE and CF, and the deck is G to J from the top."""
    SCRIPT[:] = steps
    setup = {"deck": [*"ABCDEFGHIJ"], "tiles": [*"0123"]}
    game = kingdoms.new_game("verbs", seed=0, setup=setup)
    for _ in steps:
        game = game.play("go")
    assert all(game.rules.invariants(game.state).values())
    return game


def lying(game, *places):
    return ["".join(map(str, game.state.get(place))) for place in places]


def told(game, seat):
    return " ".join(map(str, game.events(seat, since=game.number)))


def test_the_start():
    game = after()
    assert lying(game, DECK, HAND[0], HAND[2], MARKET, TILES) == ["JIHG", "AD", "CF", "01", "32"]
    assert told(game, 1) == (
        "From the tiles to the market: 0 and 1. "
        "Seat 0 is dealt 2 cards. Seat 1 is dealt B and E. Seat 2 is dealt 2 cards."
    )
    assert [game.state.get(key) for key in (COINS[1], HOARD[1], POT, CROOK)] == [3, 1, 0, None]


@pytest.mark.parametrize(
    ("step", "places", "cards", "own", "others"),
    [
        (
            lambda s: HAND[0].draw(s, DECK, 2),
            [HAND[0], DECK],
            ["ADGH", "JI"],
            "Seat 0 draws G and H from the deck.",
            "Seat 0 draws 2 cards from the deck.",
        ),
        (
            lambda s: HAND[0].draw(s, DECK, 9),
            [HAND[0], DECK],
            ["ADGHIJ", ""],
            "Seat 0 draws G, H, I and J from the deck.",
            "Seat 0 draws 4 cards from the deck.",
        ),
        (
            lambda s: DECK.draw(s, DECK, at=-2, under=True),
            [DECK],
            ["HJIG"],
            "From the deck (at 2) to under the deck: 1 card.",
            None,
        ),
        (
            lambda s: HAND[0].play(s, "D", FIELD),
            [HAND[0], FIELD],
            ["A", "D"],
            "Seat 0 plays D to the field.",
            None,
        ),
        (
            lambda s: HAND[0].play(s, ["D", "A"], CELLAR[0]),
            [CELLAR[0]],
            ["DA"],
            "Seat 0 puts D and A in their cellar.",
            "Seat 0 puts 2 cards in their cellar.",
        ),
        (
            lambda s: HAND[0].play(s, ["D", "A"], HEAP),
            [HEAP],
            ["DA"],
            "Seat 0 plays D and A to the heap. Turned up in the heap: A.",
            "Seat 0 plays 2 cards to the heap. Turned up in the heap: A.",
        ),
        (
            lambda s: HAND[0].play(s, "A", HAND[1]),
            [HAND[1]],
            ["ABE"],
            "Seat 0 gives A to seat 1.",
            "Seat 0 gives 1 card to seat 1.",
        ),
        (
            lambda s: HAND[0].take(s, DECK, "I", show=True),
            [HAND[0], DECK],
            ["ADI", "JHG"],
            "Seat 0 takes I from the deck.",
            None,
        ),
        (
            lambda s: BUILT[0].take(s, MARKET, 0),
            [BUILT[0], MARKET],
            ["0", "12"],
            "Seat 0 takes 0 from the market for their built tiles. "
            "From the tiles to the market: 2.",
            None,
        ),
        (
            lambda s: HAND.pass_(s, -1),
            [HAND[0], HAND[1], HAND[2]],
            ["BE", "CF", "AD"],
            "Seat 0 passes A and D to seat 2. Seat 1 passes B and E to seat 0. "
            "Seat 2 passes 2 cards to seat 1.",
            "Seat 0 passes 2 cards to seat 2. Seat 1 passes 2 cards to seat 0. "
            "Seat 2 passes 2 cards to seat 1.",
        ),
        (
            lambda s: HAND[0].swap(s, "A", DECK, 1),
            [HAND[0], DECK],
            ["DI", "JAHG"],
            "From seat 0's hand to the deck (at 1): A. From the deck (at 1) to seat 0's hand: I.",
            "From seat 0's hand to the deck (at 1): 1 card. "
            "From the deck (at 1) to seat 0's hand: 1 card.",
        ),
        (
            lambda s: DECK.peek(s, 0, 2),
            [DECK],
            ["JIHG"],
            "Seat 0 looks at G and H in the deck.",
            "Seat 0 looks at 2 cards in the deck.",
        ),
        (lambda s: HAND[0].show(s, "A"), [HAND[0]], ["AD"], "Seat 0 shows A.", None),
        (lambda s: DECK.show(s, at=0), [DECK], ["JIHG"], "Turned up in the deck (at 0): J.", None),
        (lambda s: HAND[0].take(s, HAND[1], []), [HAND[0]], ["AD"], "", None),
    ],
)
def test_a_verb(step, places, cards, own, others):
    game = after(step)
    assert lying(game, *places) == cards
    assert (told(game, 0), told(game, None)) == (own, own if others is None else others)


@pytest.mark.parametrize(("one", "other"), [(a, b) for a in range(4) for b in range(4)])
def test_a_swap_within_a_pile_moves_only_those_two(one, other):
    cards = [*"JIHG"]
    cards[one], cards[other] = cards[other], cards[one]
    game = after(lambda s: DECK.peek(s, 1), lambda s: DECK.swap(s, one, DECK, other))
    assert [*game.state.get(DECK)] == [*game.view(1).get(DECK)] == cards


def test_a_row_fills_again_when_its_deck_is_shuffled():
    empty = [lambda s: BUILT[0].take(s, MARKET)] * 2
    assert lying(after(*empty), MARKET, BUILT[0]) == ["", "0123"]
    game = after(*empty, lambda s: TILES.shuffle(TILES.take(s, BUILT[0])))
    assert [*map(len, lying(game, MARKET, TILES))] == [2, 2]


def test_counters():
    game = after(lambda s: COINS[0].pay(COINS[1].earn(s, 20), 2, to=POT))
    assert [game.state.get(key) for key in (COINS[0], COINS[1], POT)] == [1, 9, 2]
    assert told(game, None) == (
        "Coins: seat 1 earns 6, and has 9. Coins: seat 0 pays 2, and has 1. "
        "Pot: 2 more, which makes 2."
    )
    assert pickle.loads(pickle.dumps(game)) == game


def test_a_shown_change_of_secret_counters_tells_the_amount_and_no_total():
    game = after(lambda s: HOARD[2].pay(HOARD[2].earn(s, 7, show=True), 2, to=HOARD[0], show=True))
    assert told(game, 1) == "Hoard: seat 2 earns 7. Hoard: seat 2 pays 2. Hoard: seat 0 earns 2."
    assert "seat 2 pays 2, and has 3." in told(game, 2)


def test_secret_counters_are_told_to_their_seat_alone():
    game = after(lambda s: HOARD[2].earn(s, 3))
    assert [told(game, seat) for seat in (2, 0, None)] == [
        "Hoard: seat 2 earns 3, and has 4.",
        "",
        "",
    ]
    assert game.view(0).to_dict()["extras"]["hoard"] == [1, None, None]
    rng = Random(0)
    assert {game.view(0).sample(rng).state.get(HOARD[2]) for _ in range(60)} == {*range(6)}


@pytest.mark.parametrize(
    ("counts", "keywords", "holder"),
    [
        ([1, 2, 3], {}, 2),
        ([3, 3, 1], {}, 1),
        ([3, 3, 1], {"ties": "nobody"}, None),
        ([3, 1, 3], {}, None),
        ([0, 0, 0], {}, None),
        ([2, 0, 0], {"at_least": 3}, None),
    ],
)
def test_a_badge_goes_to_the_most(counts, keywords, holder):
    game = after(lambda s: CROOK.give(s, 1), lambda s: CROOK.award(s, counts, **keywords))
    assert game.view(None).get(CROOK) == holder
    words = {1: "", 2: "Seat 2 takes the crook from seat 1.", None: "Seat 1 loses the crook."}
    assert told(game, None) == words[holder]


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        (lambda s: HAND[0].play(s, "B", FIELD), "'hand[0]' has no B"),
        (lambda s: HAND[0].play(s, ["A", "A"], FIELD), "has no other A"),
        (lambda s: HAND[0].play(s, "AD", FIELD), "'AD', which is no card"),
        (lambda s: HAND[0].play(s, None, FIELD), "cannot play None"),
        (lambda s: HAND[0].play(s, "A", MARKET), "needs another place of deck"),
        (lambda s: HAND[0].play(s, "A", CELLAR), "write it with [seat]"),
        (lambda s: HAND[3].draw(s, DECK), "a table of 3 lacks"),
        (lambda s: HAND[-1].draw(s, DECK), "not by -1"),
        (lambda s: DECK[0].draw(s, DECK), "not one for each seat"),
        (lambda s: HAND[0].draw(s, DECK, -1), "needs a number of cards"),
        (lambda s: HAND[0].draw(s, DECK, at=4), "has 4 cards, and none at 4"),
        (lambda s: HAND[0].draw(s, HAND[1], at=0), "is a hand"),
        (lambda s: HAND[0].draw(s, Pile("stray", DECK)), "Declare it in the body"),
        (lambda s: DECK.deal(s, HAND, 2), "has 4 cards, too few to deal 6"),
        (lambda s: CELLAR[0].take(s, DECK, "G"), "say show=True"),
        (lambda s: DECK.show(s, "G"), "by position"),
        (lambda s: DECK.peek(s, 3), "not by 3"),
        (lambda s: HAND[0].shuffle(s), "is a hand"),
        (lambda s: HAND[0].pass_(s), "leave out the [seat]"),
        (lambda s: HAND[0].lacks(s, "A"), "is said to lack A, but has it"),
        (lambda s: HAND[0].lacks(s, suit="H"), "has a card with no suit"),
        (lambda s: s.put(HAND[0], ()), "changed by its verbs"),
        (lambda s: HAND[0].draw(Table(), DECK), "is not in this position"),
        (lambda s: HAND[0].known(s), "is known in a view"),
        (lambda s: COINS[0].pay(s, 4), "cannot pay 4 out of 3"),
        (lambda s: COINS[0].earn(s, -1), "whole numbers from 0"),
        (lambda s: COINS.earn(s), "one for each seat"),
        (lambda s: CROOK.give(s, "one"), "out of its range"),
    ],
)
def test_a_mistake_is_named(step, complaint):
    with pytest.raises(RulesetError, match=re.escape(complaint)):
        after(step)


@pytest.mark.parametrize(
    ("declare", "complaint"),
    [
        (lambda: Deck("ABC", 52), "needs its cards listed"),
        (lambda: Deck(range(3), "deck"), "takes its name first"),
        (lambda: Pile("pile", "ABC"), "takes the Deck"),
        (lambda: Pile("pile", HAND), "takes the Deck"),
        (lambda: Pile("pile", DECK, face=True), "face='down'"),
        (lambda: Counters("coins", secret=True), "needs `most`"),
        (lambda: Counters("coins", 7, most=5), "must start at 0 to 5"),
    ],
)
def test_a_wrong_declaration_is_refused(declare, complaint):
    with pytest.raises(RulesetError, match=re.escape(complaint)):
        declare()


@pytest.mark.parametrize(
    ("cards", "complaint"),
    [
        ([1, "1"], "written alike"),
        (["a", "A"], "written alike"),
        ([None], "cannot hold None"),
        ([object()], "give object a short __str__"),
    ],
)
def test_cards_must_differ_in_notation(cards, complaint, own_names):
    @kingdoms.variant("odd-cards")
    class Odd(GameOfKingdoms):
        ODD = Deck("odd", cards)

    with pytest.raises(RulesetError, match=complaint):
        kingdoms.new_game(Odd)


def test_a_first_state_made_elsewhere_is_refused(own_names):
    ready = Table()

    @kingdoms.variant("ready-made")
    class Ready(Verbs):
        def start(self, setup):
            return ready

    with pytest.raises(RulesetError, match="make its first state anew"):
        kingdoms.new_game(Ready)


def test_a_variant_adds_a_place_to_its_games_deck(own_names):
    @kingdoms.variant("kitty")
    class Kitty(Verbs):
        KITTY = Pile("kitty", DECK)

        def start(self, setup):
            return DECK.deal(super().start(setup), self.KITTY, 3)

    view = kingdoms.new_game(Kitty, seed=1).view(0)
    assert (view.get(Kitty.KITTY), view.get(DECK)) == ((None,) * 3, (None,))
    assert len(Kitty.KITTY.possible(view)) == 8


def test_the_end_shows_every_card():
    assert after().resign(0).view(None).get(DECK) == (*"JIHG",)


def test_a_variant_changes_its_games_deck(own_names):
    @kingdoms.variant("longer-deck")
    class Longer(Verbs):
        DECK = Deck("deck", "ABCDEFGHIJKL")

        def start(self, setup):
            return HAND[0].draw(super().start(setup), self.DECK)

    @kingdoms.variant("further-pile")
    class Further(Verbs):
        FURTHER = Pile("further", DECK)

    state = kingdoms.new_game("longer-deck+further-pile", seed=1).state
    assert (len(state.get(DECK)), len(state.get(HAND[0]))) == (5, 3)


@pytest.mark.parametrize(
    "piece",
    [
        lambda: Deck("deck", "ABC"),
        lambda: kingdoms.Key("deck", None, among="ABC", secret=True, dealt=True),
    ],
)
@pytest.mark.parametrize("game", [Kingdomino, GameOfKingdoms])
def test_a_piece_cannot_share_the_games_own_place_in_the_setup(game, piece, own_names):
    @kingdoms.variant("second-deck")
    class SecondDeck(game):
        DECK = piece()

    with pytest.raises(RulesetError, match=r"Two things would be setup\['deck'\]"):
        kingdoms.new_game("second-deck", seed=1)


def test_an_action_without_a_sentence_stays_untold_in_a_worker(own_names):
    @kingdoms.variant("wordless")
    class Wordless(Kingdomino):
        @kingdoms.action("")
        def wait(self, state):
            return state

    copy = cloudpickle.loads(cloudpickle.dumps(Wordless.wait.says.function))
    Wordless.wait.says = Wordless.wait.says._replace(function=copy)
    assert kingdoms.new_game(Wordless).play("wait").events(None, since=1) == ()


def test_a_users_state_can_be_sent_to_a_worker():
    @attrs.frozen
    class Local(kingdoms.State):
        turn: int = 0

    assert cloudpickle.loads(cloudpickle.dumps(Local(3))).turn == 3


def test_a_set_of_cards_moves_in_the_deck_s_order_so_that_a_record_replays():
    game = after(lambda s: HAND[0].draw(s, DECK, 4), lambda s: HAND[0].play(s, {*"JHIGDA"}, FIELD))
    assert lying(game, FIELD) == ["ADGHIJ"]


def test_a_deal_off_a_pile_with_its_top_showing_turns_no_card_on_the_way():
    game = after(
        lambda s: HEAP.take(s, DECK, show=True), HEAP.shuffle, lambda s: HEAP.deal(s, HAND, 1)
    )
    seen = [game.view(None).get(place) for place in (HAND[0], HAND[1], HAND[2], HEAP)]
    assert [len(cards) - cards.count(None) for cards in seen] == [1, 0, 0, 1]


def test_taking_the_card_that_shows_is_no_search():
    game = after(*[lambda s: HEAP.draw(s, DECK)] * 4, lambda s: HAND[0].take(s, HEAP, "J"))
    assert game.view(1).get(HEAP) == ("G", "H", "I")


@pytest.mark.parametrize("counts", [[2, 5, 0], {1: 5, 2: 0, 0: 2}, iter([2, 5, 0])])
def test_a_badge_goes_by_counts_in_any_form(counts):
    assert CROOK.award(after().state, counts).get(CROOK) == 1


@pytest.mark.parametrize(
    ("step", "why"),
    [
        (lambda s: POT.earn(s, 70_000), "give it a larger `most`"),
        (lambda s: HAND[0].lacks(s, suit=["a", "b"]), "lacks one suit at a time"),
    ],
)
def test_a_limit_is_named(step, why):
    with pytest.raises(RulesetError, match=why):
        step(after().state)


def test_cards_that_are_equal_and_written_otherwise_are_refused():
    @kingdoms.variant("test-equal-cards")
    class EqualCards(Kingdomino):
        ODD = Deck("test-equal-cards.deck", [2, 2.0])

    with pytest.raises(RulesetError, match="which are equal"):
        kingdoms.new_game(EqualCards)
