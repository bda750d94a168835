"""A number for each action."""

from collections.abc import Sequence

from kingdoms.core.action import Action
from kingdoms.core.errors import RulesetError
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.support.words import quote


class Numbering:
    """The place of each action in a ruleset's `all_actions`.

    Attributes:
        actions: Every action, by its number.

    Raises:
        RulesetError: The list is empty, repeats itself, or holds something else than actions.
    """

    def __init__(self, rules: AnyRuleset) -> None:
        self._rules = rules
        self.actions = tuple(rules.all_actions())
        self._numbers: dict[Action, int] = {}
        # Most games offer the same objects again and again, and hashing an action is slow.
        self._by_id: dict[int, int] = {}
        self._met: list[Action] = []  # kept alive, so that nothing else gets their ids
        if not self.actions:
            raise RulesetError(
                f"{rules} numbers no actions: define all_actions() to list all that can be legal."
            )
        for number, action in enumerate(self.actions):
            if not isinstance(action, Action):
                raise RulesetError(f"all_actions() of {rules} lists {quote(action)}, no Action.")
            if self._numbers.setdefault(action, number) != number:
                raise RulesetError(f"all_actions() of {rules} lists '{action}' twice.")

    def numbers(self, actions: Sequence[Action]) -> list[int]:
        """The numbers of actions that the rules have offered.

        Raises:
            RulesetError: `all_actions` lacks one.
        """
        by_id = self._by_id
        try:
            return [by_id[id(action)] for action in actions]
        except KeyError:
            return [by_id.get(id(action)) or self._looked_up(action) for action in actions]

    def _looked_up(self, action: Action) -> int:
        number = self._numbers.get(action)
        if number is None:
            raise RulesetError(
                f"{self._rules} offers '{action}', which all_actions() lacks: override it "
                "to return [*super().all_actions(), *the new actions]."
            )
        if len(self._met) < 4 * len(self.actions) and id(action) not in self._by_id:
            self._met.append(action)
            self._by_id[id(action)] = number
        return number
