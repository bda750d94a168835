"""The pieces that a game or a variant declares: cards in their places, counters and badges.

Rules use `places` and `slots`, whose verbs are in `place`, and `counters`. Beneath them, a deck's
`spread` is where its cards truly lie, with each seat's `knowledge` of that. A view has a `sight` of
it, from which `guessing` deals a sample.
"""
