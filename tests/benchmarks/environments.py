"""Our environments beside PettingZoo's connect four: `python -m tests.benchmarks.environments`.

Needs the pettingzoo extra, and pygame for connect four.
"""

import time
import warnings
from random import Random

import kingdoms

CONNECT_FOUR = "connect four"


def environments():
    from kingdoms.adapters.pettingzoo import env

    with warnings.catch_warnings(action="ignore"):
        from pettingzoo.classic.connect_four import connect_four

    games = [entry.name for entry in kingdoms.catalogue() if entry.name == entry.game]
    return {
        CONNECT_FOUR: connect_four.env(),
        f"{CONNECT_FOUR}, unwrapped": connect_four.raw_env(),
        **{game: env(game) for game in games},
    }


def run(env, steps, seed):
    """Steps a second over whole episodes: observe, choose from the mask, and step."""
    rng, done, start = Random(seed), 0, time.process_time()
    while done < steps:
        env.reset(seed=seed + done)
        for _ in env.agent_iter():
            seen, _, over, cut_short, _ = env.last()
            if over or cut_short:
                env.step(None)
            else:
                legal = seen["action_mask"].nonzero()[0]
                env.step(legal[rng.randrange(len(legal))])
                done += 1
    return done / (time.process_time() - start)


def steps_a_second(steps=3000, repeats=5):
    """The best rate of each environment by name. They take turns, to share any slow spell."""
    envs = environments()
    rates = [{name: run(env, steps, n) for name, env in envs.items()} for n in range(repeats)]
    return {name: max(rate[name] for rate in rates) for name in envs}


if __name__ == "__main__":
    rates = steps_a_second()
    for name, rate in rates.items():
        print(f"{name:24} {rate:7,.0f} steps/s {rate / rates[CONNECT_FOUR]:5.2f}× connect four")
