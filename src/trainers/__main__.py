"""Fit one of the networks of `strong` from nothing, by self-play, and write it to its file.

    python -m trainers NETWORK [--rounds N] [--games N] [--keep FOLDER]

Each round plays some games with the network so far, and then learns from the latest rounds.
"""

import argparse
import pickle
from pathlib import Path
from random import Random
from time import process_time

import numpy as np

from kingdoms.search import network
from trainers import conquest, kingdomino
from trainers.training import Trainee
from trainers.values import Course, learn

NETWORKS = {
    "conquest": conquest.SUBJECT,
    "kingdomino-small": kingdomino.SMALL,
    "kingdomino-large": kingdomino.LARGE,
}
FIRST_GAMES, FIRST_PASSES = 750, 10  # the first round starts from nothing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("network", choices=NETWORKS)
    parser.add_argument("--rounds", type=int, help="stop after this round")
    parser.add_argument("--games", type=int, help="games a round, for a quick trial")
    parser.add_argument("--keep", type=Path, help="keep the work here, to go on from it later")
    arguments = parser.parse_args()
    subject = NETWORKS[arguments.network]
    kept = arguments.keep and arguments.keep / f"{arguments.network}.pickle"
    done, trainee = 0, None
    recent: list[list[Course]] = []
    if kept and kept.exists():
        done, trainee, recent = pickle.loads(kept.read_bytes())
    for number in range(done, arguments.rounds or subject.rounds):
        rng, numbers = Random(f"fit {number}"), np.random.default_rng(number)
        games = arguments.games or (subject.games if number else max(subject.games, FIRST_GAMES))
        weights = subject.file.read_text(encoding="utf-8") if number else None
        recent.append([course for _ in range(games) for course in subject.play(rng, weights)])
        del recent[: -min(subject.memory, 3 + number // 2)]
        courses = [course for each in recent for course in each]
        if trainee is None:
            trainee = Trainee(np.concatenate([c.rows for c in courses]), subject.units, numbers)
        rate = 0.002 / (1 + number / 8)
        error = learn(
            trainee, courses, subject, subject.passes if number else FIRST_PASSES, rate, numbers
        )
        subject.file.write_text(trainee.text(subject.unit), encoding="utf-8")
        network.shipped.cache_clear()
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(pickle.dumps((number + 1, trainee, recent)))
        mean = np.mean([course.result for course in recent[-1]])
        print(
            f"{number + 1}: {process_time():.0f} s, mean {mean:.2f}, error {error:.3f}", flush=True
        )


if __name__ == "__main__":
    main()
