"""The baseline: do whatever looks best right now."""

from functools import cached_property
from random import Random

import attrs

from kingdoms.core.action import Action
from kingdoms.core.matches.keys import in_one_game
from kingdoms.games.conquest.actions import (
    Attack,
    Commit,
    Defend,
    Draw,
    End,
    Fortify,
    Gather,
    March,
    Pass,
    Recruit,
    Spend,
)
from kingdoms.games.conquest.bots.odds import chance_to_win, likely_answer, risk, threat, turns_left
from kingdoms.games.conquest.bots.supposing import conquered
from kingdoms.games.conquest.pieces import Cards
from kingdoms.games.conquest.rules import Conquest
from kingdoms.games.conquest.state import Battle, State
from kingdoms.games.conquest.view import View
from kingdoms.search.clock import ENDLESS, Clock
from kingdoms.search.thinking import Questions, guessed_state, lead, overrides, partners_of

OWN = Attack, Commit, Defend, Draw, End, Fortify, Gather, March, Pass, Recruit, Spend

# What things are worth, in neutral territories
RIVAL_LAND = 1.8
RIVAL_HOME = 10.0  # besides all the land that comes with it
SIEGE = 0.08  # a place beside a rival's home
ONWARD = 0.07  # each further territory that a conquest borders
OWN_HOME = 0.8
ARMY = 0.15
CARD = 0.04
POINT = 0.04  # of a card's strength
RESOURCE = 0.12
WALL = 0.3
ACTION = 0.3
INCOME = 0.04  # a resource more at each gathering, for each round that is left
ANSWER = 1.4  # how much dearer a card is out of turn
# What actions gain
DRAWN = 0.4  # for each card
GATHERED = 0.1  # for each resource
SPOILS = 0.08  # for each resource
RECRUITED = 0.1  # for each army
MARCHED = 0.04  # for each army that gets to the front
PROSPECT = 0.3  # the share of an attack's worth that goes to the march before it
SHELTER = 0.2  # for each point of defence that a wall gives to a territory on the front
INLAND = 0.4  # the share of that for any other territory
FORWARD = 1.5  # how much better a wall is on the front
HOME_WALL = 0.2  # besides what it does against today's threat
UNKNOWN = 0.1  # whatever else a variant's own action may do
SHAKE = 0.001  # settles ties at random


@attrs.frozen
class Greedy:
    """Rates each action by rules of thumb, and plays the best without looking further.

    It attacks where the odds and the prize are best, as cheaply as is safe, marches idle armies to
    the front, refills what is low, shelters its land, and guards its home when a rival comes near.
    A partner is no rival, and is never attacked.
    """

    def __call__(self, view: View, rng: Random) -> Action:
        legal = view.legal_actions
        if len(legal) == 1:
            return legal[0]
        view = in_one_game(view)
        worth = Appraisal(view.rules, guessed_state(view, rng), view.unseen).worth
        return max(legal, key=lambda action: worth(action) + SHAKE * rng.random())


def questions(rules: Conquest, clock: Clock = ENDLESS) -> Questions[State]:
    """A variant's questions, which each seat answers by what it has on the table and in hand."""

    def standings(state: State) -> list[float]:
        found = [
            score + RESOURCE * resources + CARD * len(hand) + POINT * sum(hand)
            for score, resources, hand in zip(
                rules.scores(state), state.resources, state.hands, strict=True
            )
        ]
        for _, owner, armies, wall in state.board:
            if owner is not None:
                found[owner] += ARMY * armies + (WALL if wall else 0)
        return found

    return Questions(rules, OWN, standings, clock)


class Appraisal:
    """The worth of the mover's actions in one position. It reads no hand but the mover's."""

    def __init__(
        self, rules: Conquest, state: State, unseen: Cards, clock: Clock = ENDLESS
    ) -> None:
        self.clock = clock
        self.has_goals = overrides(rules, Conquest, "scores", "income")
        self.rules, self.state, self.unseen, self.board = rules, state, unseen, state.board
        self.seat = seat = rules.to_move(state)
        self.partners = partners_of(rules, seat)
        self.side = {seat, *self.partners}
        self.home, self.hand = state.homes[seat], state.hands[seat]
        self.resources = state.resources[seat]
        self._targets: dict[str, tuple[int, int, float]] = {}
        self._attacks: dict[tuple[str, int], float] = {}
        self._prospects: dict[tuple[str, int], float] = {}
        self._gains: dict[str, float] = {}
        self._fronts: dict[str, bool] = {}
        self._open: set[str] | None = None  # the mover's territories that have no shelter
        self.actions = state.actions_left - 1 + rules.turn_actions * (rules.rounds - state.round)
        self.thrift = min(1.0, (self.actions + 1) / 5)  # at the end, nothing is worth keeping
        if state.battle is None:
            self.is_exposed = any(
                turns_left(rules, state, n)
                for n in range(rules.players)
                if n not in self.side and n not in state.out
            )
            self.lead = threat(rules, state, seat) - rules.defence(state, self.home)
            self.lead -= self.hand[-1] / 2 if self.hand else 0

    def worth(self, action: Action) -> float:
        """What the action gains, in neutral territories."""
        worth = self._usual_worth(action)
        if self.has_goals and (built := self._built(action)) is not None:
            worth += self._goals(built) - self._goals_now
        return worth

    def is_disloyal(self, action: Action) -> bool:
        """Whether it is an attack on a partner."""
        return isinstance(action, Attack) and self.board[action.target].owner in self.partners

    def _usual_worth(self, action: Action) -> float:
        rules = self.rules
        if isinstance(action, March):  # the commonest first, and `match` is slower
            return self._march(action.source, action.target)
        if isinstance(action, Fortify):
            return self._wall(action.territory) - RESOURCE * rules.wall_cost
        if isinstance(action, Attack):
            if self.partners and self.is_disloyal(action):
                return -RIVAL_HOME
            armies = self.board[action.source].armies - 1
            gain = self._attack(action.source, action.target, armies)
            return gain + (self._safety(-armies) if action.source == self.home else 0)
        if isinstance(action, Recruit):
            gain = RECRUITED * action.armies if self.actions > 0 else 0.0
            return gain + self._safety(action.armies)
        if isinstance(action, Commit):
            source, target, armies, _, resources = self._battle
            return self._backed(Battle(source, target, armies, action.cards, resources))
        if isinstance(action, Spend):
            return self._fight(Battle(*self._battle[:4], action.resources))
        if isinstance(action, (End, Pass)):
            return 0.0
        if isinstance(action, Gather):
            wanted = rules.army_limit * rules.army_cost + rules.attack_resources - self.resources
            useful = min(rules.income(self.state, self.seat), max(wanted, 0))
            need = 2 if self.resources < rules.army_limit * rules.army_cost / 2 else 1
            return GATHERED * (useful + 1) * need if self.actions > 0 else 0.0
        if isinstance(action, Draw):
            missing = rules.hand_size - len(self.hand)
            return DRAWN * missing * (1 if self.hand else 2) * (1 if self.actions > 0 else 0.5)
        return self._defend(action.card) if isinstance(action, Defend) else self._tried(action)

    def _tried(self, action: Action) -> float:
        """The worth of a variant's action or answer, by what comes of it."""
        state, questions = self.state, self._questions
        after = questions.after(state, action)
        gain = questions.worth(after, self.seat) - questions.worth(state, self.seat)
        if (after.turn, after.round) == (state.turn, state.round):
            if not gain and after.actions_left == state.actions_left:
                return 0.0  # it may be free and idle, and must not be played for ever
            if state.turn == self.seat:
                gain += ACTION * max(after.actions_left - state.actions_left, 0)
        return gain + UNKNOWN

    def _built(self, action: Action) -> State | None:
        """The position after an action that is no part of a battle, before the turn goes on."""
        if isinstance(action, March):
            return self.rules.march(self.state, action.source, action.target)
        if isinstance(action, Fortify):
            return self.rules.fortify(self.state, action.territory)
        if isinstance(action, Recruit):
            return self.rules.recruit(self.state, action.armies)
        if isinstance(action, Gather):
            return self.rules.gather(self.state)
        return self.rules.draw(self.state) if isinstance(action, Draw) else None

    @cached_property
    def _questions(self) -> Questions[State]:
        return questions(self.rules, self.clock)

    @cached_property
    def _goals_now(self) -> float:
        return self._goals(self.state)

    @cached_property
    def _good_card(self) -> int:
        cards = self.rules.cards()
        return self.rules.top_card if self.rules.top_card in cards else max(cards)

    def _goals(self, state: State) -> float:
        """The mover's lead in the points and the income that variants add."""
        rules = self.rules
        rate = INCOME * min(rules.rounds - self.state.round, 8)
        has_income, added = type(rules).income is not Conquest.income, []
        for seat, score in enumerate(rules.scores(state)):
            land, income = state.board.count(seat), 0
            if has_income:
                income = 0 if seat in state.out else rules.income(state, seat)
                income -= rules.territory_income * land
            added.append(score - land + rate * income)
        return lead(added, self.seat, self.partners)

    @property
    def _battle(self) -> Battle:
        assert self.state.battle
        return self.state.battle

    def _target(self, name: str) -> tuple[int, int, float]:
        """Its defence, how many cards might answer for it, and what taking it is worth."""
        if name not in self._targets:
            state, (_, owner, armies, _) = self.state, self.board[name]
            answers, prize = 0, 1.0
            if owner is not None:
                land = self.board.count(owner)
                answers, prize = len(state.hands[owner]), RIVAL_LAND + ARMY * armies + land / 50
                if name == state.homes[owner]:
                    prize += RIVAL_HOME + land
            owners, numbers = self.board.owners, self.board.map.numbers
            for other in self.board.map.neighbours[name]:
                if owners[numbers[other]] not in self.side:
                    prize += self.thrift * (SIEGE if other in state.homes else ONWARD)
            self._targets[name] = self.rules.defence(state, name), answers, prize
        return self._targets[name]

    def _fight(self, battle: Battle) -> float:
        """What an attack gains on average, less what it costs."""
        rules, (defence, answers, prize) = self.rules, self._target(battle.target)
        ahead = rules.strength(self.state, battle) - defence
        chance = chance_to_win(ahead, answers, self.unseen)
        left = 0.0
        if chance:
            margin = max(ahead - likely_answer(answers, self.unseen), 1)
            left = chance * rules.survivors(battle.armies, margin)
            prize += self._goals_gained(battle) if self.has_goals else 0
        cost = CARD * len(battle.cards) + POINT * sum(battle.cards) + RESOURCE * battle.resources
        return chance * prize - self.thrift * (cost + ARMY * (battle.armies - left))

    def _goals_gained(self, battle: Battle) -> float:
        """What a variant's goals add to the worth of a target, by the first attack to take it."""
        if battle.target not in self._gains:
            if not (after := conquered(self.rules, self.state, battle)):
                return 0.0
            self._gains[battle.target] = self._goals(after) - self._goals_now
        return self._gains[battle.target]

    def _backed(self, battle: Battle) -> float:
        """The worth of an attack with just enough resources to be safe, or else with all."""
        rules, (defence, answers, _) = self.rules, self._target(battle.target)
        short = (
            defence + 1 + (rules.top_card if answers else 0) - rules.strength(self.state, battle)
        )
        spent = min(short, self.resources, rules.attack_resources)
        return self._fight(Battle(*battle[:4], spent) if spent > 0 else battle)

    def _attack(self, source: str, target: str, armies: int) -> float:
        """The worth of an attack, with the worst card if it is easy, or else the best."""
        if (target, armies) not in self._attacks:
            hand = self.hand or (self._good_card,)  # with none, it is for after the next draw
            is_easy = self._target(target)[0] <= armies + hand[0]
            cards = (
                hand[:1]
                if self.board[target].owner is None and is_easy
                else hand[-self.rules.attack_cards :]
            )
            self._attacks[target, armies] = self._backed(Battle(source, target, armies, cards))
        return self._attacks[target, armies]

    def _prospect(self, name: str, armies: int) -> float:
        """The best attack that so many spare armies would have from here."""
        if (best := self._prospects.get((name, armies))) is None:
            best, owners, numbers = 0.0, self.board.owners, self.board.map.numbers
            for target in self.rules.targets(self.state, name) if armies else ():
                if owners[numbers[target]] not in self.side:
                    best = max(best, self._attack(name, target, armies))
            self._prospects[name, armies] = best
        return best

    def _march(self, source: str, target: str) -> float:
        moved = self.rules.marchers(self.state, source, target)
        there = self.board[target].armies - 1
        coming = moved if target == self.home else 0
        going = moved if source == self.home else 0
        gain = self._safety(coming - going)
        if self.actions:
            before = max(self._prospect(source, moved), self._prospect(target, there))
            after = self._prospect(target, there + moved)
            gain += PROSPECT * (after - before) + (MARCHED * moved if after > before else -0.1)
        return gain

    def _safety(self, more: int) -> float:
        """What so much more defence at home is worth."""
        if not (more and self.is_exposed):
            return 0.0
        return OWN_HOME * (risk(self.lead) - risk(self.lead - more))

    def _is_front(self, name: str) -> bool:
        """Whether one of the mover's territories is open to attack from a rival's."""
        if name not in self._fronts:
            board = self.board
            owners = {board.owners[at] for at in board.map.ways_in[board.map.numbers[name]]}
            self._fronts[name] = bool(owners - self.side - {None})
        return self._fronts[name]

    def _wall(self, name: str) -> float:
        if not self.is_exposed:
            return 0.0
        board, more = self.board, self.rules.wall_defence
        if self._open is None:
            self._open = {n for n, *_ in board.held(self.seat) if not board.is_sheltered(n)}
        sheltered = [other for other in (name, *board.map.touching[name]) if other in self._open]
        gain = SHELTER * more * sum([1 if self._is_front(n) else INLAND for n in sheltered])
        gain *= FORWARD if self._is_front(name) else 1
        return gain + (HOME_WALL + self._safety(more) if self.home in sheltered else 0)

    def _defend(self, card: int) -> float:
        spoils = SPOILS * self._battle.resources
        return spoils + self._standing(card) - self._standing(0) - ANSWER * (CARD + POINT * card)

    def _standing(self, card: int) -> float:
        """How the defender comes out of the battle with this card, or with 0 for none."""
        rules, battle = self.rules, self._battle
        ahead = rules.strength(self.state, battle) - rules.defence(self.state, battle.target) - card
        if ahead > 0:
            rivals = rules.players - len(self.state.out) - 1  # who all gain by the attacker's loss
            return -ARMY * rules.survivors(battle.armies, ahead) / rivals
        return RIVAL_LAND + ARMY * rules.survivors(self.board[battle.target].armies, -ahead)
