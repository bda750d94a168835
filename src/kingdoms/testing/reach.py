"""What the rules can do that no checked game came to, so that no law has tried it."""

from collections.abc import Sequence

import attrs

from kingdoms.core.declaring.action_table import declared_by
from kingdoms.core.declaring.question import asked
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.support.words import listing, printable
from kingdoms.running import uses
from kingdoms.testing.playouts import AnyGame

ACTION, QUESTION = "Actions never offered", "Questions never asked"
BONUS, GIVER = "Bonuses never earned", "Variants whose `bonuses` never gave a point"
MOST_NAMED = 20


@attrs.define
class Reach:
    """The things that the rules have and those that games reached, each with its heading."""

    known: set[tuple[str, str]] = attrs.Factory(set)
    reached: set[tuple[str, str]] = attrs.Factory(set)
    games: int = 0

    def expect(self, rules: AnyRuleset) -> None:
        """Note what the rules declare."""
        declared = {each.action for part in rules.makeup.parts for each in declared_by(part)}
        kinds = {*uses.kinds_of_action(rules), *map(uses.kind_name, declared)}
        self.known |= {(ACTION, name) for name in kinds}
        self.known |= {(QUESTION, question.name) for question in rules.makeup.answers}
        self.known |= {(GIVER, name) for name in uses.bonus_givers(rules)}

    def note(self, played: Sequence[AnyGame]) -> None:
        """Note what came up in the moments of one game."""
        self.games += 1
        kinds = {type(action) for game in played for action in game.legal_actions}
        self.reached |= {(ACTION, uses.kind_name(kind)) for kind in kinds}
        questions = filter(None, (asked(game.state) for game in played))
        self.reached |= {(QUESTION, now.question.name) for now in questions}
        rules, end = played[-1].rules, played[-1].state
        for seat in range(rules.players):
            # A bonus may be given at first and lost later, but only what stands at the end counts.
            self.known |= {(BONUS, name) for name, _ in uses.bonuses(rules, played[0].state, seat)}
            for name, points in uses.bonuses(rules, end, seat):
                (self.reached if points else self.known).add((BONUS, name))
            for name, part in uses.bonus_givers(rules).items():
                if uses.awards(rules, part, end, seat):
                    self.reached.add((GIVER, name))

    def missed(self) -> list[str]:
        """A sentence for each kind of thing that was never reached."""
        sentences = []
        for heading in ACTION, QUESTION, BONUS, GIVER:
            names = sorted(name for kind, name in self.known - self.reached if kind == heading)
            if len(names) > MOST_NAMED:
                names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} more"]
            if names:
                sentences.append(f"{heading}: {printable(listing(names))}.")
        return sentences
