"""Dynasty, which is Kingdomino's own way to play a match."""

import kingdoms

kingdoms.combination(
    "dynasty", "kingdomino+match", summary="Dynasty: three games, and the highest total wins."
)
