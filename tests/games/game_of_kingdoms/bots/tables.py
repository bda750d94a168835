"""Positions, whole games and house rules for the tests of the card players."""

from random import Random

import attrs

import kingdoms
from kingdoms.games.game_of_kingdoms import Card, Cards, GameOfKingdoms


def position(hands, *actions, stock="", rules="game-of-kingdoms", **options):
    """Seat 0 attacks first, and Red is trump."""
    setup = {"hands": hands, "stock": stock, "trump": "R", "attacker": 0}
    game = kingdoms.new_game(rules, setup=setup, players=len(hands), **options)
    for action in actions:
        game = game.play(action)
    return game


def choice(bot, game):
    return str(bot(game.view(game.to_move), Random(0)))


def finish(game, bots, seed=0):
    """The game played to its end. `play` refuses any illegal action."""
    rng = Random(seed)
    while not game.is_over:
        game = game.play(bots[game.to_move](game.view(game.to_move), rng))
    return game


def losses(rules, bot, opponent, games):
    """How many games the bot loses, taking each seat in turn."""
    lost = 0
    for seed in range(games):
        bots = [opponent] * rules.players
        bots[seed % rules.players] = bot
        outcome = finish(kingdoms.new_game(rules, seed=seed), bots, seed).outcome
        lost += seed % rules.players in outcome.losers
    return lost


def at_random(view, rng):
    return rng.choice(view.legal_actions)


@kingdoms.variant("test-bots-no-trump-lead")
class NoTrumpLead(GameOfKingdoms):
    """Never attack with a trump."""

    def forbids(self, state, action):
        if getattr(action, "cards", Cards()).of_colour(state.trump):
            return kingdoms.IllegalAction("no-trump-lead", "Do not attack with a trump.")
        return super().forbids(state, action)


@kingdoms.variant("test-bots-full-deck")
class FullDeck(GameOfKingdoms):
    """Play with 52 cards."""

    def cards(self):
        return Cards.of_ranks(*range(2, 15))


@kingdoms.variant("test-bots-no-trumps")
class NoTrumps(GameOfKingdoms):
    """Only a higher card of the same colour beats."""

    def beaters(self, hand, card, trump):
        return hand.beating(card, card.colour)


@attrs.frozen
class Swap(kingdoms.Action):
    card: Card


@kingdoms.variant("test-bots-swap")
class Swapping(GameOfKingdoms):
    """The attacker may swap any trump for the turned card, again and again."""

    def offers(self, state):
        trumps = state.hands[state.attacker].of_colour(state.trump)
        may_swap = state.step == "open" and state.stock
        return [*map(Swap, trumps if may_swap else ()), *super().offers(state)]

    def apply(self, state, action):
        if not isinstance(action, Swap):
            return super().apply(state, action)
        hands, turned = list(state.hands), Cards(state.stock[-1:])
        hands[state.attacker] = hands[state.attacker].without(action.card) | turned
        return state.replace(
            hands=tuple(hands),
            known=state.known.without(action.card) | turned,
            stock=(*state.stock[:-1], action.card),
        )


@kingdoms.variant("test-bots-teams")
class Teams(GameOfKingdoms):
    """Partners sit opposite, and lose together."""

    def player_counts(self):
        return (4,)

    def outcome(self, state):
        for team in (0, 1):
            if team in state.out and team + 2 in state.out:
                return kingdoms.Outcome.ranked([int(s % 2 == team) for s in range(4)], "team-out")
        return super().outcome(state)


@kingdoms.variant("test-bots-misere")
class Misere(GameOfKingdoms):
    """The last player holding cards wins."""

    def outcome(self, state):
        ended = super().outcome(state)
        return ended and kingdoms.Outcome.ranked([-score for score in ended.scores], ended.reason)


HOUSE_RULES = [
    kingdoms.ruleset(NoTrumpLead),
    kingdoms.ruleset(FullDeck, hand_size=8),
    kingdoms.ruleset(NoTrumps),
    kingdoms.ruleset(Swapping),
    kingdoms.ruleset(Teams, "ruthless", players=4),
    kingdoms.ruleset("ruthless+pile-on", hand_size=3, players=3),
]
