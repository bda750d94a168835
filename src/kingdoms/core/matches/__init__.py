"""Several games as one: the `match` that wraps any stack, its standings, and what lasts."""
