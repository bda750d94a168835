"""The API reference lists every public name once."""

import re
from pathlib import Path

from docs.tools import api, tables
from docs.tools.pages import DOCS, ROOT, blocks, read

# Packages with an `__all__` for their neighbours' sake.
PRIVATE = ("kingdoms.core", "kingdoms.cli")


def public_modules():
    for path in (ROOT / "src").rglob("*.py"):
        parts = path.relative_to(ROOT / "src").with_suffix("").parts
        module = ".".join(parts).removesuffix(".__init__")
        is_inside_a_game = module.startswith("kingdoms.games.") and module.count(".") > 2
        if "\n__all__ = " in read(path) and not module.startswith(PRIVATE) and not is_inside_a_game:
            yield module


def test_the_pages_cover_every_public_module():
    listed = {
        block.info.split()[2]
        for page in Path(DOCS, "reference", "api").glob("*.md")
        for block in blocks(read(page))
    }
    assert listed == set(public_modules())


def test_the_core_page_sorts_every_name_into_one_section():
    sections = blocks(read(DOCS / "reference" / "api" / "kingdoms.md"))
    names = [name for block in sections for name in block.body.split()]
    assert sorted(names) == sorted(api.public("kingdoms"))


def test_a_game_s_page_has_what_its_variants_define():
    (block,) = blocks(read(DOCS / "reference" / "api" / "game-of-kingdoms.md"))
    names = re.findall(r"^::: .*\.(\w+)$", tables.generate(block), re.M)
    assert {"GameOfKingdoms", "Cards", "Passing", "Pass", "TAKING"} <= set(names)
    assert "FIVES" not in names
