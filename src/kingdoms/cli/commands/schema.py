"""`kingdoms schema`."""

import json
from pathlib import Path

from kingdoms.cli.files import write_file
from kingdoms.cli.flags import Load, Options, Spec
from kingdoms.cli.options import parse_options
from kingdoms.core.stacking.building import playable
from kingdoms.schemas.rulesets import schema


def command(spec: Spec, option: Options = None, load: Load = None) -> None:
    """Print the JSON Schema of a ruleset's views, actions and events.

    Examples:
      kingdoms schema kingdomino+quests > kingdomino.schema.json
      kingdoms schema conquest | npx json-schema-to-typescript > conquest.ts
    """
    rules = playable(spec, parse_options(spec, option))[-1]
    write_file(Path("-"), json.dumps(schema(rules), indent=2) + "\n")
