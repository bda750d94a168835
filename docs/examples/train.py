"""Train a masked policy for Game of Kingdoms against random play, and measure it.

Needs the pettingzoo extra and sb3-contrib. Run: python docs/examples/train.py
"""

# --8<-- [start:program]
import gymnasium
import numpy as np

import kingdoms
from kingdoms.adapters.pettingzoo import env_with_bots

RULES = "game-of-kingdoms"
STEPS = 60_000
GAMES = 500


class OneSeat(gymnasium.Env):
    """One agent among bots, as the single-agent environment that most trainers expect."""

    def __init__(self, seats):
        self.table = env_with_bots(RULES, seats)
        (agent,) = self.table.possible_agents
        shape = self.table.observation_space(agent)["observation"].shape
        self.observation_space = gymnasium.spaces.Box(0, np.log(256), shape, np.float32)
        self.action_space = self.table.action_space(agent)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.table.reset(seed, options)
        return self.last()[0], {}

    def step(self, action):
        self.table.step(action)
        return self.last()

    def action_masks(self):
        return self.mask

    def last(self):
        seen, *rest = self.table.last()
        self.mask = seen["action_mask"]
        # Flags and counts share a row, so bring them to a like scale.
        return np.log1p(seen["observation"], dtype=np.float32), *rest


def win_share(choose, opponent, games=GAMES):
    """The share of games won, from each seat in turn. The last one is saved."""
    tables, wins = [OneSeat([None, opponent]), OneSeat([opponent, None])], 0
    for number in range(games):
        env = tables[number % 2]
        seen, _ = env.reset(seed=number // 2)
        over = cut_short = False
        while not (over or cut_short):
            seen, reward, over, cut_short, _ = env.step(choose(seen, env.action_masks()))
        wins += reward > 0
    kingdoms.save(env.table.game, "last-game.json")
    return wins / games


def main():
    import torch
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.vec_env import DummyVecEnv

    torch.set_num_threads(1)  # a network this small gains nothing from more
    envs = DummyVecEnv([lambda: OneSeat([None, "random"]), lambda: OneSeat(["random", None])] * 8)
    model = MaskablePPO(
        "MlpPolicy", envs, n_steps=128, batch_size=256, n_epochs=4, learning_rate=1e-3, seed=1
    )

    def policy(seen, mask):
        return model.predict(seen, action_masks=mask, deterministic=True)[0]

    rng = np.random.default_rng(1)
    chance = win_share(lambda seen, mask: rng.choice(np.flatnonzero(mask)), "random")
    print(f"Random play wins {chance:.1%} of {GAMES} games against random play.")
    model.learn(STEPS)
    print(f"The trained policy wins {win_share(policy, 'random'):.1%}.")


# --8<-- [end:program]

if __name__ == "__main__":
    main()
