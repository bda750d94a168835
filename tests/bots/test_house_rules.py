"""`greedy` and `strong` under rules that they have never heard of."""

from hashlib import sha256
from random import Random

import attrs
import pytest

import docs.examples.tribute  # noqa: F401
import kingdoms
from docs.examples.wish import Wish
from kingdoms.bots import bot
from kingdoms.core.game import sampled
from kingdoms.core.support.value import put
from kingdoms.games.conquest import Conquest
from kingdoms.games.game_of_kingdoms import Card, Cards, GameOfKingdoms
from kingdoms.games.kingdomino import (
    Bonus,
    Claim,
    Discard,
    Kingdom,
    Kingdomino,
    Place,
    Slot,
    Terrain,
)
from tests.games.conquest import table as conquest
from tests.games.game_of_kingdoms.bots.tables import finish, position
from tests.games.kingdomino.bots.house_rules import choices, part_way

BOTH = pytest.mark.parametrize("name", ["greedy", "strong"])
PAPER = "opening-draft+centre-castle+no-discard"
ASKED = kingdoms.Key("test-asked.seat", None, public=True)
PAID = kingdoms.Key("test-asked.paid", (0, 0, 0), public=True)


@attrs.frozen
class Answer(kingdoms.Action):
    what: object = ""


def asking(game, when, who, answers, answered):
    """A variant that puts a question after some actions, with nothing but the hooks."""

    class Asking(game):
        def to_move(self, state):
            return super().to_move(state) if state.get(ASKED) is None else state.get(ASKED)

        def offers(self, state):
            if state.get(ASKED) is None:
                return super().offers(state)
            return map(Answer, answers(state, state.get(ASKED)))

        def apply(self, state, action):
            if isinstance(action, Answer):
                return answered(state.put(ASKED, None), state.get(ASKED), action.what)
            after = super().apply(state, action)
            return after.put(ASKED, who(self.to_move(state))) if when(state, action) else after

        if game is Kingdomino:

            def bonuses(self, state, seat):
                yield Bonus("paid", state.get(PAID)[seat])

    return kingdoms.variant(f"test-asking-{game.__name__.lower()}")(Asking)


def moves(rules, player, seed):
    game = finish(kingdoms.new_game(rules, seed=seed), [player] * rules.players, seed)
    return [str(action) for _, action in game.history if not isinstance(action, Answer)]


# Stored logs and published figures rest on these moves.
@pytest.mark.parametrize(
    ("spec", "players", "games", "digest"),
    [
        ("kingdomino", 4, 10, "07bae69ba4"),
        pytest.param(PAPER, 4, 4, "2001c60e84", marks=pytest.mark.slow),
        ("mighty-duel", 2, 2, "f0797858c5"),
        ("second-edition", 3, 3, "50cf5a12e7"),
        ("game-of-kingdoms", 2, 100, "e68e7af325"),
        ("ruthless+pile-on+short-deck", 4, 40, "36ec5adf04"),
        ("conquest", 3, 4, "76b94cc029"),
        ("islands", 2, 3, "7e11e0d8ac"),
    ],
)
def test_greedy_makes_the_moves_that_it_always_has(spec, players, games, digest):
    rules = kingdoms.ruleset(spec, players=players)
    played = "".join(move for seed in range(games) for move in moves(rules, bot("greedy"), seed))
    assert sha256(played.encode()).hexdigest()[:10] == digest


@pytest.mark.parametrize("who", [lambda seat: seat, lambda seat: 1 - seat], ids=["own", "other"])
@pytest.mark.parametrize(
    ("game", "player", "options"),
    [
        (Kingdomino, bot("greedy"), {}),
        (Kingdomino, bot("strong", iterations=1), {"size": 3}),
        (GameOfKingdoms, bot("greedy"), {}),
        (Conquest, bot("greedy"), {}),
        (Conquest, bot("strong", iterations=2), {"rounds": 2}),
    ],
)
def test_an_empty_step_changes_no_move(game, player, options, who):
    padded = asking(game, lambda *_: True, who, lambda *_: [""], lambda state, *_: state)
    plain = moves(kingdoms.ruleset(game, **options), player, 1)
    assert moves(kingdoms.ruleset(padded, **options), player, 1) == plain


def paying(state, seat, points):
    return state.put(PAID, put(state.get(PAID), seat, state.get(PAID)[seat] + points))


@BOTH
@pytest.mark.parametrize("asked", [0, 1])
def test_in_kingdomino_it_gives_the_answer_that_scores_most(name, asked):
    rules = asking(Kingdomino, lambda *_: True, lambda _: asked, lambda *_: [-3, -1, -2], paying)
    game = part_way(["C M3 M"], [1, 2, 3, 7, 13, 45], rules).play("place 1,0 2,0")
    assert (game.to_move, choices(name, game, tries=3)) == (asked, {"answer -1"})


@BOTH
def test_it_claims_a_domino_for_the_question_that_it_brings(name):
    def is_seven(state, action):
        return state.domino and state.domino.number == 7

    rules = asking(Kingdomino, is_seven, lambda seat: seat, lambda *_: [0, 30], paying)
    game = part_way(["C M3 M"], [1, 2, 3, 7, 13, 45], rules).play("place 1,0 2,0")
    assert choices(name, game, tries=3) == {"claim 7"}


@BOTH
def test_at_cards_it_gives_up_its_worst_card(name):
    def dropped(state, seat, card):
        hands = put(state.hands, seat, state.hands[seat].without(card))
        return state.replace(hands=hands, discards=state.discards | Cards([card]))

    def is_first(state, action):
        return not state.table

    rules = asking(GameOfKingdoms, is_first, lambda _: 1, lambda s, seat: s.hands[seat], dropped)
    stock = "B5 B6 B8 B10 G8 G9 G10 RH"
    game = position(["B7 G5", "R5 G6 BH YK"], "attack B7", stock=stock, rules=rules)
    assert choices(name, game, tries=3) == {"answer G6"}


@BOTH
def test_in_conquest_it_answers_in_another_seats_turn(name):
    def paid(state, seat, amount):
        return state.replace(resources=put(state.resources, seat, state.resources[seat] + amount))

    rules = asking(Conquest, lambda *_: True, lambda seat: 1 - seat, lambda *_: [1, 4, -1], paid)
    game = conquest.part_way(rules=rules).play("gather")
    assert (game.to_move, choices(name, game, tries=3)) == (1, {"answer 4"})


@BOTH
@pytest.mark.parametrize("goal", ["B1", "C2", "D1"])
def test_in_conquest_it_goes_for_a_territory_that_scores(name, goal):
    def scores(self, state):
        owner = state.board[goal].owner
        return tuple(n + 4 * (s == owner) for s, n in enumerate(Conquest.scores(self, state)))

    game = conquest.part_way("C1=0:3", ["4", "1"], [0, 0], conquest.with_hooks(scores=scores))
    while game.state.turn == 0:
        game = game.play(bot(name)(game.view(0), Random(0)))
    assert game.state.board[goal].owner == 0


@BOTH
@pytest.mark.parametrize(("wish", "claim"), [("lake", "claim 7"), ("forest", "claim 3")])
def test_it_pursues_its_own_secret(name, wish, claim):
    game = part_way(["C M M"], [1, 2, 12, 3, 7, 10], "wish").play("place 1,0 2,0")
    view = game.view(0).put(Wish.WISH[0], Terrain(wish))
    assert {str(bot(name)(view, Random(seed))) for seed in range(3)} == {claim}


@BOTH
def test_it_asks_for_tribute_and_pays_the_least(name):
    game = finish(kingdoms.new_game("tribute", seed=1, size=3), [bot(name)] * 2)
    answers = {str(a) for _, a in game.history if not isinstance(a, Place | Claim | Discard)}
    assert "pay 1" in answers <= {"demand 0", "demand 1", "pay 1"}


@pytest.mark.slow
@BOTH
@pytest.mark.parametrize(
    ("spec", "word"), [("origins", "throw"), ("age-of-giants", "cover"), ("the-court", "put")]
)
def test_it_answers_an_expansion_where_that_scores_most(name, spec, word):
    game, rng, lost, at_stake = kingdoms.new_game(spec, players=3, seed=2), Random(2), 0, 0
    while not game.is_over:
        seat = game.to_move
        if str(game.legal_actions[0]).startswith(word):
            points = {a: game.rules.scores(game.play(a).state)[seat] for a in game.legal_actions}
            lost += max(points.values()) - points[bot(name)(game.view(seat), Random(0))]
            at_stake += max(points.values()) - min(points.values())
        game = game.play(bot("greedy-placement")(game.view(seat), rng))
    # Paying for a tile may cost points too, and `strong` gives up a little for room to grow.
    assert at_stake > 5
    assert lost <= (0 if name == "greedy" and word != "put" else at_stake / 4)


SIGN = kingdoms.Key("test-signs.sign", 0, public=True, per_seat=True, between=(0, 4))
SIGNS = kingdoms.Question("test-signs.sign", "make a sign", sealed=True)


@kingdoms.variant("test-signs")
class Signs(Kingdomino):
    """Seat 1 gets 30 points for a sign unlike seat 0's, and otherwise seat 0 does. 0 gets 3."""

    def opening(self, state, kings):
        return super().opening(SIGNS.ask(state, 0, 1), kings)

    @kingdoms.action("Seat {seat} signs {shape}.", shape=range(5), answers=SIGNS)
    def sign(self, state, seat, shape):
        return state.put(SIGN[seat], shape)

    def bonuses(self, state, seat):
        own, other = state.get(SIGN[seat]), state.get(SIGN[1 - seat])
        yield Bonus("sign", 30 * ((own != other) == seat) + 3 * (own == 0))


@pytest.mark.parametrize("name", ["greedy", pytest.param("strong", marks=pytest.mark.slow)])
def test_in_a_sealed_choice_it_plays_its_own_seat_and_the_other_cannot_answer_it(name):
    game = kingdoms.new_game(Signs, seed=1, size=3)
    signs = [[str(bot(name)(game.view(seat), Random(n))) for n in range(20)] for seat in (0, 1)]
    assert len({*signs[0]}) > 2  # it would settle for 0 if seat 1 could see its sign
    assert 12 <= signs[1].count("sign 0") < 20


@kingdoms.variant("test-bots-wild-five")
class WildFive(GameOfKingdoms):
    """The Blue five beats any card, and nothing beats it."""

    def beaters(self, hand, card, trump):
        wild = Cards([Card.parse("B5")])
        return Cards() if card in wild else super().beaters(hand, card, trump) | hand & wild


@BOTH
def test_it_keeps_a_card_that_nothing_beats(name):
    stock = "B6 B7 B8 B10 G8 G9 G10 RH"
    game = position(["B5 G7 YK", "G6 BH Y5"], stock=stock, rules=WildFive)
    assert choices(name, game, tries=1) == {"attack G7"}
    game = position(["G7 YK", "B5 GK Y5"], "attack G7", stock=stock, rules=WildFive)
    assert choices(name, game, tries=1) == {"beat G7 with GK"}


@BOTH
def test_it_does_not_open_with_a_joker(name):
    stock = "B6 B7 B8 B10 G8 G9 G10 RH"
    game = position(["JR JB RK", "G6 BH Y5"], stock=stock, rules="jokers")
    assert choices(name, game, tries=1) == {"attack RK"}


@BOTH
def test_it_shows_a_trump_rather_than_part_with_it(name):
    stock = "B6 B8 B10 G8 G9 G10 Y9 RH"
    game = position(["B7 G5 Y5", "R7 G6"], "attack B7", stock=stock, rules="passing+showing")
    assert choices(name, game, tries=1) == {"show R7"}


@BOTH
def test_it_does_not_claim_a_giant_that_would_cost_it_more_than_the_domino_gives(name):
    game = kingdoms.new_game("age-of-giants", players=3, seed=1)
    state = game.state.with_kingdom(0, Kingdom.parse("C M1 M M\n. M M M"))
    plain, giant = (next(d for d in game.rules.dominoes() if d.label == x) for x in ("13", "A"))
    state = state.replace(claiming=(0,), current=(), upcoming=(Slot(giant), Slot(plain)))
    assert choices(name, sampled(game.rules, state, None), 3) == {"claim 13"}
