"""The playground's main uses in Firefox. Playwright cannot drive a stock one; Marionette can."""

import shutil
from contextlib import contextmanager

import pytest

import kingdoms
from tests.docs.browser.steps import thing, unpacked

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not FIREFOX, reason="It needs Firefox.")]


class Tab:
    """The few things that these tests do, each waiting until Python has answered."""

    def __init__(self, driver):
        self.driver = driver

    def read(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def text(self, selector):
        return self.read(f"document.querySelector({selector!r}).textContent")

    def count(self, selector):
        return self.read(f"document.querySelectorAll({selector!r}).length")

    def wait(self, selector='#app[aria-busy="false"]'):
        return self.driver.find_element("css selector", selector)

    def press(self, selector):
        self.wait(selector).click()
        self.wait()

    def pick(self, word):
        """Click with the mouse, since Marionette's own click cannot find an unfilled shape."""
        outline = self.wait(f"{thing(word)} > .pick")
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", [outline])
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.click(element=outline).perform()
        self.wait()

    def choose(self, **choices):
        for name, value in choices.items():
            self.wait(f'#{name.replace("_", "-")} [value="{value}"]').click()

    def type_line(self, code):
        """Put a line of code at the end of the example."""
        self.press("#reset")
        self.wait("#source .cm-line:last-child").click()
        self.driver.actions.sequence("key", "keyboard").send_keys(code).perform()


@contextmanager
def firefox(folder):
    from marionette_driver.marionette import Marionette

    quiet = {"ui.prefersReducedMotion": 1}
    settings = {"headless": True, "port": 0, "workspace": str(folder), "gecko_log": f"{folder}/log"}
    driver = Marionette(bin=FIREFOX, app="fxdesktop", prefs=quiet, **settings)
    try:
        driver.start_session({"unhandledPromptBehavior": "accept"})
        driver.timeout.implicit = 180
        driver.set_window_rect(width=1280, height=900)
        yield Tab(driver)
    finally:
        driver.instance.close(clean=True)
        driver.instance = None  # or it is closed again as Python exits


@pytest.fixture(scope="module")
def tab(address, tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as tab:
        tab.driver.navigate(f"{address}playground/")
        tab.wait()
        tab.wait("#setup summary").click()
        tab.wait("#seed").send_keys("7")
        yield tab


def test_a_variant_is_typed_run_and_mended(tab):
    tab.choose(seat_1="human")
    tab.type_line("1 / 0")
    tab.press("#run")
    assert "ZeroDivisionError" in tab.text("#output")
    assert tab.text(".cm-lintRange-error").startswith("1")
    tab.press("#reset")
    tab.press("#run")
    assert tab.text("#title") == "kingdomino + crown-tax"


def test_a_hand_is_covered_and_played_on_a_narrow_screen(tab):
    game = kingdoms.new_game("game-of-kingdoms", seed=7)
    tab.driver.set_window_rect(width=500, height=900)
    tab.choose(game="game-of-kingdoms", seat_1="human")
    tab.press("#start")
    assert tab.text("#as-text") == str(game.view(None))
    tab.press("#uncover")
    assert tab.count(f'#picture > .parts > div:first-of-type[data-seat="{game.to_move}"]') == 1
    attack = game.legal_actions[0]
    tab.pick(str(attack).split()[1])
    if tab.count("#choices .near"):
        tab.press("#choices .near")
    assert tab.text("#as-text") == str(game.play(attack).view(None))
    tab.driver.set_window_rect(width=1280, height=900)


def test_a_record_opens_on_the_public_view(tab, tmp_path):
    game = kingdoms.new_game("game-of-kingdoms", setup={"attacker": 1}, seed=3)
    kingdoms.save(game, path := tmp_path / "game.json")
    tab.choose(seat_1="strong")
    tab.wait("#file").send_keys(str(path))
    tab.wait("#seating:not([hidden])")
    assert tab.text("#as-text") == str(game.view(None))
    tab.choose(table_seat_0="greedy")
    tab.press("#seating button")
    assert tab.text("#as-text") == str(game.view(1))


def test_a_game_and_its_rule_outlast_stop_and_are_shared(tab):
    tab.choose(game="kingdomino", seat_0="human", seat_1="human")
    tab.press("#reset")
    tab.press("#run")
    tab.type_line("while True: pass")
    tab.wait("#run").click()
    tab.wait("#editor .wait:not(:empty)")
    tab.press("#halt")
    assert "while True: pass" in tab.text("#output")
    tab.pick("0,1")
    tab.pick("0,2")
    assert tab.read("document.getElementById('step').max") == "1"

    tab.press("#reset")
    tab.press("#share")
    link = tab.wait("#shared:not([hidden]) input").get_property("value")
    assert unpacked(link)["rules"] == "kingdomino+crown-tax"
    tab.press("#undo")
    tab.choose(game="conquest")
    tab.press("#start")
    tab.type_line("# Other code")
    tab.driver.navigate(link)
    tab.wait("#linked:not([hidden])")
    assert "Other code" not in tab.text("#source")
    tab.press("#run")
    assert tab.text("#title") == "kingdomino + crown-tax"
