"""A learned bot knows the rules that it learned by how some games go."""

from functools import cache

import attrs
import pytest

import kingdoms
from kingdoms.bots import bot
from kingdoms.bots.learning import probes
from kingdoms.bots.learning.study import study
from kingdoms.games.kingdomino import Bonus, Claim, Kingdomino
from kingdoms.search.clock import ENDLESS
from tests.bots.test_bots import Nim, choice

COINS = kingdoms.Key("test-probed.coins", 0, public=True)


@kingdoms.variant("test-probed")
class Probed(Kingdomino):
    corner_points: int = 20

    def claim(self, state, number):
        return super().claim(state.put(COINS, state.get(COINS) + 1), number)

    def bonuses(self, state, seat):
        yield from super().bonuses(state, seat)
        if (0, 0) in state.kingdoms[seat].corners:
            yield Bonus("corner", self.corner_points)


@kingdoms.variant("test-probed-renamed")
class Renamed(Probed):
    def offers(self, state):
        return [*super().offers(state)][::-1]


def small(spec=Probed, **options):
    return kingdoms.ruleset(spec, **{"size": 3} | options)


@cache
def learned():
    return study(small(), seconds=None, games=8, seed=1, workers=1)[0]


def plays(rules, **options):
    game = kingdoms.new_game(rules, seed=1)
    return choice(bot(attrs.evolve(learned()), **options), game) in game.legal_actions


def lowest_wins(self, state):
    ended = Kingdomino.outcome(self, state)
    return ended and ended.ranked(ended.scores, ended.reason, by=[-n for n in ended.scores])


def no_high_claims(self, state):
    offers = Kingdomino.offers(self, state)
    return [a for a in offers if a not in (Claim(47), Claim(48))] or offers


def paid_until_the_end(self, state, seat, bonuses=Probed.bonuses):
    return [*bonuses(self, state, seat), Bonus("early", len(state.upcoming))]


EDITS = {
    "a bonus": ("bonuses", Kingdomino.bonuses),
    "a score during play": ("bonuses", paid_until_the_end),
    "who wins": ("outcome", lowest_wins),
    "a tie-break": ("tie_breaks", lambda self, state, seat: {"seat": seat}),
    "what is legal": ("offers", no_high_claims),
    "the box": ("dominoes", lambda self: Kingdomino.dominoes(self)[1:]),
    "what the bot sees": ("claim", Kingdomino.claim),
}


@pytest.mark.parametrize("edit", EDITS)
def test_it_refuses_its_variant_once_that_is_edited(edit, monkeypatch):
    learned()
    monkeypatch.setattr(Probed, *EDITS[edit])
    with pytest.raises(kingdoms.KingdomsError, match="before those rules were changed"):
        plays(small())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (small("kingdomino"), "go differently under kingdomino"),
        (small("test-probed+no-discard"), "go differently under kingdomino.*no-discard"),
        (small(corner_points=21), "another setting of corner_points"),
        (small(players=3), "another setting of players"),
    ],
    ids=repr,
)
def test_it_plays_other_rules_only_when_asked(rules, cause):
    with pytest.raises(kingdoms.KingdomsError, match=f"{cause}.*any_rules=True"):
        plays(rules)
    assert plays(rules, any_rules=True)


@pytest.mark.filterwarnings("error")
def test_names_and_the_order_of_actions_are_no_change():
    assert plays(small(Renamed))


def test_it_never_plays_another_game():
    with pytest.raises(kingdoms.KingdomsError, match="test-probed, and does not play conquest"):
        plays("conquest", any_rules=True)


def test_a_comparison_seats_it_on_both_sides_unless_its_own_was_edited(monkeypatch):
    sides = [small("kingdomino"), small()]
    seated, game = learned().seated(sides), kingdoms.new_game(sides[0], seed=1)
    assert (str(seated), choice(seated, game) in game.legal_actions) == (str(learned()), True)
    with pytest.raises(kingdoms.KingdomsError, match="go differently"):
        learned().seated(sides[:1])
    monkeypatch.setattr(Probed, *EDITS["a bonus"])
    with pytest.raises(kingdoms.KingdomsError, match="were changed"):
        learned().seated(sides)


@pytest.mark.parametrize(
    ("options", "message"), [({"any_rules": "no"}, "true or false"), ({"seconds": 1}, "leave out")]
)
def test_a_wrong_option_is_refused(options, message):
    with pytest.raises(kingdoms.KingdomsError, match=message):
        bot(learned(), **options)


def test_the_rarest_game_of_its_practice_is_a_probe():
    usual = [probes.Candidate(seed, [0], frozenset({seed % 40})) for seed in range(200)]
    usual[77] = probes.Candidate(77, [0], frozenset({"rare"}))
    kept = probes.chosen(kingdoms.ruleset(Nim), (), usual, 1, ENDLESS)
    assert kept[probes.GAMES].seed == 77
    assert len({probe.seed % 40 for probe in kept[probes.GAMES + 1 :]}) == probes.GAMES - 1
