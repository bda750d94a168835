"""Fit the weights of the strong card player: `python -m trainers.cards`.

The policy improves by proximal policy optimisation, in games against itself. A few have `greedy` in
the other seats, so that it still punishes plain play. A critic, which is then thrown away, may see
every hand. It goes on from the weights in the file, or with no file from a hesitant `greedy`.
"""

import argparse
import os
import time
from collections import deque
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are too small to share out

import numpy as np

import kingdoms
from kingdoms import Action, Game, Outcome
from kingdoms.games.game_of_kingdoms import State, View, bots
from kingdoms.games.game_of_kingdoms.bots.features import Features, worth
from kingdoms.games.game_of_kingdoms.bots.greedy import PATIENCE, Greedy
from trainers.training import Array

# The rules, how many seats there are, how many of them learn, and the games of each batch.
TABLES = [
    ("game-of-kingdoms", 2, 2, 130),
    ("game-of-kingdoms", 2, 1, 14),
    ("ruthless", 4, 4, 6),
    ("ruthless", 4, 1, 14),
    ("ruthless", 2, 2, 5),
    ("game-of-kingdoms", 3, 3, 4),
    ("pile-on+short-deck", 2, 2, 10),
    ("joining+pile-on", 3, 3, 3),
    ("ruthless+pile-on", 6, 2, 2),
]
FIRST_SEED = 10**12  # far from any seed that strength is measured on
UNITS, CRITIC_UNITS = 40, 96
TRACE, CLIP, STEPS, MEMORY = 0.7, 0.25, 16, 4
CRITIC_FIRST = 15  # the batches in which the critic alone learns


class Decision(NamedTuple):
    """A learner's choice.

    Attributes:
        rows: The features of each legal action.
        choice: The number of the row that it chose.
        chance: How likely the policy then was to choose that.
        known: What the critic sees.
    """

    rows: Array
    choice: int
    chance: float
    known: list[float]


Episode = tuple[list[Decision], float]  # a seat's decisions in one game, and its reward


class Network:
    """One hidden layer of rectified units, which learns by Adam.

    A `Trainee` will not do. It plays an average of its past weights on clipped inputs, whereas a
    policy must play by the very weights that learn, and go on from those in its file.
    """

    def __init__(self, inputs: int, units: int, rng: np.random.Generator) -> None:
        self.hidden: Array = rng.normal(0, inputs**-0.5, (inputs, units)).astype(np.float32)
        self.output: Array = rng.normal(0, 0.05, units).astype(np.float32)
        self.moments: list[list[Array | float]] = [[0, 0], [0, 0]]
        self.steps = 0
        self.centring: Array | None = None

    def __call__(self, rows: Array) -> Array:
        self.rows, self.units = rows, np.maximum(rows @ self.hidden, 0)
        results: Array = self.units @ self.output
        return results

    def climb(self, slope: Array, rate: float) -> None:
        """Step up this gradient of the last call's results."""
        if self.centring is None:
            # Learning is quicker on standard scores. The first input is always 1.
            scale = 1 / (self.rows.std(axis=0) + 0.15)
            self.centring = np.diag(scale)
            self.centring[0] = -self.rows.mean(axis=0) * scale
            self.centring[0, 0] = 1
        slope = slope.astype(np.float32)
        back = np.outer(slope, self.output) * (self.units > 0)
        gradients = self.centring.T @ (self.rows.T @ back), slope @ self.units
        self.steps += 1
        changes = []
        for gradient, moment in zip(gradients, self.moments, strict=True):
            moment[0] = 0.9 * moment[0] + 0.1 * gradient
            moment[1] = 0.999 * moment[1] + 0.001 * gradient**2
            spread = np.sqrt(moment[1] / (1 - 0.999**self.steps)) + 1e-8
            changes.append(rate * moment[0] / (1 - 0.9**self.steps) / spread)
        self.hidden += self.centring @ changes[0]
        self.output += changes[1]


def secrets(game: Game[State, View], features: Features) -> list[float]:
    """What the critic knows and the player does not."""
    state = game.state
    hands = [worth(state.hands[other], features.price) for other in features.others]
    poorest = min(hands, key=lambda hand: hand[0] + hand[1] - hand[2])
    return [*worth(state.hands[features.rival], features.price), *poorest]


def action_row(features: Features, action: Action) -> list[float]:
    row = features.action(action)
    assert row is not None, f"the features do not cover {action}"
    return row


def play(
    game: Game[State, View], learners: Sequence[int], policy: Network, rng: Random
) -> tuple[Outcome, dict[int, list[Decision]]]:
    """The outcome, and each learner's decisions."""
    decisions: dict[int, list[Decision]] = {seat: [] for seat in learners}
    greedy = Greedy()
    while (seat := game.to_move) is not None:
        legal, action = game.legal_actions, game.legal_actions[0]
        if len(legal) > 1 and (seat not in learners or game.state.idle_rounds >= PATIENCE):
            action = greedy(game.view(seat), rng)
        elif len(legal) > 1:
            features = Features(game.view(seat), rng)
            position = features.position()
            rows = np.array([position + action_row(features, one) for one in legal], np.float32)
            scores = policy(rows)
            odds = np.exp(scores - scores.max()).tolist()
            [choice] = rng.choices(range(len(legal)), odds)
            known = [*position, *secrets(game, features), len(learners) > 1]
            decisions[seat].append(Decision(rows, choice, odds[choice] / sum(odds), known))
            action = legal[choice]
        game = game.play(action)
    assert game.outcome is not None
    return game.outcome, decisions


def improve(
    policy: Network,
    critic: Network,
    episodes: list[Episode],
    rate: float,
    curiosity: float | None,
    rng: np.random.Generator,
) -> None:
    """Learn from the latest episodes. With no curiosity, only the critic does."""
    made = [decision for decisions, _ in episodes for decision in decisions]
    rows = [decision.rows for decision in made]
    choices = np.array([decision.choice for decision in made])
    chances = np.array([decision.chance for decision in made])
    known = np.array([decision.known for decision in made], np.float32)
    values = critic(known)
    targets, place = np.zeros_like(values), len(values)
    for decisions, reward in reversed(episodes):
        for _ in decisions:
            place -= 1
            targets[place] = reward
            reward = TRACE * reward + (1 - TRACE) * values[place]
    advantages = (targets - values) / (targets - values).std()
    for some in np.array_split(rng.permutation(len(rows)), STEPS):
        critic.climb((targets[some] - critic(known[some])) / len(some), rate / 3)
        if curiosity is None:
            continue
        counts = np.array([len(rows[one]) for one in some])
        starts = counts.cumsum() - counts
        scores = policy(np.concatenate([rows[one] for one in some]))
        scores -= np.maximum.reduceat(scores, starts).repeat(counts)
        logs = scores - np.log(np.add.reduceat(np.exp(scores), starts)).repeat(counts)
        odds, chosen, gain = np.exp(logs), starts + choices[some], advantages[some]
        ratio = odds[chosen] / chances[some]
        push = gain * ratio * (np.sign(gain) * (ratio - 1) < CLIP)
        slope = -odds * push.repeat(counts)
        slope[chosen] += push
        slope -= curiosity * odds * (logs - np.add.reduceat(odds * logs, starts).repeat(counts))
        policy.climb(slope / len(some), rate)


def newborn(rng: np.random.Generator) -> tuple[Network, Network]:
    """A policy that leans to greedy's choice, which is an action's first feature, and a critic."""
    game = kingdoms.new_game("game-of-kingdoms", seed=FIRST_SEED)
    features = Features(game.view(game.to_move), Random(0))
    shared, own = len(features.position()), len(action_row(features, game.legal_actions[0]))
    policy = Network(shared + own, UNITS, rng)
    policy.hidden[:, 0], policy.hidden[shared, 0], policy.output[0] = 0, 1.5, 1.5
    return policy, Network(shared + len(secrets(game, features)) + 1, CRITIC_UNITS, rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, default=600)
    parser.add_argument("--out", type=Path, default=Path(bots.__file__).with_name("weights.txt"))
    options = parser.parse_args()
    rng, numbers, seed = Random(0), np.random.default_rng(0), FIRST_SEED
    policy, critic = newborn(numbers)
    if options.out.exists():
        weights = np.loadtxt(options.out, np.float32).T
        policy.output, policy.hidden = weights[0].copy(), weights[1:].copy()
    header = "Made by src/trainers/cards.py. A line is a unit's weight, then its inputs'."
    lost = np.zeros(len(TABLES))
    recent: deque[list[Episode]] = deque(maxlen=MEMORY)
    for batch in range(1, options.batches + 1):
        episodes: list[Episode] = []
        for table, (name, players, learners, games) in enumerate(TABLES):
            rules = kingdoms.ruleset(name, players=players)
            for _ in range(games):
                seed += 1
                seats = rng.sample(range(players), learners)
                outcome, decisions = play(kingdoms.new_game(rules, seed=seed), seats, policy, rng)
                for seat in seats:
                    reward = (seat in outcome.winners) - (seat in outcome.losers)
                    episodes.append((decisions[seat], reward))
                    lost[table] += (reward < 0) / games / learners
        left = 1 - (batch - 1) / options.batches
        recent.append(episodes)
        curiosity = 0.02 * left if batch > CRITIC_FIRST else None
        improve(policy, critic, [*chain(*recent)], 0.0001 + 0.002 * left, curiosity, numbers)
        if batch % 10 == 0 or batch == options.batches:
            print(batch, f"{time.process_time():.0f} s, lost:", (lost / 10).round(2), flush=True)
            lost[:] = 0
            units = np.vstack([policy.output, policy.hidden]).T
            np.savetxt(options.out, units, "%.3f", header=header)


if __name__ == "__main__":
    main()
