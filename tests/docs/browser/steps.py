"""What a visitor does in the playground."""

import json
import random
import zlib
from base64 import urlsafe_b64decode
from contextlib import contextmanager
from pathlib import Path

import kingdoms
from tests.shipped import GAMES


def settle(page):
    page.wait_for_function("document.getElementById('app').ariaBusy === 'false'")


def press(page, selector):
    page.click(selector)
    settle(page)


def new_game(page, game, *variants, seats=("human", "greedy"), seed=7):
    for name in (next(other for other in GAMES if other != game), game):  # clears the ticks
        page.select_option("#game", name)
    for variant in variants:
        page.check(f"#variant-{variant}")
    page.select_option("#players", str(len(seats)))
    for seat, name in enumerate(seats):
        page.select_option(f"#seat-{seat}", name)
    if not page.is_visible("#seed"):
        page.click("#setup summary")
    page.fill("#seed", str(seed))
    press(page, "#start")
    assert page.inner_text("#message") == ""


def record(page):
    with page.expect_download() as download:
        page.click("#download")
    return Path(download.value.path()).read_text(encoding="utf-8")


def upload(page, data):
    page.set_input_files("#file", {"name": "game.json", "mimeType": "text/plain", "buffer": data})
    settle(page)


def code(page):
    return "\n".join(page.locator("#source .cm-line").all_text_contents())


def edit(page, old, new):
    page.click("#reset")
    source = code(page)
    assert old in source
    page.fill("#source", source.replace(old, new))


def tab_to(page, selector):
    passed = []
    while not page.evaluate("wanted => document.activeElement.matches(wanted)", selector):
        passed.append(page.evaluate("document.activeElement.outerHTML.slice(0, 50)"))
        assert len(passed) < 100, passed[:20]
        page.keyboard.press("Tab")


def thing(word):
    return f'#picture :is([data-pick="{word}"], [data-word="{word}"])'


def open_game(page, game):
    """Open its record with a person in every seat, and the mover at the screen."""
    upload(page, kingdoms.dumps(game).encode())
    if page.is_visible("#uncover"):
        press(page, "#uncover")
    elif page.is_visible("#seating"):
        press(page, "#seating button")


def share(page):
    page.click("#share")
    page.wait_for_selector("#shared")
    return page.input_value("#address")


def unpacked(link):
    packed = link.partition("#share=")[2]
    return json.loads(zlib.decompress(urlsafe_b64decode(f"{packed}==")))


def follow(page, link):
    """Open a link in this tab, whose Python goes on running."""
    page.evaluate("hash => { location.hash = hash }", link[link.index("#") :])
    page.wait_for_function("!location.hash")
    page.wait_for_selector("#linked")


@contextmanager
def second_tab(page):
    """Another tab at the playground, in which Python never starts, since that is slow."""
    with page.context.new_page() as other:
        other.add_init_script("Worker = class { postMessage() {} }")
        other.goto("playground/")
        yield other


def earlier_code(page):
    """The labels in the list of earlier code."""
    page.locator("#drafts").blur()
    page.focus("#drafts")
    return page.locator("#drafts option").all_text_contents()[1:]


def played(page):
    """The game as the tab has stored it, which is quicker to ask for than a download."""
    stored = page.evaluate("sessionStorage[`kingdoms ${location.pathname} table`]")
    return kingdoms.loads(json.loads(stored)["record"])


def reach(name, wanted, **options):
    """The first position of some random games in which an action is as wanted, and that action."""
    for seed in range(50):
        game, rng = kingdoms.new_game(name, seed=seed, **options), random.Random(seed)
        while not game.is_over:
            for action in game.legal_actions:
                if wanted(game, action):
                    return game, action
            game = game.play(rng.choice(game.legal_actions))
    raise AssertionError("No such position came up.")


def is_in_sight(page, selector):
    """Whether all of it is in the window, with nothing over its middle."""
    return page.locator(selector).last.evaluate("""element => {
      const { x, y, right, bottom } = element.getBoundingClientRect();
      const top = document.elementFromPoint((x + right) / 2, (y + bottom) / 2);
      return x >= 0 && y >= 0 && right <= innerWidth && bottom <= innerHeight + 1
        && element.contains(top);
    }""")


def click_move(page, notation):
    """Pick each word of a move that is lit, and then press its button if it is still not played."""
    before = page.get_attribute("#step", "max")
    for word in notation.split()[1:]:
        lit = page.locator(f'.possible[data-pick="{word}"]')
        if lit.count() and page.get_attribute("#step", "max") == before:
            lit.last.click()
            settle(page)
    if page.get_attribute("#step", "max") == before:
        press(page, f'#choices button[value="{notation}"]')
