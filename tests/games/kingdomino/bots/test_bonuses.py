"""The short cut to the best score under bonuses, against trying every place."""

from random import Random

import pytest

import kingdoms
from kingdoms.games.kingdomino import Bonus, Kingdomino, Place
from kingdoms.games.kingdomino.bots.bonuses import Bonuses
from kingdoms.games.kingdomino.bots.foresight import Plan
from kingdoms.games.kingdomino.bots.land import Land
from kingdoms.games.kingdomino.bots.rehearsal import Rehearsal
from kingdoms.games.kingdomino.bots.sketch import with_discard
from kingdoms.games.kingdomino.bots.turn import Turn


def uneven(state, seat):
    top, left, bottom, right = state.kingdoms[seat].bounds
    return (3 * top + 5 * left + 7 * bottom + right * len(state.upcoming + state.current)) % 9


def guarded(state, seat):
    try:
        return sum(row for row, _ in state.kingdoms[seat].squares) % 5
    except Exception:
        return 99


POINTS = {
    "uneven": uneven,
    "narrow": lambda state, seat: 2 * state.kingdoms[seat].bounds[1] + 9 * state.discards[seat],
    "crowns": lambda state, seat: state.kingdoms[seat].crowns % 3 * 4,
    "keys": lambda state, seat: 3 * state.discards[seat],
    "areas": lambda state, seat: (
        sum(a.squares**2 + a.crowns for a in state.kingdoms[seat].areas) % 7
    ),
    "rivals": lambda state, seat: 6 * (state.kingdoms[seat].crowns > state.kingdoms[0].crowns),
    "guarded": guarded,
    "late": lambda state, seat: len(state.kingdoms[seat].corners and state.kingdoms[seat].areas),
}


@kingdoms.variant("test-bonuses")
class Odd(Kingdomino):
    """Points by one of several strange rules."""

    by: str = "uneven"

    def bonuses(self, state, seat):
        yield from super().bonuses(state, seat)
        yield Bonus(self.by, POINTS[self.by](state, seat))


def by_trying(rules, state, domino):
    kingdom = state.kingdoms[0]
    ends = [state.with_kingdom(0, kingdom.place(domino, at)) for at in kingdom.placements(domino)]
    return max(rules.score(end, 0).total for end in ends or [with_discard(state, 0)])


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("centre-castle+no-discard", {}),
        ("centre-castle", {"strict_centre": True}),
        *[("test-bonuses", {"by": by}) for by in POINTS],
    ],
)
@pytest.mark.parametrize("seed", range(2))
def test_it_finds_the_best_score(name, options, seed):
    game, rng = kingdoms.new_game(name, seed=seed, **options), Random(seed)
    rules = game.rules
    while not game.is_over:
        state, dominoes = game.state, rng.sample(rules.dominoes(), 3)
        land, right = Land.of(state.kingdoms[0]), [by_trying(rules, state, d) for d in dominoes]
        bonuses, kingdom = Bonuses(rules, 0, state, is_glimpsed=False), state.kingdoms[0]
        assert bonuses.best_scores(kingdom, land, dominoes) == right
        assert max(bonuses.best_scores(kingdom, land, dominoes, max(right))) == max(right)
        game = game.play(rng.choice(game.legal_actions))


@pytest.mark.parametrize("players", [2, 3])
def test_a_rehearsal_that_skips_moves_ends_where_playing_them_does(players):
    game, rng = kingdoms.new_game("test-bonuses", seed=1, players=players, size=4), Random(1)
    quick, slow = Rehearsal(game.rules), Rehearsal(game.rules)
    slow.written = {"place"}
    assert (quick.only_adds, quick._only_scores) == (True, True)
    while not game.is_over:
        for action in game.legal_actions[:2]:
            state, seat = game.play(action).state, game.to_move
            land, start = Land.of(state.kingdoms[seat]), Plan(state, state)
            for domino, _ in state.upcoming:
                ends = [plan.end for plan, _ in slow.with_domino(start, seat, land, domino)]
                best = max(game.rules.score(end, seat).total for end in ends)
                assert [p.end for p, _ in quick.with_domino(start, seat, land, domino)] == ends
                assert quick.best_total(state, seat, land, domino) == best
        game = game.play(rng.choice(game.legal_actions))


@pytest.mark.parametrize("by", ["keys", "areas", "crowns", "uneven", "rivals"])
def test_a_turn_ends_with_the_best_score_that_playing_on_finds(by):
    game, rng = kingdoms.new_game("test-bonuses", seed=3, players=3, size=4, by=by), Random(3)
    rules, slow = game.rules, Rehearsal(game.rules)
    slow.written = {"place"}

    def best(state, seat):
        land, start = Land.of(state.kingdoms[seat]), Plan(state, state)
        free = [domino for domino, king in state.upcoming if king is None]
        ends = [plan.end for each in free for plan, _ in slow.with_domino(start, seat, land, each)]
        return max(rules.score(end, seat).total for end in ends)

    while game.state.upcoming:
        if isinstance(game.legal_actions[0], Place):
            turn = Turn(rules, game.state, game.to_move)
            placed = turn.tidiest(game.legal_actions[:4])
            right = {place: best(state, turn.seat) for place, state in placed.items()}
            score, place = max(turn.endings(placed), key=lambda ending: ending[0])
            assert score == right[place] == max(right.values())
        game = game.play(rng.choice(game.legal_actions))
