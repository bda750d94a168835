"""The page opens the links and the storage that `tests/promises/playground/` keeps."""

import json

import pytest

from tests.docs.browser.steps import code, earlier_code, follow, new_game, press, record, settle
from tests.promises.test_playground import SEALS, holds, sample

pytestmark = pytest.mark.slow

RESTORE = """kept => {
  for (const name of ["sessionStorage", "localStorage"]) {
    window[name].clear();
    Object.assign(window[name], kept[name]);
  }
}"""


def seats(page, part):
    return page.locator(f"#seats {part}").evaluate_all("all => all.map(each => each.value)")


@pytest.mark.parametrize("name", [name for name in SEALS if name.startswith("storage")])
def test_a_stored_game_and_stored_code_open_whole(page, name):
    kept = sample(name)
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto("./")
    page.evaluate(RESTORE, kept)
    page.goto("playground/")
    settle(page)
    assert page.inner_text("#message") == ""
    assert (seats(page, "select"), seats(page, "input")) == (kept["seats"], kept["names"])
    is_unsettled = kept.get("asks for seats", False)
    assert page.is_visible("#seating") == page.is_visible("#uncover") == is_unsettled
    assert code(page) == kept["code"]
    assert page.is_visible("#linked")
    earlier = []
    for index in range(len(earlier_code(page))):
        page.select_option("#drafts", index=index + 1)
        earlier.append(code(page))
    assert earlier == kept["earlier code"]
    assert holds(json.loads(record(page)), kept["record"])
    for index, game in enumerate(kept.get("earlier games", []), 1):
        page.focus("#games")
        page.select_option("#games", index=index)
        settle(page)
        assert holds(json.loads(record(page)), game)
    new_game(page, "kingdomino", seats=["human"] * len(kept["names"]))
    for seat in range(len(kept["names"])):
        page.fill(f"#name-{seat}", "")


@pytest.mark.usefixtures("playground")
def test_a_link_opens_with_its_code_its_rules_and_its_deal(page):
    kept = sample("link-1")
    follow(page, kept["address"])
    assert code(page) == kept["code"]
    press(page, "#run")
    assert holds(json.loads(record(page)), kept["record"])
    assert seats(page, "select") == kept["seats"]


@pytest.mark.usefixtures("playground")
def test_a_page_s_link_opens_with_its_rule(page):
    kept = sample("button-1")
    follow(page, kept["address"])
    assert code(page) == kept["code"]
    press(page, "#run")
    assert json.loads(record(page))["variants"] == ["rich-land"]
