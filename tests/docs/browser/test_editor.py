"""Writing a variant in the playground."""

import json
import re

import pytest

import kingdoms
from tests.docs.browser.steps import (
    code,
    earlier_code,
    edit,
    follow,
    is_in_sight,
    new_game,
    press,
    record,
    settle,
    share,
    thing,
    unpacked,
)

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("playground")]

BONUS = 'Bonus("crown tax", -2 * state.kingdoms[seat].crowns)'


def marked(page, severity):
    return "".join(page.locator(f".cm-lintRange-{severity}").all_text_contents())


def test_an_edited_variant_is_played_at_once(page):
    new_game(page, "kingdomino", seats=("random", "random"))
    edit(page, "-2 * state.kingdoms[seat].crowns", "1000")
    press(page, "#run")
    saved = json.loads(record(page))
    assert saved["variants"] == ["crown-tax"]
    plain = kingdoms.new_game("kingdomino", setup=saved["setup"])
    for notation in saved["actions"]:
        plain = plain.play(notation)
    scores = ", ".join(str(score + 1000) for score in plain.outcome.scores)
    assert f"Scores: {scores}." in page.inner_text("#status")


def test_an_error_in_the_editor_is_shown_as_text(page):
    edit(page, "import kingdoms\n", "import kingdoms\nraise ValueError('<img src=x>')\n")
    press(page, "#run")
    assert "line 2" in page.inner_text("#output")
    assert "ValueError: <img src=x>" in page.inner_text("#output")
    assert marked(page, "error") == "raise ValueError('<img src=x>')"


def test_code_that_loops_is_stopped_and_the_game_goes_on(page):
    new_game(page, "kingdomino", seats=("human", "human"))
    edit(page, "-2 *", "-3 *")
    press(page, "#run")
    before = record(page)
    edit(page, "import kingdoms\n", "while True: pass\n")
    page.click("#run")
    page.wait_for_selector("#editor .wait:has-text('still running, at line 1.')")
    assert record(page) == before  # the page is alive meanwhile
    press(page, "#halt")
    assert "Stopped at line 1: while True: pass" in page.inner_text("#output")
    press(page, thing("0,1"))
    press(page, thing("0,2"))
    after = json.loads(before) | {"actions": ["place 0,1 0,2"]}
    assert json.loads(record(page)) == after
    edit(page, "-2 *", "-3 *")
    assert unpacked(share(page))["rules"] == "kingdomino+crown-tax"


def test_a_warning_is_shown_at_its_line(page):
    edit(page, "import kingdoms\n", "import kingdoms, warnings\nwarnings.warn('Mind.')\n")
    press(page, "#run")
    for place in ("#output", "#message"):
        assert "Warning: Mind." in page.inner_text(place)
    assert marked(page, "warning") == "warnings.warn('Mind.')"


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("def bonuses", "def bonusses", "def bonusses(self, state, seat):"),
        (f"yield {BONUS}", 'return Bonus("x", 5)', "def bonuses(self, state, seat):"),
        (BONUS, 'Bonus(5, "x")', 'yield Bonus(5, "x")'),
        ("    def bonuses", "def bonuses", "def bonuses(self, state, seat):"),
    ],
)
def test_a_slip_in_a_hook_is_marked_at_its_line(page, old, new, line):
    edit(page, old, new)
    press(page, "#run")
    assert marked(page, "error") == line
    assert page.inner_text("#output").startswith("At line")
    assert is_in_sight(page, "#output")


def test_check_runs_the_laws(page):
    new_game(page, "kingdomino")
    page.fill("#option-size", "3")
    edit(page, "-2 * state.kingdoms[seat].crowns", "__import__('random').randrange(9)")
    press(page, "#check")
    assert "is broken" in page.inner_text("#output")
    edit(page, "    def bonuses", "    print('Read.')\n\n    def bonuses")
    page.check("#variant-no-discard")
    press(page, "#check")
    assert "kingdomino+no-discard+crown-tax keeps every law." in page.inner_text("#output")
    assert "Checking" not in page.inner_text("#editor")
    page.click("#reset")
    assert page.inner_text("#output") == ""


def test_a_short_play_test_measures_the_rule_and_says_what_it_cannot_tell(page):
    new_game(page, "kingdomino", seats=("human", "human", "human"))
    page.fill("#option-size", "3")
    page.select_option("#playtest-seconds", "10")
    edit(page, '"crown tax", -2 * state.kingdoms[seat].crowns', '"<img src=x>", 7')
    press(page, "#run")
    game = record(page)
    page.check("#variant-centre-castle")
    assert unpacked(share(page))["rules"] == "kingdomino+centre-castle+crown-tax"
    press(page, "#playtest")
    report = page.inner_text("#report")
    assert report.startswith(
        "Verdict on kingdomino+centre-castle+crown-tax, 3 players, size=3, "
        "against kingdomino+centre-castle"
    )
    assert is_in_sight(page, "#report h2 >> nth=0")
    assert re.search(r"earns the bonus '<img src=x>' in 100% \([\d.]+ to 100\)", report)
    assert "exactly 7 points" in report
    assert "no bot learns the rule" in report
    assert "Does ignoring it lose?" in report
    assert (page.inner_text("#output"), record(page)) == ("", game)

    share(page)
    page.press("#source", "Enter")
    assert page.inner_text("#report") == ""
    assert not page.is_visible("#shared")

    edit(page, "-2 * state.kingdoms[seat].crowns", "1 // (state.kingdoms[seat].crowns - 2)")
    press(page, "#playtest")
    assert "ZeroDivisionError" in page.inner_text("#output")
    assert "1 // " in marked(page, "error")


def test_a_link_s_code_is_shown_and_waits_for_run(page):
    new_game(page, "kingdomino", "no-discard", seats=("human", "human", "human"), seed=5)
    page.fill("#option-no_discard_points", "9")
    edit(page, "import kingdoms\n", "import kingdoms\nprint('It ran: é ♚')\n")
    press(page, "#run")
    source, game = code(page), record(page)
    link = share(page)
    page.uncheck("#variant-no-discard")
    assert not page.is_visible("#shared")

    page.goto("./")
    page.evaluate("sessionStorage.clear()")
    page.goto(link)
    page.wait_for_selector("#linked")
    page.reload()
    page.wait_for_selector("#picture svg")
    settle(page)
    assert (code(page), page.inner_text("#output")) == (source, "")
    assert page.is_visible("#linked")
    assert page.is_disabled("#check")
    assert page.is_disabled("#playtest")
    press(page, "#run")
    assert page.inner_text("#output").strip() == "It ran: é ♚"
    assert record(page) == game

    page.goto(link[:-20])
    page.wait_for_selector("#message:has-text('This link is damaged')")
    assert record(page) == game


def test_a_change_of_code_ends_a_check_and_a_recipe_s_button_then_opens_its_rules(page):
    edit(page, "crown-tax", "my-own")
    page.click("#check")
    page.wait_for_selector("#working:has-text('Checking')")
    page.press("#source", "Enter")
    settle(page)
    assert "Checking" not in page.inner_text("#editor")
    assert page.inner_text("#output") == "Stopped, since the code has changed."

    page.goto("guides/recipes/")
    links = page.locator(".try a").evaluate_all("all => all.map(a => a.href)")
    adding, passing = (
        next(link for link in links if name in unpacked(link)["code"])
        for name in ("big-hands-join", "trump-pass")
    )
    page.goto(adding)
    page.wait_for_selector("#picture svg")
    settle(page)
    assert is_in_sight(page, "#linked")
    assert is_in_sight(page, "#source .cm-line >> nth=8")
    press(page, "#run")
    saved = json.loads(record(page))
    assert saved["variants"] == ["passing", "joining", "big-hands-join"]
    assert saved["options"]["players"] == 4
    follow(page, passing)
    press(page, "#run")
    assert json.loads(record(page))["variants"] == ["passing", "joining", "trump-pass"]
    assert "my-own" in earlier_code(page)
