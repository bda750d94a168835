"""What counts as a choice, and the plain counts that a simulation gives of each."""

import csv
import io
import json
from collections import Counter
from enum import Enum

import attrs
import pytest

import kingdoms
from kingdoms import Action, Outcome, Public
from kingdoms.games.kingdomino import Bonus, Kingdomino
from kingdoms.simulation import compare, simulate
from kingdoms.simulation.choices import counts
from kingdoms.simulation.choices.catalogue import catalogue
from kingdoms.simulation.reports.choices import price_of
from tests.simulation.item_truths import PRICES, Bazaar, Dice, hasty


def names(spec, old):
    rules = kingdoms.ruleset(spec)
    return [item.name for item in catalogue(rules, old and kingdoms.ruleset(old)).declared]


def run(rules, games=30, **more):
    return simulate(rules, ["random"] * 2, games=games, seed=1, workers=1, **more)


def test_a_rules_tiles_are_choices_and_its_squares_are_not():
    found = names("the-court", "kingdomino")
    assert {"buy", "buy king", "fetch king", "put", "pay", "decline the-court.buy"} <= {*found}
    assert len(found) == 5 + 2 * 19


def test_a_piece_that_a_rule_adds_to_an_old_action_is_a_choice():
    claims = {name for name in names("age-of-giants", "kingdomino") if name.startswith("claim")}
    assert claims == {f"claim {label}" for label in [*"ABCDEF", *range(49, 55)]}


def test_old_purchases_stay_in_since_a_new_rule_may_upset_their_prices():
    found = names("the-court+no-discard", "the-court")
    assert "buy king" in found
    assert "put" not in found


def test_each_card_of_a_set_is_a_choice():
    attacks = [name for name in names("game-of-kingdoms", None) if name.startswith("attack ")]
    assert len(attacks) == len({*attacks}) == 40


def test_a_simulation_counts_each_tile_as_its_games_show():
    rules = kingdoms.ruleset(Bazaar, mill_surcharge=2)
    report = simulate(rules, [hasty] * 2, games=30, seed=1, workers=1)
    steps = [step for n in range(30) for step in report.game(n).steps()]
    offered = Counter(str(each) for before, _ in steps for each in before.legal_actions)
    taken = Counter(str(action) for _, action in steps)
    for tile in PRICES:
        found = report.choices[f"buy {tile}"]
        assert (found.offered, found.taken) == (offered[f"buy {tile}"], taken[f"buy {tile}"])
    mill, whens = report.choices["buy mill"], [b.number for b, a in steps if str(a) == "buy mill"]
    assert (mill.prices, mill.paid) == ({"coins": (6, 6)}, {"coins": 6})
    assert mill.when == pytest.approx(sum(whens) / len(whens) / 12, abs=0.001)
    assert report.choices["buy"].prices == {"coins": (2, 7)}
    assert report.choices["decline test-six-tiles.shop"].taken == taken["decline"]
    assert report.choices["buy orchard"].when is None

    assert json.loads(report.to_json())["choices"]["buy mill"]["taken"] == mill.taken
    rows = [*csv.reader(io.StringIO(report.to_csv()))]
    assert ["choice", "", "buy mill", "taken", str(mill.taken), "", ""] in rows
    assert all("buy mill" in text for text in (str(report), report.to_html()))


def test_a_log_gives_the_same_counts_and_holds_none(tmp_path):
    first = run(Bazaar, log=tmp_path / "log")
    assert "mill" not in (tmp_path / "log").read_text().partition("\n")[2]
    assert run(Bazaar, log=tmp_path / "log").choices == first.choices


def test_a_long_run_says_which_games_it_counted(monkeypatch):
    monkeypatch.setattr(counts, "SAMPLE", 310)
    report = run(Bazaar)
    assert report.choices["roll"].taken == 60
    assert "Choices, in the first 10 games" in str(report)


def test_a_shipped_games_own_actions_are_left_out():
    assert run("kingdomino", 2).choices == {}
    assert not any(name.startswith("claim") for name in run("age-of-giants", 2).choices)


def test_everyone_could_have_earned_a_bonus_that_is_named_only_when_earned():
    report = simulate("no-discard", ["greedy"] * 2, games=10, seed=1, workers=1)
    earners = sum(report.game(n).state.discards.count(0) for n in range(10))
    found = report.choices["no-discard bonus"]
    assert 0 < earners < 20
    assert (found.offered, found.taken) == (20, earners)


@pytest.mark.parametrize(
    ("prices", "words"),
    [({"coins": (1, 1)}, "1 coin"), ({"glass": (1, 1), "price": (1, 3)}, "1 glass, 1 to 3")],
)
def test_a_price_in_words(prices, words):
    assert price_of(counts.Choice("buy: tile", prices=prices)) == words


def test_a_comparison_has_each_tile_on_its_page():
    found = compare(Dice, Bazaar, ["random"] * 2, games=10, seed=1, workers=1)
    assert "buy mill" in found.to_html()
    assert found.to_dict()["b"]["choices"]["buy mill"]["offered"]


class Ware(Enum):
    SILK = 1
    SALT = 2


@attrs.frozen
class Ship(Action):
    ware: Ware
    port: tuple[int, int]
    crew: int

    @property
    def price(self):
        return self.ware.value


@attrs.frozen
class Harbour(kingdoms.State):
    turn: Public[int] = 0


@kingdoms.base_game("test-harbour")
class Shipping(kingdoms.Ruleset):
    """Written by hand, and with no list of its actions."""

    def start(self, setup):
        return Harbour()

    def to_move(self, state):
        return state.turn % 2

    def offers(self, state):
        return [Ship(ware, (n // 9, n % 9), n) for ware in Ware for n in range(250)]

    def apply(self, state, action):
        return Harbour(state.turn + 1)

    def outcome(self, state):
        return Outcome.ranked([0, 0], "sailed") if state.turn == 2 else None


def test_a_hand_written_action_gives_its_wares_and_not_its_hundreds_of_values():
    choices = run(Shipping, 3).choices
    assert [*choices] == ["ship", "ship ware=Ware.SILK", "ship ware=Ware.SALT"]
    assert choices["ship ware=Ware.SALT"].prices == {"price": (2, 2)}


class Medals(Kingdomino):
    def bonuses(self, state, seat):
        yield from super().bonuses(state, seat)
        for n in range(9):
            yield Bonus(f"<medal {n}>", n)


@kingdoms.variant("test-inherited-medals")
class InheritedMedals(Medals):
    pass


def test_every_bonus_is_there_however_many_and_earned_or_not():
    sides = [kingdoms.ruleset(each, size=3) for each in (Kingdomino, InheritedMedals)]
    report = run(sides[1], 2)
    assert [each.taken for each in report.choices.values()] == [0] + [4] * 8
    assert all(f"<medal {n}>" in str(report) for n in range(9))
    assert "<medal" not in report.to_html()
    found = compare(*sides, ["random"] * 2, games=2, seed=1, workers=1)
    assert all(f"<medal {n}> earned" in " ".join(str(found).split()) for n in range(9))
