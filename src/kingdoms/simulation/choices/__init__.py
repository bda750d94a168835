"""What players may choose, by action and by card, tile or other value, and how often they do."""
