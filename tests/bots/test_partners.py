"""The games' own bots play for their side, under any rules that name partners."""

from random import Random

import pytest

import kingdoms
from kingdoms import Counters, Outcome, Question, action, need
from kingdoms.bots import bot
from kingdoms.games import conquest, game_of_kingdoms
from kingdoms.games.kingdomino import Bonus, Kingdomino


class InPairs:
    """Opposite seats add up their scores."""

    def player_counts(self):
        return (4,)

    def partners(self, seat):
        return [(seat + 2) % 4]

    def outcome(self, state):
        if (ended := super().outcome(state)) is None:
            return None
        totals = [sum(ended.scores[seat % 2 :: 2]) for seat in range(4)]
        return Outcome.ranked(ended.scores, ended.reason, by=totals)


@kingdoms.variant("test-allies")
class Allies(InPairs, conquest.Conquest):
    pass


@kingdoms.variant("test-neighbours-in-arms")
class NeighboursInArms(game_of_kingdoms.GameOfKingdoms):
    """Seats 0 and 1 play the others, and nothing keeps one from attacking the other."""

    def partners(self, seat):
        return [seat ^ 1]


GIFT = Question("test-gifts.gift", "give somebody a point")


def giving():
    return action(
        "Seat {seat} gives seat {to} a point.",
        need("to-another", "Not to yourself.", lambda seat, to: to != seat),
        to=range(4),
        answers=GIFT,
    )


@kingdoms.variant("test-card-gifts")
class CardGifts(game_of_kingdoms.GameOfKingdoms):
    GIFTS = Counters("test-card-gifts.points")

    def take(self, state):
        return super().take(GIFT.ask(state, state.defender))

    @giving()
    def give(self, state, to):
        return self.GIFTS[to].earn(state)

    def scores(self, state):
        usual = enumerate(super().scores(state))
        return tuple(3 * score + state.get(self.GIFTS[seat]) for seat, score in usual)


@kingdoms.variant("test-land-gifts")
class LandGifts(InPairs, Kingdomino):
    GIFTS = Counters("test-land-gifts.points")

    def end_turn(self, state, seat):
        return super().end_turn(GIFT.ask(state, seat), seat)

    @giving()
    def give(self, state, to):
        return self.GIFTS[to].earn(state)

    def bonuses(self, state, seat):
        yield Bonus("gifts", state.get(self.GIFTS[seat]))


def steps(rules, name, seeds):
    """Each moment of some games between such bots, with the action played."""
    player = bot("strong", iterations=1) if name == "strong" else bot(name)
    for seed in range(seeds):
        game, rng = kingdoms.new_game(rules, seed=seed), Random(seed)
        while not game.is_over:
            chosen = player(game.view(game.to_move), rng)
            yield game, chosen
            game = game.play(chosen)


BOTS = pytest.mark.parametrize("name", ["greedy", "strong"])


@BOTS
@pytest.mark.parametrize(
    ("spec", "options"), [("teams+test-card-gifts", {}), ("test-land-gifts", {"size": 3})]
)
def test_a_gift_goes_to_the_partner(name, spec, options):
    played = steps(kingdoms.ruleset(spec, players=4, **options), name, 1)
    gifts = [(game.to_move, move.to) for game, move in played if str(move).startswith("give")]
    assert len(gifts) > 3
    # A last gift may be to anyone, once it cannot change who wins.
    assert all(to == (seat + 2) % 4 for seat, to in gifts[:-1])


@BOTS
def test_no_card_is_added_or_passed_on_against_a_partner(name):
    chances = 0
    for game, move in steps(
        kingdoms.ruleset("joining+passing+test-neighbours-in-arms", players=4), name, 2
    ):
        seat, state = game.to_move, game.state
        if state.stock and state.step == "add" and state.defender == seat ^ 1:
            chances += len(game.legal_actions) > 1
            assert str(move) == "done"
        if state.stock and state.step == "defend" and seat % 2 == 0:
            assert not str(move).startswith("pass")
    assert chances > 3


@BOTS
def test_no_partners_land_is_attacked(name):
    chances = 0
    for game, move in steps(kingdoms.ruleset(Allies, players=4), name, 1):
        board, partner = game.state.board, (game.to_move + 2) % 4
        attacks = [each for each in game.legal_actions if isinstance(each, conquest.Attack)]
        disloyal = [each for each in attacks if board[each.target].owner == partner]
        chances += bool(disloyal)
        assert move not in disloyal
    assert chances > 3


def against_the_blind(rules, pairs):
    """The share of games that a side wins from one that knows of no partners, in either place."""
    blind = object.__new__(type(rules))
    vars(blind).update(vars(rules), partners=lambda seat: ())
    wins, greedy = 0.0, rules.bots()["greedy"]()
    for seed in range(pairs):
        for seat in 0, next(n for n in range(1, 4) if n not in rules.partners(0)):
            game, rng = kingdoms.new_game(rules, seed=seed), Random(seed)
            side = {seat, *rules.partners(seat)}
            while not game.is_over:
                view = game.view(game.to_move)
                game = game.play(
                    greedy(view if view.seat in side else view.replace(rules=blind), rng)
                )
            own, others = game.outcome.ranks[seat], {*game.outcome.ranks}
            wins += 0.5 if len(others) == 1 else own == 1
    return wins / (2 * pairs)


@pytest.mark.parametrize(
    ("spec", "pairs", "least"),
    [
        ("teams+test-card-gifts", 5, 0.8),
        pytest.param("test-allies", 40, 0.55, marks=pytest.mark.slow),
    ],
)
def test_a_side_that_knows_its_partners_beats_one_that_does_not(spec, pairs, least):
    assert against_the_blind(kingdoms.ruleset(spec, players=4), pairs) > least
