"""The two jobs that are not games: checking the laws, and learning."""

import io
import sys
from contextlib import nullcontext, redirect_stderr
from importlib import import_module

import attrs

from kingdoms.bots.learning.study import study, untaught
from kingdoms.core.errors import RulesetError
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.stacking import registry
from kingdoms.running.checks import describe
from kingdoms.simulation.errors import SimulationError
from kingdoms.simulation.playtesting.evidence import LEARNER


@attrs.frozen
class Check:
    """Gives the report of a broken law, or no text if all hold."""

    rules: AnyRuleset
    skip: tuple[str, ...]

    def play(self, number: int) -> str:
        # A worker is sent the classes of a user's variants, and records need their names too.
        for name, part in zip(self.rules.makeup.names, self.rules.makeup.parts, strict=True):
            try:
                registry.find(name)
            except RulesetError:
                registry.register(registry.Part(name, (), "", part.__module__, part))
        try:
            # The test kit is an extra, which `simulate` does without.
            kit = import_module("kingdoms.testing.checking")
            kit.checked(self.rules, {}, seed=0, thorough=False, skip=self.skip)
        except AssertionError as failure:
            return str(failure)
        return ""


@attrs.frozen
class Study:
    """Gives a learned bot as the text of its file. With no time and no games, it is the teacher."""

    rules: AnyRuleset
    seed: int
    workers: int
    seconds: float | None
    games: int | None

    def play(self, number: int) -> str:
        if not (self.seconds or self.games):
            return untaught(self.rules, self.seed).file_text
        # The play-test has a progress bar of its own.
        has_bar = sys.stderr and sys.stderr.isatty()
        try:
            with redirect_stderr(io.StringIO()) if has_bar else nullcontext():
                learned, was_stopped = study(
                    self.rules,
                    seconds=self.seconds,
                    games=self.games,
                    seed=self.seed,
                    workers=self.workers,
                    will_search=False,
                )
        except Exception as error:
            fault = SimulationError(f"Learning failed: {describe(error)}.")
            fault.bot = LEARNER
            raise fault from error
        if was_stopped:
            raise KeyboardInterrupt
        return learned.file_text
