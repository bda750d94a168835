"""What a browser sends, as checked values. Anything else is refused in a sentence."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from kingdoms.core.support.words import printable
from kingdoms.server.limits import Refused

Json = dict[str, Any]


def parsed(data: bytes, most: int) -> Json:
    """The object in a message of so many bytes at most."""
    if len(data) > most:
        raise Refused("too-long", f"A message is {most:,} bytes at most.", 413)
    try:
        message = json.loads(data)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refused("unreadable", "A message is a JSON object.")
    return message


def whole(message: Mapping[str, Any], key: str, least: int, most: int) -> int:
    value = message.get(key)
    if type(value) is not int or not least <= value <= most:
        raise Refused("unreadable", f"The {key} must be a whole number from {least} to {most:,}.")
    return value


def whole_or_none(message: Mapping[str, Any], key: str, least: int, most: int) -> int | None:
    return None if message.get(key) is None else whole(message, key, least, most)


def text(message: Mapping[str, Any], key: str, most: int) -> str:
    """Lines of text, with nothing in them that a file, a terminal or a picture would refuse."""
    value = message.get(key, "")
    if not isinstance(value, str):
        raise Refused("unreadable", f"The {key} must be text.")
    if len(value := value.strip()) > most:
        raise Refused("too-long", f"The {key} may be {most:,} characters at most.")
    return "\n".join(map(printable, value.splitlines()))


def texts(message: Mapping[str, Any], key: str, most: int) -> list[str]:
    values = message.get(key)
    if not (isinstance(values, list) and len(values) <= most):
        raise Refused("unreadable", f"The {key} must be a list of {most} texts at most.")
    return [text({key: value}, key, 200) for value in values]


def digest(secret: str) -> str:
    """What is kept of a token or a key. Those are too long to guess, so no salt is needed."""
    return sha256(secret.encode(errors="replace")).hexdigest()
