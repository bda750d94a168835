"""Every page of the built site, in a browser."""

import json
import re
import zlib

import pytest

from docs.tools import tables
from docs.tools.pages import DOCS, ROOT, blocks, pages, read
from tests.shipped import GAMES

pytestmark = pytest.mark.slow

PAGES = [
    path.relative_to(DOCS).as_posix().removesuffix(".md").removesuffix("index").rstrip("/") + "/"
    for path in pages()
    if path.parent.name != "playground"
]


@pytest.mark.parametrize(
    "path",
    [
        *PAGES[::3],
        *[
            pytest.param(page, marks=pytest.mark.exhaustive)
            for page in PAGES
            if page not in PAGES[::3]
        ],
    ],
)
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


def test_search_puts_a_rule_or_a_dotted_name_first(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto("./?q=crown")
    page.wait_for_selector(".md-search-result__item")
    names = {name: name for name in ("kingdoms.new_game", "Game.play", "kingdoms.Game")}
    rules = ["centre castle", "centre-castle", "middle kingdom"]
    for words, anchor in (names | dict.fromkeys(rules, "#rule-centre-castle")).items():
        page.fill(".md-search__input", "")
        page.press(".md-search__input", "Backspace")
        page.wait_for_selector(".md-search-result__item", state="detached")
        page.fill(".md-search__input", words)
        page.press(".md-search__input", "End")  # the theme listens for keys
        found = page.locator(".md-search-result__item").first.locator("a").nth(1)
        assert found.get_attribute("href").endswith(anchor)
    found.click()
    assert "10 points" in page.inner_text("li:has(#rule-centre-castle)")


def test_search_leaves_out_the_labels_in_pictures(site):
    label = "to be dealt"
    assert label in read(site / "games" / "kingdomino" / "index.html")
    entries = json.loads(read(site / "search" / "search_index.json"))["docs"]
    assert label not in next(e["text"] for e in entries if e["location"] == "games/kingdomino/")


def test_signatures_fit_the_page(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto("reference/api/simulation/")
    lines = page.locator(".doc-signature code")
    assert set(lines.evaluate_all("all => all.map(e => e.scrollWidth - e.clientWidth)")) == {0}


def test_a_phone_shows_what_each_hook_is_for(page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("games/kingdomino/")
    edges = "all => all.map(cell => cell.getBoundingClientRect().right)"
    assert max(page.locator(".hooks td").evaluate_all(edges)) <= 390


@pytest.mark.parametrize("name", GAMES)
def test_a_phone_can_read_a_game_s_picture(page, name):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"games/{name}/")
    scales = page.locator(".part svg").evaluate_all("all => all.map(svg => svg.getScreenCTM().a)")
    assert min(scales) >= 0.6
    assert max(scales) >= 1


def test_the_reference_shows_each_variant_s_source(page):
    page.goto("reference/api/game-of-kingdoms/")
    for path in (ROOT / "src/kingdoms/games/game_of_kingdoms/variants").glob("[!_]*.py"):
        source = page.locator(f'.source:has(summary:text-is("The source of {path.name}")) pre code')
        assert source.text_content() == read(path)
