"""The playground loses no game and no code."""

import pytest

import kingdoms
from tests.docs.browser.steps import (
    code,
    earlier_code,
    edit,
    follow,
    new_game,
    open_game,
    played,
    press,
    record,
    second_tab,
    settle,
    share,
    thing,
    upload,
)

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("playground")]


def test_the_game_outlasts_every_interruption_of_python_s_start(page):
    new_game(page, "kingdomino", "no-discard", seats=("human", "human"))
    press(page, thing("0,1"))
    press(page, thing("0,2"))
    game = played(page)
    assert len(game.history) == 1

    page.reload()
    page.reload()
    page.goto("./")
    page.go_back()
    press(page, "#stop")
    assert "Your game and your code are kept" in page.inner_text("#message")
    page.context.route("**/manifest.json", lambda route: route.fulfill(body="{"), times=1)
    press(page, "#resume")
    assert "Python stopped" in page.inner_text("#message")
    press(page, "#resume")
    assert played(page) == game

    # The form comes back too, without options that would undo a variant's own.
    assert page.is_checked("#variant-no-discard")
    page.check("#variant-mighty-duel")
    press(page, "#start")
    assert played(page).rules.size == 7


def test_a_variant_s_own_default_replaces_a_value_typed_for_other_rules(page):
    new_game(page, "kingdomino")
    page.fill("#option-size", "4")
    page.check("#variant-mighty-duel")
    assert page.input_value("#option-size") == "7"

    new_game(page, "kingdomino", "origins")
    assert page.input_value("#option-size") == "7"
    page.select_option("#players", "3")
    assert page.input_value("#option-size") == "5"


def test_two_tabs_keep_their_own_code(page):
    edit(page, "crown-tax", "first-tab")
    with second_tab(page) as other:
        edit(other, "crown-tax", "second-tab")
        edit(page, "crown-tax", "third-text")
        other.reload()
        assert "second-tab" in code(other)
    assert earlier_code(page)[:3] == ["third-text", "second-tab", "first-tab"]
    page.select_option("#drafts", label="second-tab")
    assert "second-tab" in code(page)


def test_a_stranger_s_code_is_kept_and_has_its_notice_wherever_it_is_shown(page):
    edit(page, "crown-tax", "a-stranger-s")
    link = share(page)
    page.evaluate("localStorage.clear()")
    follow(page, link)
    for is_edited in False, True:
        if is_edited:
            page.fill("#source", code(page) + "# read")
        with second_tab(page) as other:
            assert code(other) == code(page)
            assert other.is_visible("#linked")
            assert other.is_disabled("#check")

    page.click("#reset")
    page.press("#source", "ControlOrMeta+z")
    assert "a-stranger-s" not in code(page)
    assert not page.is_visible("#linked")
    assert earlier_code(page) == ["a-stranger-s (from a link)"]
    page.select_option("#drafts", index=1)
    assert page.is_visible("#linked")

    press(page, "#run")
    with second_tab(page) as other:
        assert "a-stranger-s" in code(other)
        assert not other.is_visible("#linked")


def test_a_record_that_edited_code_refuses_loses_nothing_and_opens_under_its_own(page):
    new_game(page, "kingdomino", seats=("random", "random"))
    page.fill("#option-size", "3")
    edit(page, "crown-tax", "downloaded")
    press(page, "#run")
    saved = record(page)
    page.fill("#source", code(page).replace("-2 * state", "50 + state"))
    press(page, "#run")
    text, game = code(page), page.text_content("#as-text")
    upload(page, saved.encode())
    assert "outcome" in page.inner_text("#message")
    assert "Your game and your code are as they were" in page.inner_text("#message")
    assert (code(page), page.text_content("#as-text")) == (text, game)

    [_, earlier] = [n for n, text in enumerate(earlier_code(page), 1) if "downloaded" in text]
    page.select_option("#drafts", index=earlier)
    press(page, "#run")
    upload(page, saved.encode())
    assert (page.inner_text("#message"), record(page)) == ("", saved)


def test_an_earlier_game_comes_back_with_its_seats_and_its_code(page):
    new_game(page, "kingdomino", seats=("human", "human", "human"))
    edit(page, "crown-tax", "left-behind")
    press(page, "#run")
    press(page, thing("0,1"))
    press(page, thing("0,2"))
    saved = record(page)
    page.click("#reset")
    press(page, "#run")
    new_game(page, "conquest")
    page.focus("#games")
    assert page.inner_text("#games option >> nth=1").startswith("kingdomino+left-behind, ")
    page.select_option("#games", index=1)
    settle(page)
    assert (page.inner_text("#message"), record(page)) == ("", saved)
    assert page.input_value("#seat-2") == "human"


def test_a_game_in_progress_is_not_dropped_unasked(page, visit):
    game = kingdoms.new_game("kingdomino", seed=1).play("place 0,1 0,2")
    open_game(page, game)
    page.click("#reset")
    visit.asked.clear()
    visit.agrees = False
    try:
        press(page, "#start")
        upload(page, kingdoms.dumps(game.undo()).encode())
        press(page, "#run")
    finally:
        visit.agrees = True
    assert len(visit.asked) == 3
    assert played(page) == game
