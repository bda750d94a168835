"""One player's kingdom, and what it scores."""
