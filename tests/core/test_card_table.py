"""Declared pieces and annotated fields, in text, in pictures and under clicks."""

from enum import Enum
from itertools import combinations
from typing import NamedTuple

import attrs
import pytest

import kingdoms
from kingdoms import (
    Badge,
    Counters,
    Deck,
    Hands,
    Key,
    Mark,
    PerSeat,
    Pile,
    Public,
    Row,
    Seat,
    action,
    among,
    need,
    pays,
)
from kingdoms.drawing.colours import shade
from kingdoms.drawing.faces import Faces
from kingdoms.drawing.looks import colour
from kingdoms.drawing.revealing import revealed
from tests.pictures import HOSTILE, elements, labels, marked
from tests.shipped import GAMES

pytestmark = pytest.mark.usefixtures("own_names")

PACK = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]


class Building(NamedTuple):
    name: str
    cost: int
    text: str = ""

    def __str__(self):
        return self.name


class Bare(NamedTuple):
    colour: str
    rank: int


class Stone(Enum):
    EMPTY, BLACK, BLUE = range(3)


BUILDINGS = [Building("Old mill", 1, "Grinds"), Building(HOSTILE, 2), Building("Keep", 9)]


@attrs.frozen
class Table(kingdoms.State):
    turn: Public[Seat] = 0


class Plain(kingdoms.Ruleset):
    def player_counts(self):
        return range(2, 7)

    def to_move(self, state):
        return state.turn

    def outcome(self, state):
        return None

    @action("Seat {seat} waits.")
    def wait(self, state):
        return state


def card_game(cards, dealt=5, then=lambda self, state: state, players=4):
    @kingdoms.base_game("test-cards")
    class Cards(Plain):
        DECK = Deck("deck", cards)
        HAND = Hands("hand", DECK)
        SPARE = Hands("spare", DECK)
        WON = Pile("won", DECK, face="up", per_seat=True)

        def start(self, setup):
            return then(self, self.DECK.deal(Table(), self.HAND, dealt))

        @action("Seat {seat} asks seat {other} for {card}.", among(card=HAND), other=range(4))
        def ask(self, state, other, card):
            return state

    order = [str(card) for card in cards]
    return kingdoms.new_game(Cards, players=players, setup={"deck": order})


def market(name, points=lambda self, state, seat: 0):
    @kingdoms.variant("shown-market")
    class Market(kingdoms.ruleset(name).makeup.game):
        DECK = Deck("test.deck", BUILDINGS * 4)
        ROW = Row("test.market", DECK, 3)
        PLANS = Hands("test.plans", DECK)
        COINS = Counters("test.coins", 5)
        TOTEM = Badge("test.fish-totem")

        def start(self, setup):
            return self.TOTEM.give(self.DECK.deal(super().start(setup), self.PLANS, 2), 0)

        @action(
            "Seat {seat} buys {card}.", among(card=ROW), pays(COINS, price=lambda card: card.cost)
        )
        def buy(self, state, seat, card):
            return self.PLANS[seat].take(state, self.ROW, card)

        def scores(self, state):
            return tuple(
                n + points(self, state, seat) for seat, n in enumerate(super().scores(state))
            )

    return kingdoms.new_game(Market, seed=1, setup={"test.deck": [*map(str, BUILDINGS * 4)]})


def click(game, *words):
    clickable = marked(game.view(game.to_move).svg())
    assert {*words} <= clickable
    return kingdoms.pick(game, words, clickable=clickable)


def test_a_table_says_what_the_seat_knows_and_no_more():
    def then(self, state):
        state = self.HAND[1].show(self.HAND[1].lacks(state, PACK[26:39]), "3C")
        return self.DECK.peek(self.WON[2].draw(state, self.DECK, 2), 0, at=-2)

    view = card_game(PACK, 3, then).view(0)
    assert kingdoms.Names(["Ann", "Bo", "Cy", "Di"]).text(view).splitlines()[1:] == [
        "turn: Ann",
        "Deck (38): from the top: 1 unseen card, [4D], 36 unseen cards",
        "Bo, Hand (3): [3C], 2 unseen cards; otherwise no hearts",
        "Cy, Hand (3): 3 unseen cards",
        "Cy, Won (2): [AC] [2D]",
        "Di, Hand (3): 3 unseen cards",
        "Ann (you), Hand (3): [2C] [6C] [TC]",
    ]
    titles = {title.text for title in elements(view.svg(), "title")}
    assert titles & {*PACK} == {"3C", "AC", "2D", "2C", "6C", "TC"}
    assert {"otherwise no hearts", "Deck (38)"} <= {*labels(view.svg())}


def test_big_piles_stay_small_until_they_are_revealed():
    game = card_game(range(200), 7, lambda self, s: self.WON[1].draw(s, self.DECK, 60), players=6)
    text, svg = str(game.view(0)), game.view(0).svg()
    assert len(text.splitlines()) < 13
    assert "and 34 more" in " ".join(text.split())
    assert float(elements(svg)[0].get("height")) < 900
    whole = revealed(game, None)
    words = " ".join(labels(whole.svg())).replace(",", " ").split()
    assert {*map(str, range(200))} <= {word.strip("[]") for word in words}


@pytest.mark.parametrize("name", GAMES)
def test_a_market_is_shown_under_each_game_with_its_prices(name):
    game = market(name)
    view = game.view(game.to_move)
    text, shown = " ".join(str(view).split()), labels(view.svg())
    assert "[Old mill: Grinds (1 coin)]" in text
    assert {"1 coin", "2 coins", "9 coins", "Market (3)", "Grinds", HOSTILE} <= {*shown}
    assert (shown.count("Coins 5"), shown.count("fish totem")) == (2, 1)
    assert "totem 0" not in text
    assert not elements(view.svg(), "script")
    assert "Keep" not in marked(view.svg())
    assert [*map(str, click(game, "Old mill").fitting)] == ["buy Old mill"]


@pytest.mark.parametrize("cards", [["2", "3", "K", "1"] * 6, [2, 3, 13, 1] * 6])
def test_a_card_is_never_taken_for_a_seat_and_may_be_clicked_first(cards):
    game = card_game(cards[:1] + cards, 2)  # so seat 0 holds a 2 and a 1
    for words in ("2", "seat=3"), ("seat=3", "2"):
        assert str(click(game, *words).settled) == "ask 3 2"
    assert {*click(game, "2").next} == {"0", "seat=1", "seat=2", "seat=3"}


def test_several_cards_of_one_field_are_clicked_in_any_order():
    @kingdoms.base_game("test-pairs")
    class Pairs(Plain):
        DECK = Deck("deck", PACK[:6])
        HAND = Hands("hand", DECK)

        def start(self, setup):
            return self.DECK.deal(Table(), self.HAND)

        @action(
            "Seat {seat} gives.",
            need("own", "No.", lambda self, state, cards: {*cards} < {*state.get(self.HAND[0])}),
            cards=[*combinations(PACK[:6], 2)],
        )
        def give(self, state, cards):
            return state

    game = kingdoms.new_game(Pairs, players=2, setup={"deck": PACK[:6]})
    assert str(click(game, "6C", "2C").settled) == "give 2C,6C"


def test_a_card_without_a_notation_of_its_own_reads_well_and_is_clicked():
    cards = [Bare(colour, rank) for colour in ("red", "mauve") for rank in range(4)]
    game = card_game(cards, 2)
    assert "[red 0] [mauve 0]" in str(game.view(0))
    assert click(game, str(cards[4]), "1").settled.card == cards[4]


@pytest.mark.parametrize(
    ("cards", "possible", "words"),
    [
        (PACK, PACK[:26], "no hearts, no spades"),
        (PACK, PACK[13:-1], "no clubs, no AS"),
        (PACK, PACK[:2], "only 2C or 3C"),
        (["R1", "R2", "B1", "B2", "G1"], ["B1", "B2", "G1"], "no red"),
        ([*"A234"], [*"A24"], "no 3"),
    ],
)
def test_what_a_hand_lacks_is_said_briefly(cards, possible, words):
    assert Faces(cards).lacking(possible, cards) == words


def test_kinds_differ_in_colour():
    mauve, red = Faces([Bare("mauve", 1), Bare("red", 1)]).of.values()
    assert shade(colour(mauve)) != shade(colour(red))
    assert len({mark.colour for mark in Faces(PACK).of.values()}) == 4
    assert [mark.name for mark in Faces(Stone).of.values()] == ["empty", "black", "blue"]


@attrs.frozen
class Grids(kingdoms.State):
    discs: Public[tuple[tuple[Seat | None, ...], ...]] = ((None, 1), (0, None))
    stones: Public[tuple[tuple[Stone, ...], ...]] = ((*Stone,),)
    banked: Public[PerSeat[int]] = (7, 9)
    turn: Public[Seat] = 1
    is_late: Public[bool] = False


def test_annotated_fields_read_as_their_types_say():
    @kingdoms.base_game("test-grids")
    class Game(Plain):
        LEADER = Key[Seat | None]("test.leader", None, public=True, label="Leader")

        def start(self, setup):
            return Grids().put(self.LEADER, 0)

        @action("Seat {seat} drops.", column=range(2))
        def drop(self, state, column):
            return state

    game, names = kingdoms.new_game(Game, players=2), kingdoms.Names(["Ann", "Bo"])
    assert names.text(game.view(None)).splitlines()[1:] == [
        "turn:    Bo",
        "is late: no",
        "discs:",
        "     0  1",
        "  0  .  1",
        "  1  0  .",
        "Key: 0 Ann  1 Bo",
        "stones:",
        "     0  1  2",
        "  0  .  B  l",
        "Key: B black  l blue",
        "Leader Ann",
        "Ann: banked 7",
        "Bo: banked 9",
    ]
    assert {"Leader Ann", "banked 9", "no"} <= {*labels(names.svg(game.view(None)))}
    assert [*map(str, click(game, "1").fitting)] == ["drop 1"]


def test_a_place_gives_way_to_a_row_of_its_name_and_bears_tokens():
    game = card_game(PACK)

    @kingdoms.variant("test-own-rows")
    class Own(game.rules.makeup.game):
        def marks_to_draw(self, view):
            yield Mark("many", row="Deck")
            yield Mark("curse", on=view.get(self.HAND[0])[0])

    view = kingdoms.new_game(Own, players=4, seed=1).view(0)
    assert "Deck: [many]" in str(view)
    assert "Deck (" not in str(view) + view.svg()
    assert "curse" in [title.text for title in elements(view.svg(), "title")]


@pytest.mark.parametrize("name", ["kingdomino", "conquest"])
def test_scores_count_own_hidden_points_and_nobody_elses(name):
    def totals(view):
        return [getattr(score, "total", score) for score in view.scores]

    bare = totals(market(name).view(0))
    game = market(name, lambda self, state, seat: sum(c.cost for c in state.get(self.PLANS[seat])))
    assert totals(game.view(0)) == [bare[0] + 10, bare[1]]
    assert totals(game.view(1)) == [bare[0], bare[1] + 3]


@pytest.mark.parametrize("name", ["kingdomino", "conquest"])
def test_scores_that_read_no_hidden_card_take_one_guess_at_most(name, monkeypatch):
    game = market(name, lambda self, state, seat: len(state.get(self.PLANS[seat])))
    view, dealt, deal = game.view(0), [], Deck.in_sample
    monkeypatch.setattr(Deck, "in_sample", lambda *given: dealt.append(1) or deal(*given))
    assert [getattr(each, "total", each) for each in view.scores] == [
        *game.rules.scores(game.state)
    ]
    assert len(dealt) <= 1
