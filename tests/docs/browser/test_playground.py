"""The playground, as a visitor uses it."""

import json
import random

import pytest

import kingdoms
from tests.docs.browser.steps import (
    click_move,
    is_in_sight,
    new_game,
    open_game,
    played,
    press,
    record,
    settle,
    tab_to,
    thing,
    upload,
)
from tests.shipped import GAMES

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("playground")]


# Where a visitor could click next: on the picture if anything is lit, or else on a button.
TARGETS = """() => {
  const lit = document.querySelectorAll("#picture .possible[data-pick]:not(.chosen)");
  const targets = [...lit, ...document.querySelectorAll("#choices button")];
  const isFirst = lit.length && document.querySelector("#picture .chosen");
  return (isFirst ? [...lit] : targets).map((target) =>
    target.dataset.pick ? ["pick", target.dataset.pick] : ["button", target.value]);
}"""


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.exhaustive] * (n == "conquest")) for n in GAMES]
)
def test_a_game_is_played_to_its_end_by_clicks(page, name):
    new_game(page, name)
    rng, picks = random.Random(1), 0
    while targets := page.evaluate(TARGETS):
        kind, word = rng.choice(targets)
        picks += kind == "pick"
        assert picks < 1000, "The clicks go round in a circle."
        lit, button = f'.possible[data-pick="{word}"]', f'#choices [value="{word}"]'
        selector = lit if kind == "pick" else button
        page.locator(selector).last.click()
        settle(page)
        assert page.inner_text("#message") == ""
    game = kingdoms.loads(record(page))
    assert game.is_over
    assert game.setup == kingdoms.new_game(name, seed=7).setup
    assert page.inner_text("#status") == str(game.outcome)
    assert picks > 0


def test_variants_options_and_opponents_are_chosen(page):
    new_game(page, "kingdomino", "no-discard", seats=("random", "human", "mcts"))
    page.fill("#option-no_discard_points", "5000")
    press(page, "#start")
    assert "no_discard_points must be" in page.inner_text("#message")
    page.fill("#option-no_discard_points", "9")
    press(page, "#start")
    game = kingdoms.loads(record(page))
    assert game.rules == kingdoms.ruleset("no-discard", players=3, no_discard_points=9)
    assert game.to_move == 1


def test_a_refused_move_shows_the_library_s_reason(page):
    new_game(page, "kingdomino", seats=("human", "human"))
    game = kingdoms.new_game("kingdomino", seed=7)
    press(page, thing("2,2"))
    press(page, thing("2,1"))
    assert page.inner_text("#message") == f"{game.why_not('place 2,2 2,1')} (must-connect)"
    page.fill("#notation", "<b>jump</b>")
    press(page, "#typed button")
    assert page.inner_text("#message") == f"{game.why_not('<b>jump</b>')} (unreadable)"
    assert kingdoms.loads(record(page)) == game


def test_a_card_that_does_not_beat_is_refused(page):
    setup = {"hands": ["BK R5 G7", "B10 Y10"], "stock": [], "trump": "R", "attacker": 1}
    game = kingdoms.new_game("game-of-kingdoms", setup=setup).play("attack B10")
    open_game(page, game)
    press(page, thing("G7"))
    assert str(game.why_not("beat B10 with G7")) in page.inner_text("#message")
    assert page.locator(".chosen").count() == 0
    assert page.is_visible('#choices [value="take"]')


def test_a_turn_is_played_from_the_keyboard_at_phone_width(page):
    page.set_viewport_size({"width": 360, "height": 740})
    new_game(page, "kingdomino", seats=("human", "human"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    tab_to(page, "[data-pick]")
    page.keyboard.press("Enter")
    assert page.locator(".chosen").count() == 1
    page.keyboard.press("Escape")  # perhaps before Python has answered
    settle(page)
    assert page.locator(".chosen").count() == 0
    page.keyboard.press("Space")
    settle(page)
    tab_to(page, "#choices button")
    for _ in range(2):  # the focus moves on to a domino to claim
        page.keyboard.press("Enter")
        settle(page)
    assert [action.split()[0] for action in json.loads(record(page))["actions"]] == [
        "place",
        "claim",
    ]
    press(page, "#undo")
    assert len(json.loads(record(page))["actions"]) == 1


def test_records_open_and_a_bad_one_loses_nothing(page):
    game = kingdoms.new_game("ruthless", players=4, seed=3).resign(1)
    upload(page, kingdoms.dumps(game).encode("utf-16"))
    assert page.inner_text("#status") == str(game.outcome)
    assert page.is_checked("#variant-passing")
    upload(page, kingdoms.dumps(game).encode()[:-9])
    assert "its JSON breaks" in page.inner_text("#message")
    assert kingdoms.loads(record(page)) == game


def test_a_finished_game_is_stepped_through(page):
    game = kingdoms.new_game("kingdomino", seed=1)
    while not game.is_over:
        game = game.play(game.legal_actions[0])
    open_game(page, game)
    press(page, "#back")
    assert page.text_content("#as-text") == str(game.undo().view(None))
    page.fill("#step", "0")
    settle(page)
    assert page.text_content("#as-text") == str(kingdoms.new_game("kingdomino", seed=1))
    assert page.locator(".possible").count() == 0
    assert played(page) == game


def is_covered(page, game):
    shown = page.text_content("#as-text"), page.locator("#events li").all_text_contents()
    public = str(game.view(None)), [str(event) for event in game.events(None)]
    return shown == public and not page.locator("#legal option, [data-pick]").count()


def test_each_person_s_hand_is_covered_until_they_ask(page):
    game = kingdoms.new_game("game-of-kingdoms", seed=7)
    new_game(page, "game-of-kingdoms", seats=("human", "human"))
    assert is_covered(page, game)
    press(page, "#uncover")
    assert page.text_content("#as-text") == str(game.view(game.to_move))
    page.fill("#notation", str(game.legal_actions[0]))
    press(page, "#typed button")
    assert is_covered(page, game.play(game.legal_actions[0]))
    press(page, "#uncover")
    press(page, "#undo")
    assert is_covered(page, game)


def test_a_record_opens_on_the_public_view_and_asks_who_sits_where(page):
    game = kingdoms.new_game("game-of-kingdoms", setup={"attacker": 1}, seed=3)
    new_game(page, "kingdomino", seats=("human", "strong"))
    upload(page, kingdoms.dumps(game).encode())
    assert is_covered(page, game)
    assert is_in_sight(page, "#seating")
    assert played(page) == game

    page.select_option("#table-seat-0", "greedy")
    page.fill("#table-name-1", "Bo")
    press(page, "#seating button")
    assert page.text_content("#as-text") == kingdoms.Names(["", "Bo"]).text(game.view(1))
    assert not page.is_visible("#seating")

    page.click("#sit")
    page.select_option("#table-seat-0", "human")
    page.select_option("#table-seat-1", "greedy")
    page.fill("#table-name-1", "")
    press(page, "#seating button")
    assert played(page).undo() == game


def test_a_game_s_page_opens_that_game(page):
    new_game(page, "kingdomino")
    for name in sorted(GAMES, reverse=True):
        page.goto(f"games/{name}/")
        assert page.get_attribute("text=Play it in your browser", "href").endswith(f"rules={name}")
    page.click("text=Play it in your browser")
    page.wait_for_selector("#source")
    page.reload()  # while Python starts
    page.wait_for_selector("#picture svg")
    settle(page)
    assert played(page).rules.name == name
    assert page.url.endswith("/playground/")


def test_names_prompts_and_labels_are_shown_as_text(page):
    page.select_option("#game", "conquest")
    page.select_option("#players", "2")
    page.fill("#name-0", "<b>Ann</b>")
    page.fill("#name-1", "Bo")
    game, names = kingdoms.new_game("conquest", seed=7), kingdoms.Names(["<b>Ann</b>", "Bo"])
    open_game(page, game)
    shown = [
        page.inner_text(part)
        for part in ("#status", "#events li >> nth=-1", '#choices [value="end"]')
    ]
    for seat in (0, 1):
        page.fill(f"#name-{seat}", "")
    assert shown == [
        f"<b>Ann</b> (you) to {game.view(0).prompt}.",
        names.text(game.events(0)[-1]),
        names.text(game.play("end").history[0][1]),
    ]


def test_a_match_is_picked_and_its_standings_and_each_game_s_end_are_shown(page):
    new_game(page, "kingdomino", "match", seats=("human", "random"))
    page.fill("#option-size", "3")
    page.fill("#option-match_games", "2")
    press(page, "#start")
    while not page.is_visible("#ended"):
        click_move(page, str(played(page).legal_actions[0]))
    first = played(page).games[0]
    assert f"Game 1 is over\n\n{first.outcome}" in page.inner_text("#ended")
    page.get_by_text("On to game 2").click()
    assert "Game 2 of a match to 2 games" in page.inner_text("#standings")
    totals = page.locator("#standings tr:has(td) td:last-child").all_text_contents()
    assert totals == [*map(str, first.outcome.scores)]
