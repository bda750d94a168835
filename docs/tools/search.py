"""What the site's search finds: rules and dotted names as they are written, and no picture."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from docs.tools import tables
from docs.tools.pages import read

RULE = re.compile(
    r'<li>\s*(?:<p>)?<code class="rule" id="rule-([\w-]+)">.*?</code>:(.*?)</li>', re.S
)
SEPARATOR = r'[\s\-,:;!?=+\[\]()"`/]+|\.(?!\w)|&[lg]t;'
API_PATH = re.compile(r"reference/api/.*#([\w.]+)$")
DOTTED = re.compile(r"\b[a-z_]\w*(?:\.[a-z_]\w*)+", re.I)


def without_pictures(html: str) -> str:
    """The page, with its pictures marked so that their labels stay out of the index."""
    return html.replace("<svg ", "<svg data-search-exclude ")


def rules(html: str, url: str) -> Iterator[dict[str, object]]:
    """An entry of the index for each rule on a page, since only headings get one by themselves."""
    aliases = {entry.name: entry.aliases for entry in tables.shipped()}
    for name, words in RULE.findall(html):
        others = f" ({', '.join(aliases[name])})" if aliases.get(name) else ""
        text = f"<p>{re.sub(r'<[^>]+>', '', words).strip()}</p>"
        # A rule comes before the class or option that is named after it.
        yield {"location": f"{url}#rule-{name}", "title": name + others, "text": text, "boost": 3}


def extend(index: Path, entries: list[dict[str, object]]) -> None:
    """Add entries to the index that the theme has written."""
    data = json.loads(read(index))
    data["docs"] += entries
    _keep_dotted_names(data)
    index.write_text(json.dumps(data, separators=(",", ":")), encoding="utf-8")


def _keep_dotted_names(index: dict) -> None:
    """Let a search for `kingdoms.new_game` be for one word, as "kingdoms" is on every page.

    A name in the reference leads there alone. Each part of a name is still found by itself, since
    a tag ends a word.
    """
    index["config"]["separator"] = SEPARATOR
    own = {entry["location"]: _spellings(entry["location"]) for entry in index["docs"]}
    listed = " ".join(name.lower() for names in own.values() for name in names)
    for entry in index["docs"]:
        found = DOTTED.findall(f"{entry['title']} {entry['text']}")
        names = own[entry["location"]] or sorted({n for n in found if n.lower() not in listed})
        for field in "title", "text":
            entry[field] = DOTTED.sub(lambda name: name[0].replace(".", ".<wbr/>"), entry[field])
        if names:
            entry["text"] += f" <p>{' '.join(names)}</p>"
        if own[entry["location"]]:
            entry["boost"] = 1 + 0.1 / len(names[0])  # of names that begin alike, the shortest


def _spellings(location: str) -> list[str]:
    """For an entry of the reference, its names from `kingdoms.Game.play` to `Game.play`."""
    parts = found[1].split(".") if (found := API_PATH.match(location)) else []
    return [".".join(parts[start:]) for start in range(len(parts) - 1)]
