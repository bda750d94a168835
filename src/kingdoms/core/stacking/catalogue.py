"""The list of known games and variants."""

from typing import Any

import attrs

from kingdoms.core.declaring.options import Option
from kingdoms.core.errors import RulesetError
from kingdoms.core.messages.plain import plain_fields
from kingdoms.core.stacking.building import playable, resolve
from kingdoms.core.stacking.registry import Part, declaration, everything, lineage


@attrs.frozen
class Entry:
    """A game or variant in the catalogue.

    Attributes:
        name: Its main name.
        game: The name of its game, which for a game is its own.
        summary: What it is, in one line.
        aliases: Its other names.
        options: The options that it adds or changes.
        players: The player counts that it allows with default options.
    """

    name: str
    game: str
    summary: str
    aliases: tuple[str, ...]
    options: tuple[Option, ...]
    players: tuple[int, ...]

    def to_dict(self) -> dict[str, Any]:
        """Its fields and those of its options, JSON-ready."""
        return plain_fields(self)


def catalogue() -> tuple[Entry, ...]:
    """The known games, each followed by its variants: shipped, installed and defined so far.

    `match` brings no game of its own, so each game has it under a name such as `conquest+match`.
    """
    parts = everything()
    found = {part: declaration(part.means) for part in parts if isinstance(part.means, type)}
    games = [part.name for part, declared in found.items() if declared and declared.is_game]
    for part, declared in found.items():
        if declared and declared.wraps:
            parts.remove(part)
            parts += [part._replace(name=f"{game}+{part.name}") for game in games]
    entries = filter(None, map(_entry, parts))
    return tuple(sorted(entries, key=lambda e: (e.game, e.name != e.game, e.name)))


def _entry(part: Part) -> Entry | None:
    try:
        classes = resolve([part.name])
    except RulesetError:
        return None  # a contested name, or a combination that lacks one of its variants
    try:
        seated = part.name.partition("+")[0]  # a match seats whoever its game does
        players = tuple(rules.players for rules in playable(seated, {}))
    except Exception:
        players = ()  # one half-written variant must not hide the rest; playing it shows the error
    own = [part.means] if isinstance(part.means, type) else classes[1:]
    options = [option for cls in own for option in lineage(cls)[cls].options.values()]
    game = lineage(classes[0])[classes[0]].name
    return Entry(part.name, game, part.summary, part.aliases, tuple(options), players)
