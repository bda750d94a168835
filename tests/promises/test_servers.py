"""A server's database of any release opens whole: its games, seats, reviews and figures.

Beside each sample in `servers/` is what its players' browsers kept, and what that must lead to.
"""

import json
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from tests.server.support import mounted

FOLDER = Path(__file__).with_name("servers")
SEALS = {"format-1": "4f398a3bd6295e9e"}


@pytest.mark.slow
@pytest.mark.parametrize("name", SEALS)
def test_a_stored_database_is_served(name, tmp_path):
    kept = json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    playing, over = kept["playing"], kept["over"]
    with mounted(shutil.copy(FOLDER / f"{name}.db", tmp_path)) as server:
        mover = server.guest(playing["id"], playing["token"])
        assert (mover.room["you"], mover.room["clock"]) == (playing["seat"], 300)
        assert (mover.moves, mover.play()["type"]) == (playing["moves"], "done")
        assert server.guest(kept["waiting"]["id"]).sit("Di").room["status"] == "playing"
        record = json.loads(server.request("GET", f"tables/{over['id']}/record").text)
        assert (record["outcome"], record["names"]) == (over["outcome"], ["Ann", "Bo"])
        assert server.guest(over["id"]).room["rematch"] == over["rematch"]
        assert server.guest(over["rematch"], over["token"]).room["you"] == 1
        (group,) = server.host("GET", "results")["groups"]
    assert [column["games"] for column in group["columns"]] == kept["games"]
    assert [(c["rating"], c["comment"]) for c in group["comments"]] == [(4, "Short, and sweet.")]
    assert group["playtest"]["verdict"]


def test_no_sample_has_been_written_again():
    seals = {path.stem: sha256(path.read_bytes()).hexdigest()[:16] for path in FOLDER.glob("*.db")}
    assert seals == SEALS
