"""The programs that fit the networks of the `strong` bots, by self-play. The wheel has none.

Run one after any change to a bot's features, in a checkout with `pip install -e ".[dev]"`:

    python -m trainers conquest
    python -m trainers kingdomino-small     # 5×5 kingdoms; it needs a C++ compiler
    python -m trainers kingdomino-large     # 7×7 kingdoms; so does this
    python -m trainers.cards

Each writes over the weights beside its bot as it goes, and `git restore` brings those back. For a
trial of a few seconds, add `--rounds 2 --games 4`, or for the cards `--batches 1`. Then measure the
result with `docs.benchmarks.duels` and `docs.benchmarks.strength`.

The first three learn what a position is worth. `conquest` and `kingdomino` play their games,
`values` makes targets of them, and `training` has the network. `cards` stands alone, since it
learns a policy.
"""
