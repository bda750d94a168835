"""What the Playground of any release stored opens whole: its links, its game and its code.

Each file of `playground/` holds what a browser was given or kept, and what that must lead to. The
page's own part in opening them is tested in `tests/docs/browser/test_promises.py`.
"""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from docs.playground import script
from docs.playground.host import Host

FOLDER = Path(__file__).with_name("playground")
SEALS = {
    "button-1": "168373df140fadac",
    "link-1": "df1da20cb4887e76",
    "storage-1": "619a393491b366db",
    "storage-2": "af91a95cb41ac92a",
}


def sample(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


def holds(record, earlier):
    """Whether a record has all that an earlier one had, in whichever format."""
    is_same = all(record[key] == earlier[key] for key in ("game", "variants", "actions"))
    return is_same and all(
        record[key] | earlier[key] == record[key] for key in ("options", "setup")
    )


@pytest.mark.parametrize("name", [name for name in SEALS if name.startswith("storage")])
def test_a_stored_game_opens_under_its_stored_code(name):
    kept, host = sample(name), Host()
    stored = json.loads(kept["sessionStorage"]["kingdoms /kingdoms/playground/ table"])
    try:
        host.define(stored["source"])
        table = host.open(stored["record"], stored["seats"], stored["names"])["table"]
    finally:
        script.define("")
    assert holds(json.loads(table["record"]), kept["record"])
    assert ([*table["seats"]], [*table["names"]]) == (kept["seats"], kept["names"])


def test_no_sample_has_been_written_again():
    texts = {path.stem: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.json")}
    assert {name: sha256(text.encode()).hexdigest()[:16] for name, text in texts.items()} == SEALS
