"""What the base game promises to a house rule, to the test kit and to the adapters."""

from random import Random

import attrs
import pytest

import kingdoms
from kingdoms import IllegalAction
from kingdoms.games.conquest import Commit, Conquest, Spend
from tests.games.conquest.table import at, part_way, with_hooks
from tests.games.support import error, legal, play, refusal, told

FRONT, BATTLE = "C3=0:5 C4=1:2 C2=0:1", ["attack C4 from C3", "commit 1", "spend 0"]


def under(**hooks):
    return part_way(FRONT, rules=with_hooks(**hooks))


@pytest.mark.parametrize(
    ("step", "steps", "left"),
    [
        ("act", 0, ["end"]),
        ("commit", 1, [f"commit {cards}" for cards in ("1", "2", "4", "1 2", "1 4", "2 4")]),
        ("spend", 2, ["spend 0"]),
        ("defend", 3, ["pass"]),
    ],
)
def test_with_everything_forbidden_the_game_goes_on(step, steps, left):
    game = under(forbids=lambda _, s, a: IllegalAction("no", "No.") if s.step == step else None)
    assert legal(play(game, *BATTLE[:steps])) == left


@pytest.mark.rule("not-allowed")
def test_a_withdrawn_action_is_not_blamed_on_a_printed_rule():
    game = part_way("C1=0:2 C2=0:9", ["1", "1"], rules=with_hooks(offers=lambda *_: []))
    actions = ["draw", "gather", "recruit 2", "fortify C1", "march C1 to C2", "attack B1 from C1"]
    assert {refusal(game, action)[0] for action in actions} == {"not-allowed"}


def test_income():
    game = under(income=lambda _, state, seat: 40 + seat).play("gather")
    assert (game.state.resources, told(game)) == ((42, 2), ["Seat 0 gathers 40 resources."])


def test_destinations_and_marchers():
    game = under(
        destinations=lambda _, state, source: {"C1": ["C2"]}.get(source, []),
        marchers=lambda *_: 1,
    )
    assert [action for action in legal(game) if "march" in action] == ["march C1 to C2"]
    assert refusal(game, "march C1 to C3")[0] == "joined-land"
    game = game.play("march C1 to C2")
    assert (at(game, "C1", "C2"), told(game)) == (
        "0:2 0:2",
        ["Seat 0 marches 1 army from C1 to C2."],
    )


def test_an_attack_with_fewer_armies():
    def halved(self, *arguments):
        state = Conquest.attack(self, *arguments)
        return state.replace(battle=state.battle._replace(armies=2))

    game = play(under(attack=halved), *BATTLE, "pass")
    assert told(game, since=1)[0] == "Seat 0 attacks C4 from C3 with 2 armies."
    assert at(game, "C3", "C4") == "0:3 0:1"


def test_targets():
    game = under(targets=lambda *_: ["E3", "C2"])
    assert [a for a in legal(game) if "attack" in a] == ["attack E3 from C1", "attack E3 from C3"]
    assert refusal(game, "attack E3 from C2")[0] == "one-stays"


def test_strength_defence_and_survivors_settle_a_battle_and_show_in_the_view():
    game = under(strength=lambda *_: 30, defence=lambda *_: 21, survivors=lambda _, n, by: by - n)
    game = play(game, *BATTLE)
    assert (game.view(1).strength, game.view(1).defences["A1"]) == (30, 21)
    assert at(game.play("defend 3"), "C4") == "0:2"


def test_scores_and_tie_breaks():
    def ended(**hooks):
        return play(part_way(rules=with_hooks(**hooks), rounds=1), "end", "end")

    assert ended(tie_breaks=lambda *_: {}).outcome.is_draw
    assert ended(tie_breaks=lambda _, state, seat: {"later": seat}).outcome.winners == (1,)
    game = ended(scores=lambda *_: (3, 8))
    assert (game.outcome.winners, game.view(0).scores) == ((1,), (3, 8))


def test_a_home_may_fall_without_ending_its_kingdom():
    rules = with_hooks(knock_out=lambda _, state, seat: state)
    game = part_way("C4=0:10 A1=1:1", ["4", ""], [0, 5], rules)
    game = play(game, "attack C5 from C4", "commit 4", "end")
    assert legal(game) == ["draw", "gather", "fortify A1", "end"]


def test_each_step_goes_through_its_hook():
    names = "begin_turn end_turn use_action draw gather recruit fortify march attack commit spend"
    calls = []

    def noting(name):
        return lambda *arguments: calls.append(name) or getattr(Conquest, name)(*arguments)

    hooks = {name: noting(name) for name in [*names.split(), "defend", "fight", "conquer"]}
    game = play(under(**hooks), *BATTLE, "defend 1", "draw", "gather")
    play(game, "recruit 2", "end", "fortify C1", "march C1 to C2")
    assert " ".join(calls).replace("use_action", "/") == (
        "begin_turn attack commit spend defend fight conquer / draw / gather / end_turn begin_turn "
        "recruit / end_turn begin_turn fortify / march /"
    )


@pytest.mark.parametrize(
    ("fact", "damage"),
    [
        ("every card is in exactly one place", lambda s: s.replace(deck=s.deck[1:])),
        (
            "no hand is over the limit",
            lambda s: s.replace(hands=(s.hands[0] + s.deck[:1], *s.hands[1:]), deck=s.deck[1:]),
        ),
        ("nobody is in debt", lambda s: s.replace(resources=(0, -1, 0))),
        ("armies are within the limit", lambda s: s.replace(board=s.board.add("C1", 8))),
        ("armies are within the limit", lambda s: s.replace(board=s.board.add("C2", -4))),
        ("every territory held has an army", lambda s: s.replace(board=s.board.add("C1", -3))),
        ("a seat is out exactly when it holds nothing", lambda s: s.replace(out=(1,))),
        (
            "the seat to move is still in",
            lambda s: s.replace(out=(0,), board=s.board.handed_over(0, 1)),
        ),
    ],
)
def test_each_invariant_notices_its_own_damage(fact, damage):
    game = kingdoms.new_game("conquest", players=3, seed=1)
    facts = game.rules.invariants(damage(game.state))
    assert [name for name, holds in facts.items() if not holds] == [fact]


def test_the_longest_game_is_all_battles():
    assert kingdoms.ruleset("conquest", players=3, rounds=5, turn_actions=7).longest_game() == 420


@attrs.frozen
class Rest(kingdoms.Action):
    pass


def test_an_action_of_a_variants_own():
    def apply(self, state, action):
        return self.use_action(state) if action == Rest() else Conquest.apply(self, state, action)

    assert refusal(part_way(), Rest())[0] == "unreadable"
    game = under(offers=lambda *_: [Rest()], apply=apply).play("rest")
    assert (game.state.actions_left, told(game)) == (2, ["Seat 0 plays rest."])
    unplayed = under(offers=lambda *_: [Rest()])
    assert "no part's `apply` plays it" in error(kingdoms.RulesetError, unplayed.play, "rest")


@pytest.mark.parametrize("name", ["end", "march_"])
def test_a_declared_action_cannot_take_a_verb_of_the_games(name):
    def effect(self, state):
        return state

    effect.__name__ = name
    rules = with_hooks(**{name: kingdoms.action("Seat {seat} rests.")(effect)})
    words = error(kingdoms.RulesetError, kingdoms.ruleset, rules)
    assert words.endswith(f"clashes with the game's own action '{name.strip('_')}'.")


@pytest.mark.parametrize("text", ["fly C3 to C2", "fly C4 from C3", "fly 1"])
def test_only_the_games_own_verbs_are_read(text):
    game = under()
    assert game.rules.read(game.state, text.lower()) is None


def test_what_a_house_rule_withdraws_gets_no_false_reason():
    game = under().play(BATTLE[0])
    assert game.rules.explain(game.state, Commit((1,))) is None
    assert game.rules.explain(game.play(BATTLE[1]).state, Spend(0)) is None


def test_the_deck_may_be_listed_in_any_order():
    game = kingdoms.new_game(with_hooks(cards=lambda self: [4, 3, 2, 1] * 10), seed=1)
    assert game.state == kingdoms.new_game("conquest", seed=1).state
    assert all(game.rules.invariants(game.state).values())


def test_no_turn_has_begun_in_what_is_laid_out():
    seen = []
    under(begin_turn=lambda self, state: seen.append(state) or Conquest.begin_turn(self, state))
    assert (seen[0].actions_left, seen[0].gathered) == (0, False)


def test_a_finished_game_may_have_empty_land_and_end_on_a_seat_that_is_out():
    game = part_way("C4=0:9 C5=1:1", ["44", "1"], [0, 0], neutral_armies=0)
    game = play(game, "attack C5 from C4", "commit 4 4", "pass")
    assert game.outcome.reason == "whole-board"
    assert all(game.rules.invariants(game.state.replace(turn=1)).values())


def test_a_rematch_of_a_sample_is_begun_by_the_next_seat():
    assert under().view(0).sample(Random(0)).rematch().state.first == 1


@pytest.mark.parametrize("option", ["starting_armies", "neutral_armies"])
def test_armies_at_the_start_are_at_most_fifty(option):
    assert "to 50, not 51" in error(
        kingdoms.RulesetError, kingdoms.ruleset, Conquest, **{option: 51}
    )
