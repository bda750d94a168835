"""A position and its actions as numbers, for `learn`."""

from random import Random

from kingdoms.core.action import Action
from kingdoms.games.conquest.actions import (
    Attack,
    Commit,
    Defend,
    Draw,
    Fortify,
    Gather,
    March,
    Pass,
    Recruit,
    Spend,
)
from kingdoms.games.conquest.bots.greedy import Appraisal
from kingdoms.games.conquest.bots.odds import distances_from
from kingdoms.games.conquest.bots.prospects import Judge
from kingdoms.games.conquest.view import View
from kingdoms.search.thinking import LearningInputs, Ratings, guessed_state, lead

NOWHERE = [0.0] * 11


def learning_inputs(view: View, rng: Random, rated: Ratings) -> LearningInputs:
    """These ratings, with what each action moves, and where, and what `greedy` makes of it."""
    rules, state, seat = view.rules, guessed_state(view, rng), view.seat or 0
    board, battle, hand = state.board, state.battle, state.hands[seat]
    judge, scores = Judge(rules, seat), rules.scores(state)
    rivals = [each for each in range(rules.players) if each != seat and each not in state.out]
    features, rival = judge.features(state), max(rivals or [seat], key=scores.__getitem__)
    from_home, from_rival = (distances_from(board.map, state.homes[each]) for each in (seat, rival))
    places: dict[str, list[float]] = {}

    def place(name: str) -> list[float]:
        if name not in places:
            at, (_, owner, armies, _) = board.map.numbers[name], board[name]
            owners = [board.owners[other] for other in board.map.around[at]]
            friends, neutrals = owners.count(seat), owners.count(None)
            places[name] = [
                *(at + 1, from_home[at], from_rival[at], armies, rules.defence(state, name)),
                *(len(owners), friends, neutrals, len(owners) - friends - neutrals),
                *(owner not in (seat, None), owner is None),
            ]
        return places[name]

    def ahead(cards: tuple[int, ...], resources: int) -> int:
        assert battle
        attack = battle._replace(cards=cards, resources=resources)
        return rules.strength(state, attack) - rules.defence(state, battle.target)

    def row(action: Action) -> list[float]:
        source = target = NOWHERE
        armies = resources = cards = strength = margin = 0
        match action:
            case March():
                source, target = place(action.source), place(action.target)
                armies = rules.marchers(state, action.source, action.target)
            case Attack():
                source, target = place(action.source), place(action.target)
                armies = board[action.source].armies - 1
                backing = sum(hand[-rules.attack_cards :])
                backing += min(state.resources[seat], rules.attack_resources)
                margin = armies + backing - rules.defence(state, action.target)
            case Fortify():
                target, resources = place(action.territory), -rules.wall_cost
            case Recruit():
                armies, resources = action.armies, -action.armies * rules.army_cost
            case Gather():
                resources = rules.income(state, seat)
            case Draw():
                cards = rules.hand_size - len(hand)
            case Commit():
                cards, strength = -len(action.cards), sum(action.cards)
                margin = ahead(action.cards, 0)
            case Spend() if battle:
                resources, margin = -action.resources, ahead(battle.cards, action.resources)
            case Defend() if battle:
                cards, strength, resources = -1, action.card, battle.resources
                margin = action.card + 1 - ahead(battle.cards, battle.resources)
            case Pass() if battle:
                margin = 1 - ahead(battle.cards, battle.resources)
        return [armies, resources, cards, strength, margin, margin > 0, *source[1:4], *target]

    position = [
        judge.log_odds(features),
        lead(scores, seat),
        lead(state.resources, seat),
        state.actions_left * (1 if state.turn == seat else -1),
        *(state.gathered, state.step == "commit", state.step == "spend", state.step == "defend"),
        ahead(battle.cards, battle.resources) if battle else 0,
        *(place(battle.target) if battle else NOWHERE),
        *features,
    ]
    legal, worth = view.legal_actions, Appraisal(rules, state, view.unseen).worth
    return LearningInputs(position, [rated[a] for a in legal], [[*row(a), worth(a)] for a in legal])
