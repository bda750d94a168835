"""Hearts, in lockstep with OpenSpiel's, and Go Fish."""

from pathlib import Path
from random import Random

import pytest

import kingdoms
from docs.examples import go_fish, hearts
from docs.examples.go_fish import GoFish
from docs.examples.hearts import Hearts


def cards(game):
    return sorted(str(action.card) for action in game.legal_actions)


def in_lockstep(seed, choose):
    """Play one deal in both, and give our outcome."""
    pyspiel, rng = pytest.importorskip("pyspiel"), Random(seed)
    theirs, deck = pyspiel.load_game("hearts").new_initial_state(), []
    theirs.apply_action(passing := seed % 4)
    while theirs.is_chance_node():
        deck.append(theirs.action_to_string(number := rng.choice(theirs.legal_actions())))
        theirs.apply_action(number)
    ours = kingdoms.new_game("hearts", setup={"deck": deck, "passing": passing})

    def move(offered):
        numbers = {theirs.action_to_string(n): n for n in theirs.legal_actions()}
        theirs.apply_action(numbers[card := choose(sorted(numbers), theirs.current_player(), rng)])
        assert offered in (None, sorted(numbers))
        return sorted(numbers), card

    # They pass seat by seat, and we card by card.
    gifts = [[move(None) for _ in range(3)] for _ in range(4 if passing else 0)]
    for round_ in zip(*gifts, strict=True):
        for seat, (offered, card) in enumerate(round_):
            assert (ours.to_move, cards(ours)) == (seat, offered)
            ours = ours.play(f"give {card}")
    while not ours.is_over:
        assert ours.to_move == theirs.current_player()
        ours = ours.play(f"play {move(cards(ours))[1]}")
    assert theirs.is_terminal()
    assert [26 + score for score in ours.outcome.scores] == theirs.returns()
    return ours.outcome


def test_hearts_has_openspiels_moves_and_scores():
    def shooting(cards, seat, rng):
        return (min if seat else max)(cards, key=lambda card: "23456789TJQKA".index(card[0]))

    outcomes = [in_lockstep(seed, lambda cards, seat, rng: rng.choice(cards)) for seed in range(60)]
    outcomes += [in_lockstep(seed, shooting) for seed in range(60)]
    assert any(sorted(outcome.scores) == [-26, -26, -26, 0] for outcome in outcomes)


def test_a_player_of_hearts_remembers_the_gift_and_who_is_void():
    rng, game, given = Random(1), kingdoms.new_game("hearts", seed=1), []
    while game.number < 12:
        given += [game.legal_actions[0].card] if game.to_move == 0 else []
        game = game.play(game.legal_actions[0])
    assert {*given} <= {*Hearts.HAND[1].known(game.view(0))}
    assert not {*given} & {*Hearts.HAND[1].known(game.view(2))} - {hearts.CARDS[0]}
    void = set()
    while not game.is_over:
        trick, action = game.state.get(Hearts.TRICK), rng.choice(game.legal_actions)
        if trick and action.card.suit != trick[0].suit:
            void.add((game.to_move, trick[0].suit))
        game = game.play(action)
        guess = game.view(None).sample(rng).state
        assert not void & {(s, c.suit) for s in range(4) for c in guess.get(Hearts.HAND[s])}
    assert len(void) > 3


def fishing(first, second, pond):
    dealt = [card for pair in zip(first, second, strict=True) for card in pair] + [*pond]
    rest = [*go_fish.RANKS * 4]
    for card in dealt:
        rest.remove(card)
    return kingdoms.new_game("go-fish", setup={"pond": dealt + rest})


def test_go_fish():
    game = fishing("AA23456", "AA789TJ", "2Q").play("ask 1 A")
    assert (game.to_move, game.rules.scores(game.state)) == (0, (1, 0))
    game = game.play("ask 1 2")  # it is fished, so the turn goes on
    assert (game.to_move, GoFish.HAND[0].known(game.view(1))) == (0, ("2", "2"))
    game = game.play("ask 1 3")
    assert (game.to_move, GoFish.HAND[0].known(game.view(1))) == (1, ("2", "2", "3"))
    assert {"2", "3"}.isdisjoint(GoFish.HAND[1].possible(game.view(0)))
    assert "3" in GoFish.HAND[1].possible(game.play("ask 0 7").view(0))
    assert game.why_not("ask 0 K")


@pytest.mark.parametrize("module", [hearts, go_fish])
def test_it_is_short_and_says_nothing_of_secrets(module):
    source = Path(module.__file__).read_text(encoding="utf-8")
    assert len(source.splitlines()) <= 84
    assert (
        not {"view", "redeal", "encode"}
        & vars(module.Hearts if module is hearts else GoFish).keys()
    )
