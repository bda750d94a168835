"""How likely a seat is to win from a position, by a network that was fitted by self-play.

After any change to the features, fit it again with `python -m trainers conquest`.
"""

from __future__ import annotations

from math import exp
from typing import TYPE_CHECKING, NamedTuple

from kingdoms.games.conquest.bots.odds import threat, turns_left
from kingdoms.games.conquest.state import State
from kingdoms.search.network import shipped
from kingdoms.search.thinking import partners_of

if TYPE_CHECKING:
    from kingdoms.games.conquest.rules import Conquest

URGE = 0.002  # keeps a seat trying when the game is as good as won or lost
FAR = 8  # the largest lead that the network is told of
BEYOND = 0.3  # what each point past that adds to the log odds
HOPELESS = -16  # the margin of an attack that cannot be made


class Realm(NamedTuple):
    """What follows from who holds the land and the walls, which most actions leave alone.

    Attributes:
        counts: Its land, sheltered land, front with a rival, open front, walls, walls on the
            front, neutral and rival neighbours, and land cut off from home; and the home's shelter.
        inland: The places of its territories that border nobody, but for the home.
        borders: The place of each of the others, whether armies from home can march there, and its
            neighbours that are not the seat's.
    """

    counts: list[int]
    inland: list[int]
    borders: list[tuple[int, bool, list[int]]]


class Judge:
    """Judges the positions of one search for one seat, and reads no hand but that seat's."""

    def __init__(self, rules: Conquest, seat: int) -> None:
        self.rules, self.seat = rules, seat
        self._sides = [{each, *partners_of(rules, each)} for each in range(rules.players)]
        self._realms: dict[object, tuple[dict[int, Realm], dict[int, int]]] = {}

    def chance(self, state: State) -> float:
        """About the seat's chance to win, from 0 to 1."""
        seat = self.seat
        if outcome := self.rules.outcome(state):
            side, scores = self._sides[seat], self._by_side(outcome.scores)
            margin = scores[seat] - max([n for s, n in enumerate(scores) if s not in side] or [0])
            share = min(len(side) / outcome.ranks.count(1), 1)
            return (outcome.ranks[seat] == 1) * share + URGE * margin
        if seat in state.out:
            return 0.0
        odds = self.log_odds(self.features(state))
        return 1 / (1 + exp(min(-odds, 50))) + URGE * odds

    def log_odds(self, features: list[float]) -> float:
        """The network's verdict. A variant's scores may go far beyond any that it has seen."""
        lead = features[0]
        return shipped(__package__)(features) + BEYOND * (lead - max(-FAR, min(lead, FAR)))

    def features(self, state: State) -> list[float]:
        """The seat's lead, the timing, and the forces of the seat and of its leading rival."""
        rules, seat, board = self.rules, self.seat, state.board
        scores, players = self._by_side(rules.scores(state)), rules.players
        later = [*range(seat + 1, players), *range(seat)]
        later = [other for other in later if other not in self._sides[seat]] or later
        rivals = [other for other in later if other not in state.out] or later
        rival = max(rivals, key=scores.__getitem__)
        lead = scores[seat] - scores[rival]
        wins_tie = (seat - state.first) % players < (rival - state.first) % players
        edge, rounds = lead + wins_tie - 0.5, rules.rounds - state.round
        own = state.actions_left if state.turn == seat else 0
        theirs = state.actions_left - own
        turns, their_turns = turns_left(rules, state, seat), turns_left(rules, state, rival)
        others = [scores[other] - scores[rival] for other in rivals if other != rival]
        return [
            lead, edge > 0, max(-2.5, min(edge, 2.5)), max(-FAR, min(edge, FAR)) / (1 + rounds),
            wins_tie, rounds, 1 / (1 + rounds), not turns, not their_turns,
            own > 0, own > 1, own > 2, theirs > 1, theirs > 2, state.turn == rival,
            own and state.gathered, theirs and state.gathered,
            len(rivals), max(others, default=-FAR), board.owners.count(None),
            *self._forces(state, seat), *self._forces(state, rival),
        ]  # fmt: skip

    def _by_side(self, scores: tuple[int, ...]) -> tuple[int, ...]:
        """Each seat's score with its partners'."""
        if len(self._sides[self.seat]) == 1:
            return scores
        return tuple([sum([scores[each] for each in side]) for side in self._sides])

    def _forces(self, state: State, seat: int) -> list[float]:
        """What a seat has, and the margins of its best attacks before any cards are played."""
        rules, board = self.rules, state.board
        owners, armies, limit = board.owners, board.armies, rules.army_limit
        realms, shelter = self._realms.setdefault((owners, board.walls, state.homes), ({}, {}))
        counts, inland, borders = realms.get(seat) or self._realm(state, seat, realms, shelter)
        home, resources = board.map.numbers[state.homes[seat]], state.resources[seat]
        at_hand, at_home = min(resources, rules.attack_resources), armies[home] - 1
        recruits = min(resources // rules.army_cost, limit - 1 - at_home)
        after_recruiting = min(resources - recruits * rules.army_cost, rules.attack_resources)
        idle = [armies[at] - 1 for at in inland]
        posted = [armies[at] - 1 for at, _, _ in borders]
        reserve = max([at_home, *idle, *posted])

        on_rival = next_on_rival = on_neutral = next_on_neutral = on_home = HOPELESS
        marched = marched_on_neutral = raised = HOPELESS
        weakest, soft = -HOPELESS, 0
        margins: dict[int, int] = {}
        for (at, is_joined, targets), spare in zip(borders, posted, strict=True):
            massed = spare + (at_home if spare == reserve and at != home else reserve)
            massed = min(massed if is_joined and at != home else spare, limit - 1)
            waiting = 0 if at == home else spare
            fresh = min(at_home + recruits + waiting, limit - 1) if is_joined else 0
            for target in targets:
                defence = armies[target] + shelter[target]
                if spare and spare - defence > margins.get(target, -99):
                    margins[target] = spare - defence
                if owners[target] is None:
                    if massed and massed + at_hand - defence > marched_on_neutral:
                        marched_on_neutral = massed + at_hand - defence
                    continue
                if defence < 4:
                    soft += 1
                if defence < weakest:
                    weakest = defence
                if massed and massed + at_hand - defence > marched:
                    marched = massed + at_hand - defence
                if fresh and fresh + after_recruiting - defence > raised:
                    raised = fresh + after_recruiting - defence
        for target, margin in margins.items():
            margin += at_hand
            if (owner := owners[target]) is None:
                if margin > next_on_neutral:
                    next_on_neutral, on_neutral = sorted((margin, on_neutral))
                continue
            if margin > next_on_rival:
                next_on_rival, on_rival = sorted((margin, on_rival))
            if margin > on_home and board.map.territories[target] == state.homes[owner]:
                on_home = margin

        hand = state.hands[seat]
        cards = hand if seat == self.seat else ((rules.top_card + 1) / 2,) * len(hand)
        backing, best = sum(cards[-rules.attack_cards :]), cards[-1] if cards else 0
        danger = threat(rules, state, seat) - armies[home] - shelter[home]
        return [
            *counts, at_home, sum(posted), max(posted, default=0), sum(idle), reserve, recruits,
            resources > 1, at_hand, min(resources, 2 * limit),
            len(cards), bool(cards), len(cards) > 1, backing, best, sum(cards),
            on_rival, next_on_rival, on_neutral, next_on_neutral, on_home,
            marched, marched_on_neutral, raised, weakest, soft, danger,
            _odds(on_rival + backing) if cards else 0, _odds(on_neutral + backing + 2),
            _odds(marched + backing), _odds(raised + backing), _odds(danger - best + 2),
        ]  # fmt: skip

    def _realm(
        self, state: State, seat: int, realms: dict[int, Realm], shelter: dict[int, int]
    ) -> Realm:
        """Work out a seat's realm, and what the rules add to the armies around it and at home."""
        board, home = state.board, state.homes[seat]
        owners, walls, around = board.owners, board.walls, board.map.around
        names, joined = board.map.territories, {home, *board.joined(home)}
        land = [at for at, owner in enumerate(owners) if owner == seat]
        sheltered = {near for at in land if walls[at] for near in (at, *around[at])} & {*land}
        inland, borders, front, beside, side = [], [], set(), set(), self._sides[seat]
        for at in land:
            for other in board.map.ways_in[at]:
                if owners[other] is not None and owners[other] not in side:
                    front.add(at)
            if targets := [other for other in board.map.ways_out[at] if owners[other] not in side]:
                borders.append((at, names[at] in joined, targets))
                beside.update(targets)
            elif names[at] != home:
                inland.append(at)
        for at in (*beside, board.map.numbers[home]):
            if at not in shelter:
                shelter[at] = self.rules.defence(state, names[at]) - board.armies[at]
        neutrals = [owners[at] for at in beside].count(None)
        counts = [
            len(land), len(sheltered), len(front), len(front - sheltered),
            sum([walls[at] for at in land]), sum([walls[at] for at in front]),
            neutrals, len(beside) - neutrals, len(land) - len(joined),
            board.map.numbers[home] in sheltered,
        ]  # fmt: skip
        realms[seat] = Realm(counts, inland, borders)
        return realms[seat]


def _odds(margin: float) -> float:
    """The part of a margin that makes a difference against a card in answer."""
    return 0 if margin < 0 else margin if margin < 6 else 6
