"""What the declarations of all pieces share."""

import re
from typing import Any

from kingdoms.core.errors import RulesetError
from kingdoms.core.support.words import quote

_PARTICIPLE = re.compile(
    r"\w{2,}[^e]ed|used|bought|built|caught|chosen|dealt|drawn|held|hidden|kept|laid|lost|shown|sold"
    r"|spent|stolen|taken|won"
)


def check_name(name: object) -> None:
    """Refuse what cannot name a piece."""
    if not (isinstance(name, str) and name.rpartition(".")[2] and name[0] != "_"):
        raise RulesetError(f"A piece takes its name first, such as 'stock', not {quote(name)}.")


def label_for(name: str, label: str) -> str:
    """What players call it: `for sale` for `market.for-sale`."""
    return label or name.rpartition(".")[2].replace("-", " ")


def spoken(label: str, noun: str) -> str:
    """A label as it can follow `the` or `their`: `drawn cards` for `drawn`."""
    if re.match(r"(for|in|on) ", label):
        return f"{noun}s {label}"
    return f"{label} {noun}s" if _PARTICIPLE.fullmatch(label) else label


def under(rules: Any, given: Any) -> Any:
    """A value that may depend on the options. An enum's class is a value, though it is callable."""
    return given(rules) if callable(given) and not isinstance(given, type) else given
