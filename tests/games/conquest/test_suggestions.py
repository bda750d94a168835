"""Every use that the table of hooks suggests, written as plainly as a reader would."""

import re
from pathlib import Path
from random import Random

import pytest

import kingdoms
from docs.examples.catapults import CATAPULT, Catapults
from kingdoms.encoding.encoder import Encoder
from kingdoms.encoding.numbering import Numbering
from kingdoms.games.conquest import Conquest, Map
from tests.games.conquest.table import at, chain, lively, part_way, with_hooks
from tests.games.support import legal, play, told

TALLY = kingdoms.Key[int]("test-tally.cards", 0, public=True, per_seat=True, between=(0, 255))
PORTS = "C1", "C2", "C5"


def paid(state, seat, amount):
    resources = [*state.resources]
    resources[seat] = max(resources[seat] + amount, 0)
    return state.replace(resources=tuple(resources))


def reinforced(rules, state, name, armies):
    room = rules.army_limit - state.board[name].armies
    return state.replace(board=state.board.add(name, min(armies, room)))


class Uses(Conquest):
    """Each is put in a variant of its own."""

    def map(self):
        return Map(chain(*"abcdef"), "a f c e")

    def cards(self):
        return [*Conquest.cards(self), 8]

    def lay_out(self, setup):
        state = Conquest.lay_out(self, setup)
        return state.replace(resources=tuple(n + seat for seat, n in enumerate(state.resources)))

    def begin_turn(self, state):
        state, scores = Conquest.begin_turn(self, state), self.scores(state)
        return state.replace(actions_left=state.actions_left + (scores[state.turn] == min(scores)))

    def end_turn(self, state):
        upkeep = sum(land.armies > 4 for land in state.board.held(state.turn))
        return Conquest.end_turn(self, paid(state, state.turn, -upkeep))

    def use_action(self, state):
        return Conquest.use_action(self, paid(state, state.turn, 1))

    def draw(self, state):
        if not state.discards:
            return Conquest.draw(self, state)
        hands = [*state.hands]
        hands[state.turn] = tuple(sorted(hands[state.turn] + state.discards[-1:]))
        return state.replace(hands=tuple(hands), discards=state.discards[:-1])

    def income(self, state, seat):
        return Conquest.income(self, state, seat) + (state.board["C3"].owner == seat)

    def gather(self, state):
        state = Conquest.gather(self, state)
        return paid(state, state.turn, min(6 - state.resources[state.turn], 0))

    def recruit(self, state, armies):
        state = Conquest.recruit(self, state, armies)
        return reinforced(self, state, state.homes[state.turn], armies // 5)

    def fortify(self, state, territory):
        return reinforced(self, Conquest.fortify(self, state, territory), territory, 1)

    def destinations(self, state, source):
        return [source, *state.board.map.neighbours[source]]

    def marchers(self, state, source, target):
        return min(Conquest.marchers(self, state, source, target), state.board[source].armies - 2)

    def march(self, state, source, target):
        state = Conquest.march(self, state, source, target)
        return state.replace(board=state.board.add(target, -1))

    def targets(self, state, source):
        return [*Conquest.targets(self, state, source), *PORTS * (source in PORTS)]

    def strength(self, state, battle):
        is_pair = len(battle.cards) == 2 and battle.cards[0] == battle.cards[1]
        return Conquest.strength(self, state, battle) + 2 * is_pair

    def defence(self, state, territory):
        return Conquest.defence(self, state, territory) + 3 * (territory == "C4")

    def attack(self, state, target, source):
        state = Conquest.attack(self, state, target, source)
        return state.replace(battle=state.battle._replace(armies=state.battle.armies // 2))

    def commit(self, state, cards):
        tally = TALLY[state.turn]
        return Conquest.commit(self, state.put(tally, state.get(tally) + len(cards)), cards)

    def spend(self, state, resources):
        return Conquest.spend(self, paid(state, state.turn, resources // 2), resources)

    def defend(self, state, card):
        seat, state = self.to_move(state), Conquest.defend(self, state, card)
        if seat in state.out or not state.deck:
            return state
        hands = [*state.hands]
        hands[seat] = tuple(sorted(hands[seat] + state.deck[:1]))
        return state.replace(hands=tuple(hands), deck=state.deck[1:])

    def fight(self, state, card):
        roll, chance = state.chance.roll()
        return Conquest.fight(self, state.replace(chance=chance), card + roll)

    def survivors(self, armies, margin):
        return armies

    def conquer(self, state, territory, armies):
        wall, state = state.board[territory].wall, Conquest.conquer(self, state, territory, armies)
        board = state.board.put(territory, state.turn, armies, wall)
        return paid(state.replace(board=board), state.turn, 1)

    def knock_out(self, state, seat):
        return Conquest.knock_out(self, paid(state, state.turn, state.resources[seat]), seat)

    def tie_breaks(self, state, seat):
        armies = sum(land.armies for land in state.board.held(seat))
        return {"armies": armies, **Conquest.tie_breaks(self, state, seat)}


def using(hook):
    return Catapults if hook == "card_effect" else with_hooks(**{hook: vars(Uses)[hook]})


def front(hook, land="", **more):
    land = f"C2=0:2 C3=0:5 C4=1:2# {land}"
    return part_way(land, ("114", "13"), [5, 3], using(hook), **more)


def marches(game):
    return [action[6:] for action in legal(game) if action.startswith("march")]


def fought(hook, *more, **others):
    return play(front(hook, **others), "attack C4 from C3", "commit 1 4", "spend 4", *more)


def razed():
    setup = {"hands": [["catapult"], []], "board": {"C2": {"wall": True}}}
    game = play(
        kingdoms.new_game(Catapults, setup=setup), "attack C2 from C1", f"commit {CATAPULT}"
    )
    return at(game, "C2")


EFFECTS = {
    "map": (lambda: kingdoms.new_game(using("map")).state.homes, ("a", "f")),
    "cards": (lambda: front("cards").view(0).unseen[-2:], (4, 8)),
    "lay_out": (lambda: front("lay_out").state.resources, (5, 4)),
    "begin_turn": (lambda: front("begin_turn").play("end").state.actions_left, 4),
    "end_turn": (lambda: front("end_turn").play("end").state.resources, (4, 3)),
    "use_action": (lambda: front("use_action").play("fortify C2").state.resources, (4, 3)),
    "draw": (lambda: told(fought("draw", "pass", "draw"), 0), ["Seat 0 draws a 4."]),
    "income": (lambda: told(front("income").play("gather")), ["Seat 0 gathers 4 resources."]),
    "gather": (lambda: told(front("gather").play("gather")), ["Seat 0 gathers 1 resource."]),
    "recruit": (
        lambda: told(front("recruit").play("recruit 5")),
        ["Seat 0 recruits 6 armies in C1."],
    ),
    "fortify": (lambda: at(front("fortify").play("fortify C2"), "C2"), "0:3#"),
    "destinations": (
        lambda: marches(front("destinations")),
        ["C1 to C2", "C2 to C1", "C2 to C3", "C3 to C2"],
    ),
    "marchers": (
        lambda: marches(front("marchers")),
        ["C1 to C2", "C1 to C3", "C3 to C1", "C3 to C2"],
    ),
    "march": (lambda: at(front("march").play("march C3 to C2"), "C2", "C3"), "0:5 0:1"),
    "targets": (
        lambda: [a[7:] for a in legal(front("targets", "C2=-:2")) if "from C1" in a],
        ["B1 from C1", "C2 from C1", "D1 from C1", "C5 from C1"],
    ),
    "strength": (
        lambda: play(front("strength"), "attack C4 from C3", "commit 1 1").view(0).strength,
        8,
    ),
    "defence": (lambda: front("defence").view(0).defences["C4"], 11),
    "attack": (
        lambda: at(play(front("attack"), "attack B1 from C2", "commit 4", "spend 0"), "B1", "C2"),
        "0:1 0:1",
    ),
    "commit": (lambda: fought("commit").view(1).get(TALLY[0]), 2),
    "spend": (lambda: fought("spend").state.resources, (3, 3)),
    "defend": (lambda: fought("defend", "defend 3").view(0).hand_sizes, (1, 2)),
    "card_effect": (razed, "-:3"),
    "fight": (
        lambda: told(fought("fight", "pass", setup={"chance": [6]}))[1],
        "C4 holds against seat 0, 14 against 13, with 1 army left.",
    ),
    "survivors": (lambda: at(fought("survivors", "defend 3"), "C4"), "0:4"),
    "conquer": (lambda: at(fought("conquer", "pass"), "C4"), "0:4#"),
    "knock_out": (
        lambda: (
            play(
                front("knock_out", "C4=0:10"), "attack C5 from C4", "commit 4", "spend 0", "pass"
            ).state.resources
        ),
        (8, 0),
    ),
    "tie_breaks": (
        lambda: (
            play(
                part_way("C5=1:9", rules=using("tie_breaks"), rounds=1), "end", "end"
            ).outcome.winners
        ),
        (1,),
    ),
}


def test_every_suggestion_is_tried():
    page = (Path(__file__).parents[3] / "docs/games/conquest.md").read_text(encoding="utf-8")
    assert {*re.findall(r"^(\w+)\(.*\): ", page.partition("generated hooks")[2], re.M)} == {
        *EFFECTS
    }


@pytest.mark.parametrize("hook", EFFECTS)
def test_it_does_what_it_says(hook):
    found, wanted = EFFECTS[hook]
    assert found() == wanted


@pytest.mark.slow
@pytest.mark.parametrize("hook", EFFECTS)
def test_whole_games_stay_sound(hook):
    rules = kingdoms.ruleset(using(hook), players=3, rounds=8)
    numbering, encoder = Numbering(rules), Encoder(rules)
    for game in lively(rules, 1):
        assert all(rules.invariants(game.state).values())
        assert len({*numbering.numbers(game.legal_actions)}) == len(game.legal_actions)
        assert len(encoder.encode(view := game.view(0))) == encoder.size
        assert view.sample(Random(0)).view(0) == view
    assert not re.search(r"(marches|attacks .* with) (0|-\d+) arm", " ".join(told(game, since=0)))
    assert kingdoms.loads(kingdoms.dumps(game)) == game


def test_a_variant_that_numbers_its_own_far_attacks_keeps_its_numbers():
    def all_actions(self):
        return [*Conquest.all_actions(self), "mine"]

    own = kingdoms.ruleset(with_hooks(targets=vars(Uses)["targets"], all_actions=all_actions))
    assert [*own.all_actions()][483:] == ["mine"]
    far = [*kingdoms.ruleset(using("targets")).all_actions()][483:]
    assert [str(a)[7:] for a in far] == ["C5 from C1", "C5 from C2", "C1 from C5", "C2 from C5"]


def test_an_attack_that_a_variant_settles_at_once_is_told():
    game = part_way(rules=with_hooks(attack=lambda self, state, *_: self.use_action(state)))
    assert told(game.play("attack C2 from C1")) == ["Seat 0 attacks C2 from C1 with 2 armies."]
