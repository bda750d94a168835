"""Reading one typed value."""

import json

WORDS: dict[str, bool | None] = {
    **dict.fromkeys(["true", "yes", "on"], True),
    **dict.fromkeys(["false", "no", "off"], False),
    **dict.fromkeys(["null", "none"], None),
}


def scalar(text: str) -> bool | int | float | str | None:
    """The number, truth value or null that the text spells, or else the text."""
    if text.lower() in WORDS:
        return WORDS[text.lower()]
    try:
        value = json.loads(text.removeprefix("+"))
    except (ValueError, RecursionError):
        return text
    return value if isinstance(value, int | float | str) else text
