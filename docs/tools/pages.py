"""The pages of the manual, and the fenced blocks in them. The build and the tests share it."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from textwrap import dedent, indent
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"

FENCE = re.compile(
    r"^(?P<margin> *)(?P<fence>`{3,}) *(?P<info>[^`\n]*)\n(?P<body>(?s:.*?))^ *(?P=fence) *$", re.M
)
SNIPPET = re.compile(r'^ *--8<-- "([^":]+)(?::([\w-]+))?" *\n', re.M)
MARKER = re.compile(r"^.*--8<-- \[(?:start|end):[\w-]+\].*\n", re.M)


class Block(NamedTuple):
    """A fenced block: the words after its fence, its text, and the lines of its two fences."""

    info: str
    body: str
    first: int
    last: int

    @property
    def language(self) -> str:
        return self.info.partition(" ")[0]

    @property
    def code(self) -> str:
        """Its text, with the files that it includes."""
        return SNIPPET.sub(lambda found: _snippet(*found.groups()), self.body)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def pages() -> list[Path]:
    return sorted(path for path in DOCS.rglob("*.md") if DOCS / "assets" not in path.parents)


def blocks(markdown: str) -> Iterator[Block]:
    return map(_block, FENCE.finditer(markdown))


def rewrite(markdown: str, change: Callable[[Block], str | None]) -> str:
    """The page with each block replaced by what `change` makes of it, unless that is `None`."""

    def replace(found: re.Match[str]) -> str:
        changed = change(_block(found))
        return found[0] if changed is None else indent(changed, found["margin"])

    return FENCE.sub(replace, markdown)


def _block(found: re.Match[str]) -> Block:
    first = found.string.count("\n", 0, found.start()) + 1
    return Block(found["info"].strip(), dedent(found["body"]), first, first + found[0].count("\n"))


def _snippet(path: str, section: str | None) -> str:
    text = read(ROOT / path)
    if section:
        after = text.split(f"--8<-- [start:{section}]\n")[1]
        text = dedent(after.split(f"--8<-- [end:{section}]")[0].rpartition("\n")[0]) + "\n"
    return MARKER.sub("", text)
