"""Buttons that open a page's variants in the playground."""

import ast
import base64
import json
import re
import symtable
import zlib
from collections.abc import Iterator, Sequence

from docs.tools.pages import Block, blocks

DECLARES = re.compile(r"^(@(kingdoms\.)?(variant|base_game)|(kingdoms\.)?combination)\(", re.M)
CHOICE = re.compile(r' (rules|players)="(.*?)"')


def programs(markdown: str) -> Iterator[tuple[Block, str]]:
    """Each block of a page that declares rules, with code that declares them on its own."""
    earlier: list[str] = []
    for block in blocks(markdown):
        if block.language == "python":
            statements = _statements(block.code)
            if declaring := [n for n, text in enumerate(statements) if DECLARES.search(text)]:
                own = statements[: declaring[-1] + 1]
                used = _used("".join(own))
                own = [text for text in own if not _is_import(text) or _bound(text) & used]
                yield block, "".join(_needed(own, earlier) + own).strip() + "\n"
            earlier += statements


def choices(block: Block) -> dict[str, object]:
    """What a block is to be played with, as its fence has it: `rules="ruthless" players="4"`."""
    given = dict(CHOICE.findall(block.info))
    seats = ["human", *["strong"] * (int(given["players"]) - 1)] if "players" in given else []
    return {"rules": given.get("rules", ""), "seats": seats}


def button(block: Block, code: str, playground: str) -> str:
    """A link to the playground at that address, packed as its Share button packs one."""
    shared = json.dumps({"code": code} | choices(block))
    packed = base64.urlsafe_b64encode(zlib.compress(shared.encode()))
    address = f"{playground}#share={packed.decode().rstrip('=')}"
    return f'<p class="try"><a class="md-button" href="{address}">Open in the Playground</a></p>'


def _statements(code: str) -> list[str]:
    """The top-level statements, each with the comments and blank lines above it."""
    lines, ends = code.splitlines(keepends=True), [n.end_lineno for n in ast.parse(code).body]
    return ["".join(lines[start:end]) for start, end in zip([0, *ends], ends, strict=False)]


def _needed(own: Sequence[str], earlier: Sequence[str]) -> list[str]:
    """The statements from further up the page on which these rely."""
    missing, needed = _used("".join(own)) - set().union(*map(_bound, own)), []
    for statement in reversed(earlier):
        if _bound(statement) & missing:
            needed.insert(0, statement)
            missing = (missing | _used(statement)) - _bound(statement)
    return [*needed, "\n\n" * own[0].startswith("@")]


def _is_import(statement: str) -> bool:
    return isinstance(ast.parse(statement).body[0], ast.Import | ast.ImportFrom)


def _used(code: str) -> set[str]:
    """The global names that the code reads."""
    tables, names = [symtable.symtable(code, "block", "exec")], set()
    for table in tables:
        tables += table.get_children()
        names |= {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return names


def _bound(statement: str) -> set[str]:
    symbols = symtable.symtable(statement, "block", "exec").get_symbols()
    return {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
