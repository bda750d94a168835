"""The bots that know Conquest."""

BOTS = {}
