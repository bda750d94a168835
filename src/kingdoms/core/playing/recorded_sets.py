"""Reading a set of cards as earlier releases recorded it: `meld frozenset({'elm', 'ash'})`."""

import re

import attrs

from kingdoms.core.action import Action, tidy
from kingdoms.core.messages.phrases import spelt


def is_recorded_set(action: Action, notation: str) -> bool:
    """Whether tidied notation is that of this action, with its sets as Python prints them."""
    if "frozenset(" not in notation:
        return False
    written = str(action)
    for value in attrs.astuple(action, recurse=False):
        if type(value) is frozenset:
            word = rf"(?<= ){re.escape(spelt(value))}(?= |$)"
            written = re.sub(word, str(value).replace("\\", r"\\"), written, count=1)
    return _in_order(tidy(written)) == _in_order(notation)


def _in_order(notation: str) -> str:
    def members(found: re.Match[str]) -> str:
        return ",".join(sorted(re.split(r",(?![^(]*\))", found[1])))

    return re.sub(r"frozenset\({(.*?)}\)", members, notation)
