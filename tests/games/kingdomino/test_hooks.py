"""What the base game promises to a house rule, to the test kit and to the adapters."""

from random import Random

import attrs
import pytest

import kingdoms
from kingdoms import IllegalAction, RulesetError
from kingdoms.games.kingdomino import Claim, Discard, Domino, Kingdomino, Place, Square, Terrain
from tests.games.kingdomino.table import WALLED_IN, ended, grid, in_order, part_way
from tests.games.support import error, finish, legal, play, refusal, told


def with_hooks(**hooks):
    return kingdoms.variant("test-domino-hooks")(type("Hooks", (Kingdomino,), hooks))


def box(*dominoes):
    return with_hooks(dominoes=lambda self: dominoes)


FOUR = [Domino.parse(number, "W F") for number in range(4)]


def test_a_box_of_one_column_makes_a_game_of_one_round():
    game = finish(kingdoms.new_game(box(*FOUR), seed=1), Random(0))
    assert len(game.history) == 4


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ("W F", "'W F' is no domino: make it with Domino.parse."),
        (
            Domino(9, Square(Terrain.MINE), Square(Terrain.MINE, 4)),
            "Domino.parse(9, 'M M4') is no domino: make it with Domino.parse.",
        ),
        (FOUR[1], "Domino 1 (W F) needs a whole number of its own, 0 or more."),
        (
            FOUR[0]._replace(number=-1),
            "Domino -1 (W F) needs a whole number of its own, 0 or more.",
        ),
        (
            FOUR[0]._replace(number="x"),
            "Domino x (W F) needs a whole number of its own, 0 or more.",
        ),
    ],
)
def test_a_bad_domino_in_the_box(extra, words):
    assert error(RulesetError, kingdoms.ruleset, box(*FOUR, extra)) == words


def test_too_few_dominoes_for_the_kings_or_the_rounds():
    def why(part):
        return error(RulesetError, kingdoms.ruleset, part)

    name = "kingdomino+test-domino-hooks"
    assert why(box(*FOUR[:3])) == f"3 dominoes are too few for {name}."
    assert why(with_hooks(rounds=lambda self: 13)) == f"48 dominoes are too few for {name}."
    words = "A column of 3 has no domino for every king."
    assert why(with_hooks(column_size=lambda self: 3)) == words


@pytest.mark.parametrize("rules", ["kingdomino", "opening-draft"])
def test_an_unclaimed_domino_leaves_the_game(rules):
    wide = kingdoms.ruleset(rules, with_hooks(column_size=lambda self: 4), players=3)
    game = finish(kingdoms.new_game(wide, seed=1), Random(0))
    kinds = [type(event).__name__ for event in game.events(None)]
    assert kinds.count("Dropped") == 12
    assert [[seat for seat, _ in game.history].count(seat) for seat in range(3)] == [
        23 + (rules == "opening-draft")
    ] * 3


def test_a_domino_with_no_king_is_given_to_nobody():
    keeps_all = with_hooks(
        column_size=lambda self: 5,
        next_round=lambda self, state: self.deal(state.replace(current=state.upcoming)),
    )
    words = error(RulesetError, finish, kingdoms.new_game(keeps_all, seed=1), Random(0))
    assert words.endswith("no king is on the domino that is next to be placed.")


def test_with_everything_forbidden_a_domino_is_discarded_and_any_claim_stands():
    game = in_order(with_hooks(forbids=lambda self, state, action: IllegalAction("no", "No.")))
    assert legal(game) == ["discard"]
    assert refusal(game, "place 0,1 0,2") == ("no", "No.")
    assert legal(game.play("discard")) == ["claim 5", "claim 6", "claim 7", "claim 8"]


def test_placements_may_be_widened():
    anywhere = with_hooks(placements=lambda self, kingdom, domino: kingdom.spaces(domino))
    assert in_order(anywhere).play("place 3,3 3,4").state.kingdoms[0].bounds == (0, 0, 3, 4)


@pytest.mark.rule("not-allowed")
def test_a_withdrawn_action_is_not_blamed_on_a_printed_rule():
    game = in_order(with_hooks(offers=lambda self, state: Kingdomino.offers(self, state)[1:]))
    assert refusal(game, in_order().legal_actions[0])[0] == "not-allowed"
    assert refusal(game.play(game.legal_actions[0]), "claim 5")[0] == "not-allowed"


@attrs.frozen
class Wait(kingdoms.Action):
    pass


def test_an_action_of_a_house_rule_is_left_to_that_rule():
    assert refusal(in_order(), Wait())[0] == "unreadable"
    offers = {"offers": lambda self, state: [Wait()]}
    assert "no part's `apply`" in error(RulesetError, in_order(with_hooks(**offers)).play, "wait")
    game = in_order(with_hooks(**offers, apply=lambda self, state, action: state))
    assert told(game.play("wait")) == ["Seat 0 plays wait."]


def test_areas_and_tie_breaks_may_be_replaced():
    by_size = with_hooks(
        areas=lambda self, state, seat: [
            area._replace(points=area.squares) for area in state.kingdoms[seat].areas
        ],
        tie_breaks=lambda self, state, seat: {"seat": seat},
    )
    outcome = ended("C M3 M3", "W C F", rules=by_size).outcome
    assert (outcome.scores, outcome.ranks) == ((2, 2), (2, 1))


@pytest.mark.parametrize(("rules", "players"), [("opening-draft", 2), ("second-edition", 3)])
def test_the_invariants_hold_throughout_a_game(rules, players):
    game = finish(kingdoms.new_game(rules, players=players, seed=1), Random(0))
    for _ in game.history:
        assert all(game.rules.invariants(game.state).values())
        game = game.undo()


def test_each_invariant_can_fail():
    def broken(game, **changes):
        facts = game.rules.invariants(game.state.replace(**changes))
        return [fact for fact, holds in facts.items() if not holds]

    game = play(in_order(), "place 0,1 0,2")
    twice = (*game.state.spare, game.state.current[0].domino)
    assert broken(game, spare=twice) == ["no domino is in two places"]
    assert broken(game, claiming=(1,)) == ["no king is lost"]
    lost = ["every domino claimed is placed or discarded"]
    assert broken(game, kingdoms=in_order().state.kingdoms) == lost
    assert broken(part_way("C", "C", deck=[1, 2, 3, 4]), discards=(10, 9)) == lost


@pytest.mark.parametrize(("size", "pairs"), [(5, 2 * 9 * 8 - 4), (7, 2 * 13 * 12 - 4)])
def test_all_actions_are_every_placement_then_discard_then_every_claim(size, pairs):
    actions = [*kingdoms.ruleset("kingdomino", size=size).all_actions()]
    places, rest = actions[: 2 * pairs], actions[2 * pairs :]
    assert places[0] == Place((1 - size, 1 - size), (1 - size, 2 - size))
    assert [(p.a, p.b) for p in places] == sorted({(p.a, p.b) for p in places})
    assert rest == [Discard(), *map(Claim, range(1, 49))]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_longest_game_leaves_as_much_again_for_a_house_rules_actions(players):
    game = finish(kingdoms.new_game("opening-draft", players=players, seed=1), Random(0))
    assert (len(game.history), game.rules.longest_game()) == (24 * players, 48 * players)


def test_a_box_may_be_in_any_order():
    dominoes = kingdoms.ruleset(Kingdomino).dominoes()
    game = kingdoms.new_game(box(*dominoes[::-1]), setup={"deck": range(1, 25)})
    assert game.state.spare == dominoes[24:]
    assert [*game.rules.all_actions()][-2:] == [Claim(47), Claim(48)]


def test_either_half_of_a_domino_is_checked_under_any_variant():
    odd = box(*FOUR, Domino(9, "W", Square(Terrain.WHEAT)))
    assert "is no domino" in error(RulesetError, kingdoms.ruleset, odd, "centre-castle")


def test_one_player_with_one_domino_makes_a_game():
    solo = with_hooks(dominoes=lambda self: FOUR[:1], player_counts=lambda self: [1])
    assert finish(kingdoms.new_game(solo, players=1), Random(0)).outcome.ranks == (1,)


def test_a_discard_is_offered_and_read_like_any_action():
    game = part_way(WALLED_IN, "C", deck=range(1, 5), size=3)
    assert (
        [*game.rules.offers(game.state)] == [Discard()] == [game.rules.read(game.state, "discard")]
    )


def test_another_variants_action_is_left_for_it_to_explain():
    game = in_order().play("place 0,1 0,2")
    assert game.rules.explain(game.state, kingdoms.Action()) is None


def test_one_lost_domino_is_noticed_among_many():
    game = part_way("C W W W W", "C F F F F", deck=range(1, 21))
    short = game.state.replace(kingdoms=(grid("C W W"), game.state.kingdoms[1]))
    assert all(game.rules.invariants(game.state).values())
    assert not game.rules.invariants(short)["every domino claimed is placed or discarded"]


@pytest.mark.usefixtures("own_names")
def test_the_mover_is_asked_to_discard_when_every_place_is_forbidden():
    @kingdoms.variant("test-no-place")
    class NoPlace(Kingdomino):
        def forbids(self, state, action):
            if isinstance(action, Place):
                return kingdoms.IllegalAction("no-place", "Nothing is built.")
            return None

    game = kingdoms.new_game("test-no-place", seed=1)
    view = game.view(game.to_move)
    assert str(view.prompt) == f"discard {view.domino}, which fits nowhere"
    assert "data-held" in view.svg()
