"""What a site offers. It is settled at the start, so editing a file later changes nothing."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple, Self

import cloudpickle

from kingdoms.core.errors import KingdomsError
from kingdoms.core.protocol import Bot
from kingdoms.core.stacking import registry
from kingdoms.core.stacking.building import changed_options, playable
from kingdoms.running.checks import describe


class Menu(NamedTuple):
    """It travels to each worker, with the user's classes and bots.

    Attributes:
        chosen: The form's first choice: a `game`, its `variants`, `options` and `players`.
        pieces: The host's own pieces, such as a map, for tables of that game.
        bots: The user's own bots.
        parts: The user's own games and variants.
        editions: A digest of each one's code, so that the figures do not mix two versions of it.
    """

    chosen: dict[str, Any]
    pieces: dict[str, Any]
    bots: dict[str, Bot]
    parts: list[registry.Part]
    editions: dict[str, str]

    @classmethod
    def of(cls, spec: str | None, options: Mapping[str, Any], bots: Mapping[str, Bot]) -> Self:
        parts = [part for part in registry.everything() if not part.is_shipped]
        # A script's or a `--load` file's own rule comes before a plug-in's, which is found later.
        own = [p for p in parts if p.module == "__main__" or p.module not in sys.modules] or parts
        rules = playable(spec or (own[-1].name if own else "kingdomino"), options)[0]
        game, *variants = rules.makeup.names
        chosen = {"game": game, "variants": variants, "options": changed_options(rules)}
        editions = {part.name: _edition(part.name) for part in parts}
        pieces = dict(rules.makeup.own_pieces)
        return cls(chosen | {"players": rules.players}, pieces, dict(bots), parts, editions)

    def packed(self) -> bytes:
        try:
            return bytes(cloudpickle.dumps(self))
        except Exception as error:
            raise KingdomsError(
                f"Your rules and bots cannot be sent to the server's workers: {describe(error)}."
            ) from error

    def install(self) -> None:
        """Give the user's classes their names in a worker."""
        for part in self.parts:
            registry.register(part)


def _edition(name: str) -> str:
    from kingdoms.simulation.logs.fingerprint import Fingerprint  # slow, and not for workers

    with suppress(Exception):  # a half-written variant shows its error when it is played
        return Fingerprint(playable(name, {})[:1]).mark
    return ""
