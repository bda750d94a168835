"""What holds in every game, whatever the variants, their order and the number of players."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kingdoms
from kingdoms.games.game_of_kingdoms import Done, PickedUp, Take
from tests.games.game_of_kingdoms import naive
from tests.games.support import label, legal, pick
from tests.shipped import every_variant

FIRST = ["joining", "passing", "pile-on", "short-deck"]
OF_LATER_GAMES = ["losers-trump"]  # which has tests of its own, since it leaves a first game alone
LATER = [name for name in every_variant("game-of-kingdoms") if name not in FIRST + OF_LATER_GAMES]


def subsets(names):
    return [some for size in range(len(names) + 1) for some in combinations(names, size)]


def every_mix():
    """The first variants at every player count, and each mix with later ones at one count."""
    for first in subsets(FIRST):
        yield from (kingdoms.ruleset("game-of-kingdoms", *first, players=n) for n in range(2, 7))
    mixes = [(*a, *b) for b in subsets(LATER)[1:] for a in subsets(FIRST)]
    for n, mix in enumerate(mix for mix in mixes if not {"passing", "showing"} <= {*mix}):
        counts, most = (4, 6, 4) if "teams" in mix else range(2, 7), (6, 3, 6, 9, 6, 1, 6)[n % 7]
        yield kingdoms.ruleset(*mix, players=counts[n % len(counts)], attack_limit=most)


RULESETS = [*every_mix()]
QUICK = RULESETS[:80] + RULESETS[80::4]


def other_orders(rules):
    """The variants backwards, and shuffled twice."""
    game, *names = rules.name.split("+")
    orders = [names[::-1], *(Random(seed).sample(names, len(names)) for seed in (1, 2))]
    return {kingdoms.ruleset(game, *order, **rules.options) for order in orders} - {rules}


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
    same_rank = " ".join(card for card in hand if naive.rank(card) == naive.rank(a)) or a
    forms = [f"attack {a}", f"attack {a} {b}", f"attack {same_rank}", f"beat {c} with {a}"]
    fitting = [card for card in hand if naive.rank(card) == naive.rank(c)] or [a]
    for variant, word in ("passing", "pass"), ("showing", "show"):
        if variant in table.variants:
            forms += [f"{word} {card}" for card in (a, *fitting)]
    action = pick([*forms, "take", "done"], rng)
    if table.shown and not table.beaten() and table.trump + c[1:] in hand:
        action = f"show {table.trump}{c[1:]}"  # which is too rare to be left to chance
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
    table = naive.Table(rules.name, rules.players, game.setup, rules.attack_limit)
    rng = Random(seed)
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
    sides, has_teams = table.sides_in(), "teams" in table.variants
    holders = [seat for seat in range(rules.players) if (seat % 2 if has_teams else seat) in sides]
    assert [*game.outcome.losers] == (holders if len(sides) == 1 else [])
    reasons = {0: "all-out", 1: "last-team" if has_teams else "last-holder"}
    assert game.outcome.reason == reasons.get(len(sides), "stalemate")
    return table.met


@pytest.mark.slow
@pytest.mark.rule("deal", "defender", "drawing", "going-out", "known-cards", "surplus", "pile-on")
def test_every_mix_and_player_count_matches_the_naive_model():
    assert len(RULESETS) == 16 * 5 + 80
    met = Counter()
    for seed, rules in enumerate([*RULESETS, *[kingdoms.ruleset("showing")] * 20]):
        met += play_beside_the_naive_model(rules, seed, eager if seed % 3 else at_random)
    # Agreement would mean little if the games had missed the rare cases.
    assert {"pass", "pile-on", "surplus, held", "surplus, taken"} <= {*met}
    assert {"within-limit", "pass-room", "pass-same-rank", "rank-on-table", "must-beat"} <= {*met}
    assert {"show", "show-trump", "show-once", "spare-partner"} <= {*met}
    assert {"joker turned", "beat with a joker", "pass with a joker"} <= {*met}


@pytest.mark.slow
@pytest.mark.exhaustive
@settings(derandomize=True, deadline=None, database=None, max_examples=250)
@given(st.sampled_from(RULESETS), st.integers(0, 2**32), st.data())
def test_any_game_matches_the_naive_model(rules, seed, data):
    reordered = data.draw(st.sampled_from([rules, *sorted(other_orders(rules), key=str)]))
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
@pytest.mark.parametrize("rules", QUICK, ids=label)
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
        held = len(state.hands[state.defender]) + len(beaters)
        assert len(beaters) < state.limit <= min(rules.attack_limit, held)
        faced[number] = state.defender, state.limit, len(beaters)
    for event in last.events(None):
        if isinstance(event, PickedUp):
            defender, limit, beaten = faced[event.number]
            assert event.seat != defender or len(event.cards) - beaten <= limit


@pytest.mark.rule("stalemate")
@pytest.mark.parametrize("policy", [always_takes, lowest_card])
def test_every_game_ends_even_between_players_who_never_vary(policy):
    reasons = {play_out(rules, 2, policy)[-1].outcome.reason for rules in QUICK}
    assert "last-holder" in reasons


@pytest.mark.parametrize("rules", [r for r in QUICK if r.name.count("+") > 1], ids=label)
def test_the_order_of_variants_changes_nothing(rules):
    def course(rules):
        games = play_out(rules, rules.players, eager)
        return [(g.state, g.to_move, g.legal_actions, g.outcome) for g in games]

    first = course(rules)
    for reordered in other_orders(rules):
        assert course(reordered) == first
