"""What a run gives back, and the ways to show it."""
