"""The bot that plays at random."""

from random import Random

import attrs

from kingdoms.core.action import Action
from kingdoms.core.chance import below
from kingdoms.core.view import View


@attrs.frozen
class Uniform:
    """Plays each legal action equally often."""

    def __call__(self, view: View, rng: Random) -> Action:
        return view.legal_actions[below(len(view.legal_actions), rng)]
