"""What holds in every game, whatever the variants, their order and the number of players."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kingdoms
from kingdoms.games.game_of_kingdoms import Done, PickedUp, Take
from tests.games.game_of_kingdoms import naive
from tests.games.support import label, legal, other_orders, pick
from tests.shipped import rulesets

RULESETS = rulesets("game-of-kingdoms")


def at_random(game, rng):
    return pick(game.legal_actions, rng)


def eager(game, rng):
    """Mostly plays a card when it can, which makes for long rounds and a surplus."""
    with_cards = [action for action in game.legal_actions if not isinstance(action, Take | Done)]
    return pick(with_cards if with_cards and rng.random() < 0.9 else game.legal_actions, rng)


def always_takes(game, rng):
    return Take() if Take() in game.legal_actions else game.legal_actions[0]


def lowest_card(game, rng):
    def cost(action):
        if isinstance(action, Take | Done):
            return 2, 0
        card = str(action).split()[-1]
        return card[0] == game.state.trump, naive.rank(card)

    return min(game.legal_actions, key=cost)


def try_an_action(game, table, rng):
    """An action at random is accepted or refused as the naive model says, and for its reason."""
    hand = table.hands[game.to_move]
    pool = [*hand, *hand, *table.on_table(), pick(game.rules.cards().to_json(), rng)]
    a, b, c = pick(pool, rng), pick(pool, rng), pick(table.on_table() or pool, rng)
    same_rank = " ".join(card for card in hand if card[1:] == a[1:]) or a
    forms = [f"attack {a}", f"attack {a} {b}", f"attack {same_rank}", f"beat {c} with {a}"]
    action = pick([*forms, f"pass {a}", "take", "done"], rng)
    rule = table.why_not(game.to_move, action)
    assert getattr(game.why_not(action), "rule", None) == rule, action
    table.met[rule] += 1


def compare(game, table):
    state = game.state
    places = [*state.hands, state.known, state.discards]
    expected = [*table.hands, table.known, table.discards]
    assert [{*cards.to_json()} for cards in places] == [{*cards} for cards in expected]
    assert [str(card) for card in state.stock] == table.stock
    assert [[str(a), b and str(b), seat] for a, b, seat in state.table] == table.table
    assert state.out == tuple(sorted(table.out))


def play_beside_the_naive_model(rules, seed, policy):
    game = kingdoms.new_game(rules, seed=seed, setup={"dealer": seed % rules.players})
    table, rng = naive.Table(rules.name, rules.players, game.setup), Random(seed)
    turns, choice = table.turns(), None
    while not game.is_over:
        seat, actions = turns.send(choice)
        assert (game.to_move, sorted(legal(game))) == (seat, sorted(actions))
        state = game.state
        roles = state.attacker, state.defender, state.limit, state.step
        assert roles == (table.attacker, table.defender, table.limit, table.step)
        compare(game, table)
        try_an_action(game, table, rng)
        action = policy(game, rng)
        game, choice = game.play(action), str(action)
    with pytest.raises(StopIteration):
        turns.send(choice)
    compare(game, table)
    holders = tuple(seat for seat, hand in enumerate(table.hands) if hand)
    assert game.outcome.losers == (holders if len(holders) == 1 else ())
    assert game.outcome.reason == {0: "all-out", 1: "last-holder"}.get(len(holders), "stalemate")
    return table.met


@pytest.mark.rule("deal", "defender", "drawing", "going-out", "known-cards", "surplus", "pile-on")
def test_every_mix_and_player_count_matches_the_naive_model():
    assert len(RULESETS) == 16 * 5
    met = Counter()
    for seed, rules in enumerate(RULESETS):
        met += play_beside_the_naive_model(rules, seed, eager if seed % 3 else at_random)
    # Agreement would mean little if the games had missed the rare cases.
    assert {"pass", "pile-on", "surplus, held", "surplus, taken"} <= {*met}
    assert {"within-limit", "pass-room", "pass-same-rank", "rank-on-table", "must-beat"} <= {*met}


@pytest.mark.slow
@settings(derandomize=True, deadline=None, database=None, max_examples=250)
@given(st.sampled_from(RULESETS), st.integers(0, 2**32), st.data())
def test_any_game_matches_the_naive_model(rules, seed, data):
    reordered = data.draw(st.sampled_from([rules, *other_orders(rules)]))
    policy = data.draw(st.sampled_from([eager, at_random, lowest_card, always_takes]))
    play_beside_the_naive_model(reordered, seed, policy)


def play_out(rules, seed, policy):
    game, rng = kingdoms.new_game(rules, seed=seed), Random(seed)
    games = [game]
    while not game.is_over:
        assert len(games) < 20_000
        games.append(game := game.play(policy(game, rng)))
    return games


@pytest.mark.rule("within-limit", "surplus")
@pytest.mark.parametrize("rules", RULESETS, ids=label)
def test_cards_are_conserved_the_mover_is_in_and_the_limit_is_kept(rules):
    *games, last = play_out(rules, 5, eager)
    box, faced = Counter(rules.cards()), {}
    for number, game in enumerate(games, 1):
        state = game.state
        beaters = [pair.defence for pair in state.table if pair.defence]
        places = [*state.hands, state.stock, state.discards, beaters]
        everywhere = [card for cards in places for card in cards] + [p.attack for p in state.table]
        assert (len(everywhere), {*everywhere}) == (len(box), {*box})
        assert game.to_move not in state.out
        assert game.legal_actions
        assert len(beaters) < state.limit <= min(6, len(state.hands[state.defender]) + len(beaters))
        faced[number] = state.defender, state.limit, len(beaters)
    for event in last.events(None):
        if isinstance(event, PickedUp):
            defender, limit, beaten = faced[event.number]
            assert event.seat != defender or len(event.cards) - beaten <= limit


@pytest.mark.rule("stalemate")
@pytest.mark.parametrize("policy", [always_takes, lowest_card])
def test_every_game_ends_even_between_players_who_never_vary(policy):
    reasons = {play_out(rules, 2, policy)[-1].outcome.reason for rules in RULESETS}
    assert "last-holder" in reasons


@pytest.mark.parametrize("rules", [r for r in RULESETS if r.name.count("+") > 1], ids=label)
def test_the_order_of_variants_changes_nothing(rules):
    def course(rules):
        games = play_out(rules, rules.players, eager)
        return [(g.state, g.to_move, g.legal_actions, g.outcome) for g in games]

    first = course(rules)
    for reordered in other_orders(rules):
        assert course(reordered) == first
