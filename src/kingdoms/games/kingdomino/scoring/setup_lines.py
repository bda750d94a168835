"""The lines beside a grid that give a part of the set-up, such as `quests: harmony`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.scalars import scalar
from kingdoms.games.kingdomino.box import Pieces
from kingdoms.games.kingdomino.reading.grid_rows import text_of
from kingdoms.games.kingdomino.scoring.endings import ended, setup_examples
from kingdoms.scoring import Written

if TYPE_CHECKING:
    from kingdoms.games.kingdomino.rules import Kingdomino


def texts_and_setup(
    rules: Kingdomino, grids: Sequence[Written]
) -> tuple[list[str], dict[str, Any]]:
    """Each grid's own lines, and the set-up that the other lines of all of them give."""
    texts, setup = [], dict[str, Any]()
    for grid in grids:
        try:
            text, given = split_setup(rules, text_of(grid.text))
            for key, value in given.items():
                if _in_any_order(setup.setdefault(key, value)) != _in_any_order(value):
                    raise KingdomsError(f"its line for {key} differs from an earlier grid's.")
        except KingdomsError as error:
            raise KingdomsError(f"{grid.source}: {error}") from error
        texts.append(text)
    return texts, setup


def split_setup(rules: Kingdomino, text: str) -> tuple[str, dict[str, Any]]:
    """A grid's own lines, and the set-up that its other lines give, as the rules spell it."""
    examples = setup_examples(rules)
    # A line of quests is looked for under any rules, or it would pass for a title.
    text, given = _take_lines(text, {"quests": [], **examples}, Pieces.of(rules).spelling.is_known)
    if "quests" not in examples and given.pop("quests", None):
        raise KingdomsError(f"it names quests, but {rules} has none. Add quests to --rules.")
    setup = ended(rules, [], given).setup
    return text, {key: setup[key] for key in given}


def _in_any_order(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return sorted(str(item).lower().replace(" ", "-") for item in items)


def _take_lines(
    text: str, examples: Mapping[str, Any], is_square: Callable[[str], bool]
) -> tuple[str, dict[str, Any]]:
    """The grid without its lines such as `quests: harmony`, and what they give the set-up.

    Args:
        text: The whole file.
        examples: A value for each key that the rules read, which shows whether it is a list.
        is_square: Whether a word could also start a row. Such a key needs an equals sign.
    """
    lines, given = text.splitlines(), dict[str, Any]()
    for number, line in enumerate(lines):
        for key, example in examples.items():
            name, signs = re.escape(key.removesuffix("s")), "=" if is_square(key) else ":=,;|\t"
            start = rf"""[\s"',;|]*{name}s?["' ]*[{signs}](.*)"""
            if found := re.fullmatch(start, line, re.IGNORECASE):
                items = [item.strip(" \"'") for item in re.split("[,;|\t]", found[1])]
                values = [scalar(item) for item in items if item]
                if isinstance(example, list):
                    given[key] = [*given.get(key, ()), *(v for v in values if v is not None)]
                elif len(values) != 1 or key in given:
                    raise KingdomsError(f"Line {number + 1}: give one value for {key}.")
                else:
                    given[key] = values[0]
                lines[number] = ""
    return "\n".join(lines), given
