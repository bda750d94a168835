"""A log's heading: which run it is of, and what code played it."""

import hashlib
from collections.abc import Mapping
from typing import Any

from kingdoms.core.errors import RulesetError
from kingdoms.core.messages.plain import plain
from kingdoms.core.support.files import Path
from kingdoms.core.support.words import printable, quote
from kingdoms.running.library import library_mark
from kingdoms.simulation.logs.fingerprint import Fingerprint
from kingdoms.simulation.logs.logfile import LogFile
from kingdoms.simulation.matchup import Matchup

SIMULATION, PLAYTEST = "simulation", "playtest"
ABOUT_THE_LOG = {"kingdoms_log", "of", "source", "code", "library", "closed"}


class Identity:
    """A run's, to hold against a log's.

    Attributes:
        kind: `SIMULATION`, which a comparison is too, or `PLAYTEST`.
        heading: What a log says of it. The number of games is left out, so a run can be longer.
        code: The fingerprint of its rules, bots and measures.
        is_same_code: Whether the user's files are known to be those that wrote the log.
        is_same_library: Whether ours are.
    """

    def __init__(self, kind: str, matchup: Matchup, **more: Any) -> None:
        self.kind = kind
        self.code = Fingerprint([*matchup.sides, *matchup.bots, *matchup.measures.values()])
        marks = {"code": self.code.mark, "library": library_mark()}
        self.heading = {"of": kind} | _described(matchup) | more | marks
        self.is_same_code = self.is_same_library = True
        self._sides, self._is_new = matchup.sides, True

    @property
    def is_current(self) -> bool:
        """Whether this very code is known to have played all the log's games."""
        is_same = self.is_same_code and self.is_same_library and self.code.tells_all
        return self._is_new or is_same

    @property
    def has_refused_stack(self) -> bool:
        """Whether the rules are an earlier release's, built only so that its log can be read."""
        return not self.is_same_library and any(rules.makeup.old_rules for rules in self._sides)

    def compare(self, logged: Mapping[str, Any]) -> str | None:
        """Take note of a log's heading, and say why it is of a different run, if it is."""
        self._is_new = False
        self.is_same_library = logged.get("library") == self.heading["library"]
        is_same_mark = logged.get("code") == self.code.mark and self.code.has_files
        self.is_same_code = is_same_mark or self.code.is_ours
        for key in self.heading | dict(logged):
            theirs, ours = logged.get(key), self.heading.get(key)
            # An option that is newer than the log is judged by playing the games again.
            is_newer = key.startswith("option ") and key not in logged and not self.is_same_library
            is_alike = theirs == ours or is_newer or self._is_other_spelling(key, theirs)
            if not is_alike and key not in ABOUT_THE_LOG:
                return f"it has {printable(key)} {quote(theirs)}, not {quote(ours)}"
        return None

    def _is_other_spelling(self, key: str, logged: object) -> bool:
        """Whether an option in the log makes the very rules that are being run."""
        if not (key.startswith("option ") and isinstance(logged, str)):
            return False
        rules = self._sides[-1 if key.endswith(" of B") else 0]
        try:
            return bool(rules.replace(**{key.split(" ")[1]: logged}) == rules)
        except RulesetError:
            return False


def heading_of(log: Path | None) -> dict[str, Any]:
    """The heading of a log. Any other file has an empty one, and is refused when it is read."""
    _, heading = (0, None) if log is None else next(LogFile(log).values(), (0, None))
    return heading if isinstance(heading, dict) and "kingdoms_log" in heading else {}


def _described(matchup: Matchup) -> dict[str, Any]:
    found: dict[str, Any] = {"rules": [rules.name for rules in matchup.sides]}
    for side, rules in zip("AB", matchup.sides, strict=False):
        whose = f" of {side}" if len(matchup.sides) > 1 else ""
        for option, value in rules.options.items():
            found[f"option {option}{whose}"] = value
        for key, piece in rules.makeup.own_pieces.items():
            found[key + whose] = hashlib.sha256(ascii(plain(piece)).encode()).hexdigest()[:16]
    found |= {"bots": [*matchup.names], "seed": matchup.seed, "measures": [*matchup.measures]}
    if matchup.hides_seed:
        found["hides_seed"] = True
    return found
