"""Clicks play the move that was meant, or none."""

import pytest

import kingdoms
from kingdoms.games.conquest import Attack, March
from tests.docs.browser.steps import open_game, played, press, reach, settle, thing

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("playground")]


def turned(action):
    verb, first, *link, last = str(action).split()
    return " ".join([verb, last, *link, first])


@pytest.mark.parametrize(("name", "verb"), [("kingdomino", "place"), ("conquest", "march")])
def test_clicks_in_an_illegal_order_do_not_play_the_opposite_move(page, name, verb):
    game, action = reach(name, lambda g, a: str(a).startswith(verb) and g.why_not(turned(a)))
    _, first, *_, last = str(action).split()
    open_game(page, game)
    press(page, thing(last))
    press(page, thing(first))
    assert page.inner_text("#message") != ""
    assert played(page) == game
    page.keyboard.press("Escape")
    press(page, thing(first))
    press(page, thing(last))
    assert played(page) == game.play(action)


def test_an_attack_may_be_clicked_from_either_end(page):
    game, attack = reach("conquest", lambda _, action: isinstance(action, Attack))
    open_game(page, game)
    for words in (attack.source, attack.target), (attack.target, attack.source):
        for word in words:
            press(page, thing(word))
        assert played(page) == game.play(attack)
        press(page, "#undo")
        press(page, "#uncover")


def test_a_domino_with_equal_halves_is_placed_in_either_order(page):
    game, place = reach(
        "kingdomino", lambda g, _: g.state.domino and g.state.domino.a == g.state.domino.b
    )
    open_game(page, game)
    for word in turned(place).split()[1:]:
        press(page, thing(word))
    assert played(page) == game.play(place)


def test_one_click_on_a_territory_builds_no_wall(page):
    def is_all_that_it_can_do(game, action):
        is_still = not any(isinstance(other, March | Attack) for other in game.legal_actions)
        return is_still and str(action).startswith("fortify")

    game, fortify = reach("conquest", is_all_that_it_can_do)
    open_game(page, game)
    press(page, thing(fortify.territory))
    assert played(page) == game
    press(page, "#choices .near")
    assert played(page) == game.play(fortify)


def test_a_double_click_plays_one_move(page):
    game, _ = reach("conquest", lambda _, action: str(action) == "gather")
    open_game(page, game)
    page.hover('#choices [value="gather"]')
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settle(page)
        page.hover("#choices button")
    assert played(page) == game.play("gather")


def test_two_equal_cards_are_picked_together(page):
    game, commit = reach("conquest", lambda _, a: str(a).split()[1:] == ["3", "3"])
    open_game(page, game)
    for n in (0, 1):
        page.locator(thing("3")).nth(n).click(position={"x": 6, "y": 20})
    settle(page)
    assert played(page) == game.play(commit)


def test_a_defender_is_offered_the_pass_and_no_click_on_a_card_plays_it(page):
    setup = {"hands": ["G10 R5 G7", "B10 Y10 Y6"], "stock": [], "trump": "R", "attacker": 1}
    game = kingdoms.new_game("ruthless", setup=setup).play("attack B10")
    open_game(page, game)
    assert page.is_visible('#choices [value="pass G10"]')
    press(page, thing("G10"))
    assert played(page) == game
    press(page, "#choices .near")
    assert played(page) == game.play("pass G10")


def test_only_what_can_be_picked_is_lit(page):
    game, _ = reach("game-of-kingdoms", lambda g, _: [*map(str, g.legal_actions)] == ["take"])
    open_game(page, game)
    assert page.locator("#picture [data-word]").count() > 0
    assert page.locator("#picture .possible").count() == 0


def test_the_domino_is_shown_under_the_pointer(page):
    game, place = reach(
        "kingdomino", lambda g, _: g.state.domino and len({*g.state.domino[1:3]}) == 2
    )
    open_game(page, game)
    _, a, b = str(place).split()
    halves = [half.inner_html() for half in page.locator("[data-held]").all()]
    page.hover(thing(a))
    assert page.locator(".ghost").count() == 2
    press(page, thing(a))
    page.hover(thing(b))
    assert [page.inner_html(f"{thing(word)} .ghost") for word in (a, b)] == halves
    assert played(page) == game


def test_a_hint_is_shown_and_not_played(page):
    game = kingdoms.new_game("game-of-kingdoms", seed=2)
    open_game(page, game)
    press(page, "#hint")
    hinted = page.get_attribute("#choices .near", "value")
    assert page.inner_text("#message") == f"Hint: strong would play {hinted}."
    assert page.locator(".chosen").count() == len(hinted.split()) - 1
    assert played(page) == game
    press(page, "#choices .near")
    assert played(page) == game.play(hinted)


def test_clicks_that_come_before_python_has_answered_all_count_but_play_one_move(page):
    game, place = reach("kingdomino", lambda _, action: str(action).startswith("place"))
    open_game(page, game)
    _, a, b = str(place).split()
    page.evaluate(
        """selectors => selectors.map((each) => document.querySelector(each)).forEach(
          (thing) => thing.dispatchEvent(new MouseEvent("click", { bubbles: true })))""",
        [thing(a), thing(b), thing(a), thing(b)],
    )
    settle(page)
    assert played(page) == game.play(place)
