"""Every page of the built site, in a browser."""

import re
import zlib

import pytest

from docs.tools import tables
from docs.tools.pages import DOCS, blocks, pages, read

pytestmark = pytest.mark.slow

PAGES = [
    path.relative_to(DOCS).as_posix().removesuffix(".md").removesuffix("index").rstrip("/") + "/"
    for path in pages()
    if path.parent.name != "playground"
]


@pytest.mark.parametrize("path", PAGES)
def test_a_page_loads_from_the_site_alone_and_fits_a_phone(page, path):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"./{path}".replace("//", "/"))
    assert page.locator("article h1").count() == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not re.search("```|markdown-exec: hide|^::: ", page.inner_text("article"), re.M)


def test_the_reference_has_an_entry_for_every_public_name(site):
    inventory = zlib.decompress((site / "objects.inv").read_bytes().split(b"\n", 4)[4]).decode()
    documented = {line.split()[0] for line in inventory.splitlines()}
    for path in DOCS.glob("reference/api/*.md"):
        for block in blocks(read(path)):
            assert set(re.findall(r"^::: (.*)", tables.generate(block), re.M)) <= documented
