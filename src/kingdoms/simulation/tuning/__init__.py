"""Searching a ruleset's options for an aim."""
