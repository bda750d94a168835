"""What a play-test says of each tile, in markets whose truth is known."""

import json

import pytest

import kingdoms
from kingdoms import Key, bots
from kingdoms.games.kingdomino import Bonus, Kingdomino
from kingdoms.simulation import SimulationError
from kingdoms.simulation.playtesting import items
from kingdoms.simulation.playtesting.answers.sheet import AnswerSheet
from kingdoms.simulation.playtesting.evidence import Evidence
from kingdoms.simulation.playtesting.items.worth import Mean
from kingdoms.simulation.playtesting.store import ResultStore
from tests.simulation.item_truths import PRICES, Bazaar, Dice, hasty


def evidence_of(rules, old=Dice, seed=0, **options):
    rules = kingdoms.ruleset(rules, **options)
    return Evidence(ResultStore(), rules, old and kingdoms.ruleset(old), seed)


def probed(rules, games=100, player=hasty, **more):
    evidence, sheet = evidence_of(rules, **more), AnswerSheet()
    work = items.work(items.JOB, evidence, player, 1000)
    evidence.store.add(items.JOB, json.loads(json.dumps([*map(work.play, range(games))])))
    return items.write(evidence, sheet), sheet


def named(choices):
    return {name: each.finding for name, each in choices.items() if each.finding}


def holds(found, truth):
    return found.low <= truth <= found.high


def text(sheet):
    return " ".join(line for lines in sheet.answers.values() for line in lines)


def test_the_overpriced_tile_is_named_with_what_to_do():
    choices, sheet = probed(Bazaar, mill_surcharge=1)
    mill = choices["buy mill"]
    assert named(choices) == {"buy mill": "too weak"}
    assert holds(mill.points, -1)
    (advice,) = sheet.changes
    assert advice.startswith(
        f"Lower the price of 'buy mill'. At 5 coins it was offered {mill.offered:,} times and "
        f"taken {mill.taken}, and taking it cost {-100 * mill.worth.value:.0f} points of winning"
    )


@pytest.mark.slow
def test_a_bargain_is_named():
    choices, sheet = probed(Bazaar, mill_surcharge=-2)
    assert named(choices) == {"buy mill": "too strong"}
    assert sheet.changes[0].startswith("Raise the price of 'buy mill'.")


@pytest.mark.slow
def test_a_fair_tile_that_the_bot_never_buys_is_not_overpriced():
    choices, sheet = probed(Bazaar, 200)
    assert (named(choices), sheet.changes) == ({}, [])
    assert choices["buy orchard"].taken == 0
    assert holds(choices["buy orchard"].points, 0)
    assert "'buy orchard'" in text(sheet)


@pytest.mark.slow
def test_where_every_tile_is_too_dear_all_are_named_in_three_sentences():
    choices, sheet = probed(Bazaar, 150, surcharge=2)
    assert named(choices) == {f"buy {tile}": "too weak" for tile in PRICES}
    assert holds(choices["buy"].points, -2)
    assert len(sheet.changes) == 3
    assert all(tile in " ".join(sheet.changes) for tile in PRICES)


def test_a_purchase_is_named_as_a_whole_before_its_tiles_can_be():
    choices, _ = probed(Bazaar, 20, surcharge=1)
    assert named(choices) == {"buy": "too weak"}


@kingdoms.variant("test-six-tiles-for-leaders")
class ForLeaders(Bazaar):
    def forbids(self, state, action):
        seat, scores = self.to_move(state), self.scores(state)
        if str(action) == "buy tower" and scores[seat] < scores[1 - seat] + 4:
            return kingdoms.IllegalAction("leaders-only", "The tower is for a leader.")
        return None


@pytest.mark.slow
def test_a_tile_that_only_winners_buy_is_not_thereby_strong():
    choices, _ = probed(ForLeaders, 150)
    assert named(choices) == {}
    assert holds(choices["buy tower"].worth, 0)


@kingdoms.variant("test-six-tiles-one-mill-each")
class OneMillEach(Bazaar):
    def forbids(self, state, action):
        is_mill = str(action) == "buy mill"
        if is_mill and state.get(self.HAS_MILL[self.to_move(state)]):
            return kingdoms.IllegalAction("one-mill", "You have a mill.")
        return None

    HAS_MILL = Key("test-six-tiles.has-mill", False, public=True, per_seat=True)

    def apply(self, state, action):
        if str(action) == "buy mill":
            state = state.put(self.HAS_MILL[self.to_move(state)], True)
        return super().apply(state, action)


@pytest.mark.slow
def test_a_player_who_would_buy_it_next_turn_does_not_hide_its_cost():
    def miller(view, rng):
        mills = [each for each in view.legal_actions if str(each) == "buy mill"]
        return mills[0] if mills else view.legal_actions[-1]

    choices, _ = probed(OneMillEach, player=miller, mill_surcharge=3)
    assert holds(choices["buy mill"].points, -3)


def test_a_lone_player_is_judged_by_the_score():
    choices, sheet = probed(Bazaar, 150, old=None, players=1, mill_surcharge=2)
    assert named(choices) == {"buy mill": "too weak"}
    assert choices["buy mill"].worth is None
    assert "points of score" in sheet.changes[0]


def test_positions_of_one_game_count_as_one():
    values = [(game, float(game % 2)) for game in range(40)]
    assert Mean.of(values * 9, 0).reach() == pytest.approx(Mean.of(values, 0).reach())


@kingdoms.variant("test-titles")
class Titles(Kingdomino):
    def bonuses(self, state, seat):
        discards = state.discards[seat]
        yield Bonus("duke", 50 * (discards % 2))
        yield Bonus("earl", 1 * (discards == 0))
        yield Bonus("knight", 2)
        yield Bonus("saint", 0)


def test_bonuses_that_decide_too_much_or_nothing_are_named():
    choices, sheet = probed(Titles, 60, bots.bot("random"), old=Kingdomino, size=3)
    assert named(choices) == {"duke bonus": "too strong"}
    assert sheet.changes[0].startswith("Lower the points of 'duke bonus'.")
    assert "hardly ever earn 'saint bonus'" in text(sheet)
    assert "Nearly everyone earns 'knight bonus'" in text(sheet)


def test_a_rule_with_nothing_to_choose_takes_no_time():
    evidence = evidence_of("no-discard", Kingdomino)
    assert items.jobs(evidence, bots.bot("random"), 1000, None) == []
    assert items.write(evidence, AnswerSheet()) == {}


def test_a_players_fault_is_laid_at_its_door():
    work = items.work(items.JOB, evidence_of(Bazaar), lambda view, rng: 1 / 0, 1000)
    with pytest.raises(SimulationError, match="A player failed") as caught:
        work.play(0)
    assert caught.value.bot


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [4, pytest.param(40, marks=pytest.mark.exhaustive)])
def test_claims_are_seldom_false_and_the_planted_tile_is_found(seeds):
    fair = [probed(Bazaar, seed=seed)[0] for seed in range(seeds)]
    planted = [probed(Bazaar, seed=seed, mill_surcharge=1)[0] for seed in range(seeds)]
    false = sum(bool(named(each).keys() - {"buy mill"}) for each in planted)
    found = sum(each["buy mill"].finding == "too weak" for each in planted)
    held = [holds(each[f"buy {tile}"].worth, 0) for each in fair for tile in PRICES]
    print(f"false {sum(map(bool, map(named, fair)))}, {false}; found {found}; held {sum(held)}")
    assert sum(map(bool, map(named, fair))) + false <= seeds // 20
    assert found >= 0.9 * seeds
    assert sum(held) >= 0.9 * len(held)
