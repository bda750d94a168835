"""The sentences that answer each of a play-test's questions."""
