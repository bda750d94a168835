"""The playground on a laptop and on a phone."""

import pytest

import kingdoms
from tests.docs.browser.steps import is_in_sight, open_game, played, press, reach, settle, thing

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("playground")]

PHONE = {"width": 390, "height": 844}
TABLES = [("kingdomino", 4), ("mighty-duel", 2), ("ruthless", 6), ("conquest", 4)]
FOUR_SEVENS = {"hands": ["R7 G7 B7 Y7", "R8 G8 B8 Y8"], "stock": [], "trump": "R", "attacker": 0}
SIDES = """selector => [...document.querySelectorAll(selector)].map((element) => {
  const { width, height } = element.getBoundingClientRect();
  return Math.min(width, height);
})"""


def middle(name, players):
    def is_ripe(game, action):
        is_rich = len({type(each) for each in game.legal_actions}) > 1 or "place" in str(action)
        return len(game.history) > 12 and game.to_move < 2 and is_rich

    return reach(name, is_ripe, players=players)[0]


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_a_laptop_shows_prompt_table_choices_and_news_together(page, name, players):
    open_game(page, middle(name, players))
    page.evaluate("scrollTo(0, 0)")
    for selector in ("#status", "#picture > svg", "#verbs, #choices button", "#events li", "#undo"):
        assert is_in_sight(page, f":is({selector}):visible"), selector


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_a_phone_has_large_targets_and_the_mover_s_things_first(page, name, players):
    page.set_viewport_size(PHONE)
    game = middle(name, players)
    open_game(page, game)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert min(page.evaluate(SIDES, "#picture .pick, #choices button, #tools button")) >= 40
    first = page.locator("#picture > .parts > div").first
    assert first.get_attribute("data-seat") == str(game.to_move)
    for selector in "#status", "#events li", "#undo":
        assert is_in_sight(page, selector), selector


def test_a_phone_shows_every_button_or_says_how_many_more_there_are(page):
    page.set_viewport_size({"width": 360, "height": 740})
    open_game(page, reach("conquest", lambda game, _: len(game.history) > 12)[0])
    assert is_in_sight(page, '#choices [value="end"]')
    assert not page.is_visible("#more")

    page.set_viewport_size({"width": 360, "height": 400})
    open_game(page, kingdoms.new_game("game-of-kingdoms", setup=FOUR_SEVENS))
    page.locator(".possible").first.press("Enter")
    settle(page)
    count = page.locator("#choices button").count()
    unseen = [n for n in range(count) if not is_in_sight(page, f"#choices button >> nth={n}")]
    assert unseen
    assert page.inner_text("#more") == f"{len(unseen)} more ▾"
    page.click("#more")
    assert is_in_sight(page, f"#choices button >> nth={unseen[0]}")


def test_a_domino_that_fits_nowhere_is_to_be_discarded(page):
    open_game(page, reach("kingdomino", lambda _, action: str(action) == "discard")[0])
    assert "to discard" in page.inner_text("#status")


def test_a_phone_loses_none_of_the_picture_s_words(page):
    words = "() => [...document.querySelectorAll('#picture :is(text, p)')].map(e => e.textContent)"
    for name, players in TABLES:
        page.set_viewport_size({"width": 1280, "height": 800})
        open_game(page, middle(name, players))
        wide = {word for word in page.evaluate(words) if not word.isdigit()}
        page.set_viewport_size(PHONE)
        page.wait_for_selector("#picture .parts")
        assert wide <= set(page.evaluate(words))


def test_a_turn_on_a_phone_brings_the_next_choice_into_sight(page):
    page.set_viewport_size({"width": 390, "height": 660})
    game = kingdoms.new_game("kingdomino", seed=1)
    open_game(page, game)
    press(page, thing("0,1"))
    press(page, thing("0,2"))
    assert is_in_sight(page, "#picture .possible")
    assert len(played(page).history) == 1


def test_the_answer_to_open_record_is_in_sight_on_a_phone(page):
    page.set_viewport_size(PHONE)
    with page.expect_file_chooser() as chooser:
        page.click("#open")
    chooser.value.set_files({"name": "notes.json", "mimeType": "text/plain", "buffer": b"{"})
    settle(page)
    assert is_in_sight(page, "#message")
