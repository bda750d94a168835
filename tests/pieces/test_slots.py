"""Cards side by side: their verbs, what is known of each, and how they are shown."""

import pickle
import re
from random import Random

import pytest

import kingdoms
from kingdoms import Deck, Hands, Pile, RulesetError, Slots
from kingdoms.encoding.cards import DeckRows
from kingdoms.pieces.narration import positions_in_words
from kingdoms.testing import check
from tests.pictures import elements, marked
from tests.pieces.cabo import Cabo

DECK = Deck("deck", "ABCDEFGH")
ROW = Slots("row", DECK, 3, per_seat=True)
RACK = Slots("rack", DECK, 2, per_seat=True, face="out")
DRAWN = Hands("drawn", DECK)
HEAP = Pile("heap", DECK, face="top")
STEPS = []


@kingdoms.base_game("test-slots")
class Scripted(kingdoms.Ruleset):
    """Its one action does the next step of a script."""

    ALL = DECK, ROW, RACK, DRAWN, HEAP

    def start(self, setup):
        return DECK.deal(kingdoms.State(), ROW, 2)

    def to_move(self, state):
        return 0

    @kingdoms.action("")
    def go(self, state):
        return STEPS[0](state)

    def outcome(self, state):
        return None


def after(*steps):
    """The rows are AC and BD, each with a gap, and the deck is E to H from the top."""
    game = kingdoms.new_game("test-slots", seed=0, setup={"deck": [*"ABCDEFGH"]})
    for step in steps:
        STEPS[:] = [step]
        game = game.play("go")
    assert all(game.rules.invariants(game.state).values())
    return game


def written(cards):
    return "".join("-" if card is Slots.EMPTY else card or "?" for card in cards)


def samples(game, seat, place):
    view, rng = game.view(seat), Random(0)
    return {written(view.sample(rng).state.get(place)) for _ in range(150)}


@pytest.mark.parametrize(
    ("step", "row", "known", "told"),
    [
        (
            lambda s: ROW[0].draw(s, DECK),
            "ACE",
            "???",
            "Seat 0 draws 1 card from the deck for their row (at 2).",
        ),
        (
            lambda s: HEAP.draw(s, ROW[0], at=0),
            "-C-",
            "-?-",
            "From seat 0's row (at 0) to the heap: A.",
        ),
        (
            lambda s: ROW[0].peek(s, 0, at=1),
            "AC-",
            "?C-",
            "Seat 0 looks at C in their row (at 1).",
        ),
        (lambda s: ROW[0].turn(s, 1), "AC-", "?C-", "Turned up in seat 0's row (at 1): C."),
        (lambda s: ROW[0].show(s), "AC-", "AC-", "Shown in seat 0's row (at 0 and 1): A and C."),
        (
            lambda s: ROW[0].slot(2).draw(s, ROW[1], at=0),
            "ACB",
            "???",
            "Seat 0 draws 1 card from seat 1's row (at 0) for their row (at 2).",
        ),
        (
            lambda s: ROW[0].swap(HEAP.draw(s, DECK), 1, HEAP, -1),
            "AE-",
            "?E-",
            "From the deck to the heap: E. From seat 0's row (at 1) to the heap: C. "
            "From the heap to seat 0's row (at 1): E.",
        ),
        (
            lambda s: DRAWN[0].play(DRAWN[0].draw(s, DECK), "E", ROW[0]),
            "ACE",
            "??E",
            "Seat 0 draws E from the deck for their drawn cards. "
            "Seat 0 puts E from their drawn cards in their row (at 2).",
        ),
        (
            ROW.pass_,
            "BD-",
            "??-",
            "Seat 0 passes 2 cards to seat 1. Seat 1 passes 2 cards to seat 0.",
        ),
    ],
)
def test_a_verb(step, row, known, told):
    game = after(step)
    assert (written(game.state.get(ROW[0])), written(game.view(0).get(ROW[0]))) == (row, known)
    assert " ".join(map(str, game.events(0, since=1))) == told


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        (lambda s: ROW[0].draw(s, DECK, 2), "has room for 1 card, not for 2"),
        (lambda s: ROW[0].slot(0).draw(s, DECK), "has room for 0 cards"),
        (lambda s: ROW[0].draw(s, DECK, under=True), "nothing goes under it"),
        (lambda s: ROW[0].peek(s, 0, at=2), "has no card at 2"),
        (lambda s: ROW[0].turn(s, 3), "has no slot 3"),
        (lambda s: ROW[0].slot(3).draw(s, DECK), "'row[0]' has no slot 3"),
        (lambda s: ROW[0].slot("1"), "has no slot '1'"),
        (lambda s: ROW.slot(0), "write it with [seat]"),
        (lambda s: HEAP.take(s, ROW[0], "A"), "has no A face up"),
        (lambda s: Slots("x", DECK, 2, face="out"), "needs per_seat=True"),
        (lambda s: Slots("x", DECK, 2, face="top"), "'down', 'up', 'in' or 'out'"),
    ],
)
def test_a_mistake_is_named(step, complaint):
    with pytest.raises(RulesetError, match=re.escape(complaint)):
        after(step)


def test_a_card_that_comes_in_blurs_no_other_slot():
    game = after(lambda s: ROW[0].shuffle(ROW[0].show(s)), lambda s: ROW[0].draw(s, DECK))
    assert samples(game, 1, ROW[0]) == {old + new for old in ("AC", "CA") for new in "BDEFGH"}
    assert ROW[0].known(game.view(1)) == ROW[0].slot(1).possible(game.view(1)) == ("A", "C")


def test_a_card_stays_up_until_it_is_turned_back():
    game = after(lambda s: ROW[1].turn(s, 1))
    assert (ROW[1].filled(game.state), ROW[1].unturned(game.view(0))) == ((0, 1), (0,))
    assert "Seat 1, Row (2): 0:[?] 1:[D] 2:empty" in str(game.view(0))
    game = after(lambda s: ROW[1].turn(ROW[1].turn(s, 1), up=False))
    assert "Seat 1, Row (2): 0:[?] 1:[D, face down] 2:empty" in str(game.view(0))
    assert after(lambda s: HEAP.take(ROW[1].turn(s), ROW[1], "D")).state.get(HEAP) == ("D",)


def test_a_rack_that_faces_out_is_seen_by_the_others_and_takes_hints():
    game = after(lambda s: DECK.deal(s, RACK), lambda s: RACK[0].slot(0).lacks(s, [*"ABCDG"]))
    assert [written(game.view(seat).get(RACK[0])) for seat in (0, 1, None)] == ["E?", "EG", "??"]
    assert written(game.view(0).sample(Random(0)).view(1).get(RACK[0]))[1] != "?"


def test_many_positions_are_said_briefly():
    said = [*map(positions_in_words, [range(39), [5, 4, 3, 0], [0, 1], [2, 0, 1]])]
    assert said == ["0 to 38", "5 to 3 and 0", "0 and 1", "2, 0 and 1"]


def test_a_seat_that_knows_more_is_told_no_less_of_a_shuffled_deck():
    game = after(lambda s: DECK.shuffle(DECK.show(ROW[1].peek(ROW[0].peek(s, 0), 0))))
    for seat in 0, 1:
        assert "Deck (4): somewhere in it: [E], [F], [G], [H]" in str(game.view(seat))


def cabo(top, *actions):
    """The rows are 1 to 4 and 5, 6, 0, 13."""
    deck, rest = [1, 5, 2, 6, 3, 0, 4, 13, top], [*Cabo.DECK.cards]
    for card in deck:
        rest.remove(card)
    game = kingdoms.new_game(Cabo, seed=0, setup={"deck": [*map(str, deck + rest)]})
    for action in actions:
        game = game.play(action)
    return game


def test_knowledge_follows_a_peek_through_a_swap():
    game = cabo(11, "draw", "discard", "swap 0 1 1")
    rows = [[game.view(seat).get(Cabo.ROW[owner]) for owner in (0, 1)] for seat in (0, 1)]
    assert rows[0] == [(None, 2, None, None), (None, 1, None, None)]
    assert rows[1] == [(6, None, None, None), (5, None, None, None)]
    assert pickle.loads(pickle.dumps(game)) == game
    assert kingdoms.loads(kingdoms.dumps(game)).state == game.state


@pytest.mark.parametrize(
    ("top", "actions", "clicks", "settled"),
    [
        (7, ["draw", "discard"], ["slot=2"], "peek 2"),
        (9, ["draw", "discard"], ["slot=1:3"], "spy 1 3"),
        (11, ["draw", "discard"], ["slot=1", "slot=1:1"], "swap 1 1 1"),
        (11, ["draw", "discard"], ["slot=1:2", "slot=0"], "swap 0 1 2"),
    ],
)
def test_slots_are_clicked(top, actions, clicks, settled):
    game = cabo(top, *actions)
    clickable = marked(game.view(0).svg())
    assert {*clicks} <= clickable
    assert len(clickable) == 4 * len(clicks)
    assert str(kingdoms.pick(game, clicks, clickable=clickable).settled) == settled


def test_a_picture_names_only_the_cards_that_are_remembered():
    titles = {title.text for title in elements(cabo(9, "draw").view(1).svg(), "title")}
    assert titles & {*map(str, range(14))} == {"5", "6"}


def test_each_slot_has_its_rows_and_its_json():
    game = after(lambda s: ROW[1].turn(ROW[0].peek(DECK.deal(s, RACK, 1), 1, at=0), 1))
    deck, view = DeckRows(DECK.store, DECK.box(game.rules)), game.view(1)
    rows = dict(zip(deck.names, deck.rows(view.get(DECK.store), 1), strict=True))
    assert b"".join(rows.values()) == deck.line(game.state.get(DECK.store), 1)
    assert ([*rows["row 1 size"]], [*rows["row 2 size"]]) == ([0, 1], [0, 0])
    assert [*rows["row 0 known"]] == [0] * 8 + [1] + [0] * 7
    assert [*rows["row 1 up known"]] == [0, 0, 0, 1] + [0] * 12
    assert view.to_dict()["extras"]["row"][1][1:] == [
        {"cards": ["D"], "known": ["D"], "possible": [], "face_up": True},
        {"cards": [], "known": [], "possible": [], "face_up": False},
    ]


def test_slots_last_for_a_match_with_what_is_known_of_them(own_names):
    @kingdoms.variant("test-keepsakes")
    class Keepsakes(Cabo):
        """Two keepsakes lie on the table all evening."""

        BOX = Deck("keepsakes.box", "wxyz", lasts=True)
        SHELF = Slots("keepsakes.shelf", BOX, 3)

        def start(self, setup):
            state = super().start(setup)
            if setup.last:
                return state
            return self.SHELF.peek(self.SHELF.turn(self.BOX.deal(state, self.SHELF, 2), 0), 1)

    game = kingdoms.new_game("test-keepsakes+match", seed=1)
    before = [game.view(seat).get(Keepsakes.SHELF) for seat in (0, 1)]
    game = kingdoms.loads(kingdoms.dumps(game.play("cabo").play("draw").play("keep 0")))
    assert len(game.games) == 2
    assert [game.view(seat).get(Keepsakes.SHELF) for seat in (0, 1)] == before
    assert (before[0][1], Keepsakes.SHELF.unturned(game.state)) == (None, (1,))


@pytest.mark.slow
def test_cabo_keeps_every_law():
    check(Cabo)
