"""What the base game promises to a house rule, to the test kit and to the adapters."""

from collections import Counter

import attrs
import pytest

import kingdoms
from kingdoms import IllegalAction, RulesetError
from kingdoms.games.game_of_kingdoms import Cards, GameOfKingdoms, Pair
from tests.games.game_of_kingdoms.table import cards, part_way, roles
from tests.games.support import error, legal, play, refusal, told


def with_hooks(**hooks):
    return kingdoms.variant("test-card-hooks")(type("Hooks", (GameOfKingdoms,), hooks))


def test_with_everything_forbidden_any_opening_stands_and_then_take_or_done():
    def forbidding(step):
        rules = with_hooks(
            forbids=lambda self, state, _: (
                IllegalAction("no", "No.") if state.step == step else None
            )
        )
        return part_way("R5 B5", "R6 B6", rules=rules)

    assert legal(forbidding("open")) == ["attack R5", "attack B5", "attack R5 B5"]
    assert legal(play(forbidding("defend"), "attack R5")) == ["take"]
    assert legal(play(forbidding("add"), "attack R5", "beat R5 with R6")) == ["done"]


@pytest.mark.rule("not-allowed")
def test_a_withdrawn_action_is_not_blamed_on_a_printed_rule():
    rules = with_hooks(offers=lambda self, state: [*GameOfKingdoms.offers(self, state)][1:2])
    game = part_way("R5 B5", "B6 B7", rules=rules)
    assert refusal(game, "attack R5 B5")[0] == "not-allowed"
    game = game.play("attack B5")
    assert {refusal(game, action)[0] for action in ["beat B5 with B6", "take"]} == {"not-allowed"}


@attrs.frozen
class Wait(kingdoms.Action):
    pass


def test_an_action_of_a_house_rule_is_left_to_that_rule():
    assert refusal(part_way("R5", "R6"), Wait())[0] == "unreadable"
    offers = {"offers": lambda self, state: [Wait()]}
    game = part_way("R5", "R6", rules=with_hooks(**offers))
    assert "no part's `apply`" in error(RulesetError, game.play, "wait")
    game = part_way("R5", "R6", rules=with_hooks(**offers, apply=lambda self, state, _: state))
    assert told(game.play("wait")) == ["Seat 0 plays wait."]


def test_the_defender_the_limit_and_what_beats_may_be_replaced():
    rules = with_hooks(
        defender=lambda self, state, attacker: state.clockwise(attacker)[-1],
        limit=lambda self, state, defender: 1,
        beaters=lambda self, hand, card, trump: hand,
    )
    game = part_way("RH BH", "B6", "G5 G6", rules=rules)
    assert (roles(game), legal(game)) == ((0, 2, 1), ["attack RH", "attack BH"])
    assert legal(game.play("attack RH")) == ["beat RH with G5", "beat RH with G6", "take"]


def test_a_house_rule_may_use_all_52_cards():
    rules = with_hooks(cards=lambda self: Cards.of_ranks(*range(2, 15)))
    assert kingdoms.new_game(rules, hand_size=26, seed=1).view(0).hand_sizes == (26, 26)


def test_each_invariant_holds_and_can_fail():
    game = play(part_way("R5 B5 G5", "R6 B6", "", "G7"), "attack R5 B5", "beat R5 with R6")

    def broken(game=game, **changes):
        facts = game.rules.invariants(game.state.replace(**changes))
        return [fact for fact, holds in facts.items() if not holds]

    assert broken() == broken(limit=1, known=cards("B6")) == []
    assert broken(play(part_way("R5", "R6"), "attack R5", "beat R5 with R6")) == []
    assert broken(part_way("R5", "R6", stock="Y5")) == []
    one_place = ["every card is in exactly one place"]
    assert broken(table=()) == one_place
    assert broken(table=(*game.state.table, Pair(*cards("G5"), None, 0))) == one_place
    assert broken(known=cards("R5")) == ["known cards are in hands"]
    assert broken(defender=2) == ["the seat to move is still in"]
    assert broken(limit=0) == ["no more than the limit is beaten"]


def test_all_actions_has_each_action_once():
    actions = [str(action) for action in kingdoms.ruleset("passing").all_actions()]
    assert len({*actions}) == len(actions)
    assert Counter(action.split()[0] for action in actions) == {
        "attack": 10 * 15,
        "beat": 40 * 30 + 4 * 45,
        "take": 1,
        "done": 1,
        "pass": 40,
    }
    assert ("beat R5 with R6" in actions, "beat R6 with R5" in actions) == (True, False)


def test_the_longest_game_allows_for_idle_rounds_between_all_others():
    rules = kingdoms.ruleset("game-of-kingdoms", players=3, stalemate_rounds=7)
    stock, pairs, actions_in_a_round = 22, 20, 32
    assert rules.longest_game() == (stock + pairs + 1) * 7 * actions_in_a_round


def test_a_view_that_shows_a_secret_breaks_an_invariant():
    rules = with_hooks(view=lambda self, state, seat: GameOfKingdoms.view(self, state, 0))
    game = part_way("R5", "R6", rules=rules)
    assert not game.rules.invariants(game.state)["a view shows only known cards"]


def test_a_house_rule_may_draw_from_an_empty_stock():
    game = part_way("R5", "R6")
    assert game.rules.draw(game.state, 0) == game.state


def test_with_no_room_nothing_can_be_added():
    rules = with_hooks(room=lambda self, state: int(not state.table))
    game = play(part_way("R5 B5", "R6 R7", rules=rules), "attack R5", "beat R5 with R6")
    assert legal(game) == ["done"]


def test_no_round_begins_in_a_game_that_is_over_as_it_is_laid_out():
    rules = with_hooks(outcome=lambda self, state: kingdoms.Outcome.ranked([0, 0], "at-once"))
    game = part_way("R5", "R6", rules=rules)
    assert told(game)[-2:] == ["Seat 1 is dealt 1 card.", "A draw (at-once). Scores: 0, 0."]
    assert roles(game) == (0, 0, 0)
