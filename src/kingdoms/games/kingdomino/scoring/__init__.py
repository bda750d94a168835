"""Scoring kingdoms that are copied from a real table, for `kingdoms score`."""
