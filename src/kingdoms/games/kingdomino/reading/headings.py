"""What a heading in a list of dominoes says of its column."""

import re
import unicodedata
from typing import NamedTuple

EXAMPLE = "number, terrain_a, crowns_a, terrain_b, crowns_b"

LABELS = ["label", "number", "numero", "nummer", "no", "nr", "num", "n", "letter", "id", "name", ""]
ROLES = {
    "label": "|".join(LABELS),
    "order": "order|rank|sort",
    "copies": "(number )?copies|count|quantity|qty|amount",
    "marks": "marks?|effects?|symbols?|special",
    "halves": "halves|squares",
    "notes": "notes?|comments?|remarks?|description|image|source",
}
CROWNS = "crown|couronne|krone|kroon|corona|fire|crater"
TERRAIN = "(half|halves|side|square|face|suit|terrain|land|landscape|biome|type) ?"
FILLERS = {"domino", "tile", "tuile", "of", "on", "the", "de", "du", "st", "nd", "er", "ere", "eme"}
SIDES = {
    "0": 0,
    **dict.fromkeys(["1", "a", "one", "left", "first", "top", "gauche", "links"], 1),
    **dict.fromkeys(["2", "b", "two", "right", "second", "bottom", "droite", "rechts"], 2),
}


class Heading(NamedTuple):
    """A heading, read.

    Attributes:
        role: `terrain`, `crowns` or a key of `ROLES`, or nothing if it does not say.
        side: Which half it names, if any: the lower is half `a`.
        stem: Its other words.
    """

    role: str
    side: int | None
    stem: str


def read_heading(text: str) -> Heading:
    """The heading, whatever its letter case, accents and punctuation."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:60]).lower()
    text = re.sub("(left|right)", r" \1 ", text)
    letters = (c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    words = re.findall(r"[^\W\d_]+|\d+", "".join(letters))
    sides = [SIDES[word] for word in words if word in SIDES]
    side = sides[0] if len(sides) == 1 else None
    stem = " ".join(word for word in words if word not in SIDES and word not in FILLERS)
    role = next((role for role, names in ROLES.items() if re.fullmatch(names, stem)), "")
    if re.search(CROWNS, stem):
        role = "crowns"
    elif sides and role not in ("marks", "notes"):
        is_land = re.fullmatch(f"({TERRAIN}s? ?)*", stem) and not "".join(words).isdecimal()
        role = "terrain" if is_land else ""
    elif stem == "terrain":
        role = "terrain"
    return Heading(role if text.strip() else "", side, stem)


def is_number(cell: str) -> bool:
    """Whether a cell is written in figures, as `17`, `#17` and `1.0` are."""
    return bool(re.fullmatch(r"#?-?[0-9]{1,9}([.,][0-9]*)?", cell))
