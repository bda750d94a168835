"""People at a real server, each in a browser of their own."""

import re
from contextlib import ExitStack
from pathlib import Path

import pytest

import kingdoms
from tests.docs.browser.conftest import Visit, chromium
from tests.docs.browser.steps import is_in_sight
from tests.docs.browser.test_firefox import FIREFOX, firefox
from tests.server.support import EXAMPLES, PATIENCE, RULES, command, defining

pytestmark = pytest.mark.slow

PHONE, DESKTOP = {"width": 360, "height": 700}, {"width": 1280, "height": 800}
HOSTILE = "<img src=x onerror=alert(1)>"


def expect(thing):
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=PATIENCE * 1000)
    return api.expect(thing)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visitor(browser):
    """It opens a link in a new browser, which may log no error but that of a lost connection."""
    visits = []

    def visit(link, size=DESKTOP):
        visits.append(each := Visit(browser, re.match(r"http://[^/]+/", link)[0]))
        each.page.set_viewport_size(size)
        each.page.goto(link)
        return each.page

    yield visit
    for each in visits:
        each.page.context.close()
    lost = re.compile(
        r"WebSocket connection|ERR_CONNECTION|ERR_EMPTY|status of 40[35]|/tables|/host/"
    )
    assert [fault for each in visits for fault in each.faults if not lost.search(fault)] == []


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    loads = [f"--load={EXAMPLES / name}.py" for name in ("hearts", "go_fish", "market")]
    with command(tmp_path_factory.mktemp("site"), *loads, "--load", RULES) as server:
        yield server


def sit(page, name):
    page.fill("#my-name", name)
    page.click("#sit")
    expect(page.locator("#sitting")).to_be_hidden()
    return page


def settle(page):
    expect(page.locator("#app")).to_have_attribute("aria-busy", "false")


def step(page):
    return page.locator("#events li").last.get_attribute("value")


def click_a_move(page):
    """Click lit things, or else a button, until a move is made."""
    expect(page).to_have_title(re.compile("Your turn"))
    before = page.inner_text("#events")
    for _ in range(6):
        near, lit = page.locator("#choices .near"), page.locator(".possible")
        next(
            each for each in (lit, near, page.locator("#choices button")) if each.count()
        ).first.click()
        settle(page)
        if page.inner_text("#events") != before:
            return
    raise AssertionError(f"No move was made: {page.inner_text('#message')}")


def take_turns(pages, moves):
    """Let whoever is asked click, until every page has seen so many moves or a game's end."""
    for _ in range(moves):
        if pages[0].is_visible("#after") or pages[0].is_visible("#ended"):
            return
        click_a_move(mover := next(page for page in pages if "Your turn" in page.title()))
        for page in pages:
            expect(page.locator("#events li").last).to_have_attribute("value", step(mover))


def test_two_players_and_a_spectator_play_through_a_kill(visitor, tmp_path):
    arguments = "market", "--load", EXAMPLES / "market.py", "-o", "size=3"
    with ExitStack() as stack:
        server = stack.enter_context(command(tmp_path, *arguments))
        expect(visitor(server.url).locator("#locked")).to_contain_text("the host’s")
        host = visitor(f"{server.url}#key={server.key}")
        expect(host.locator("#variant-market")).to_be_checked()
        assert "key" not in host.url
        host.click("#create")
        expect(host.locator("#link")).to_have_value(re.compile("/tables/"))
        link = host.input_value("#link")
        ann, bo = sit(visitor(link), "Ann"), visitor(link, PHONE)
        expect(bo.locator("#tagline")).to_contain_text("Each turn brings a coin")
        everyone = [ann, sit(bo, HOSTILE), watcher := visitor(link)]
        expect(watcher).to_have_title(re.compile("’s turn"))
        expect(ann).to_have_title(re.compile("turn"))
        take_turns(everyone, 7)
        pictures = [page.text_content("#as-text") for page in everyone]

        server.process.kill()
        for page in everyone:
            expect(page.locator("#notice")).to_contain_text("Reconnecting")
        server = stack.enter_context(command(tmp_path, *arguments, port=server.port))
        bo.reload()
        for page, picture in zip(everyone, pictures, strict=True):
            expect(page.locator("#as-text")).to_have_text(picture)
            expect(page.locator("#notice")).to_be_hidden()
        expect(bo).to_have_title(re.compile("turn"))
        assert bo.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert is_in_sight(bo, "#status")
        assert not watcher.locator("[data-pick], #choices button").count()
        take_turns(everyone, 200)

        bo.fill("#comment", HOSTILE)
        bo.check("#stars-4")
        expect(bo.locator("#thanks")).to_contain_text("Thank you")
        with ann.expect_download() as download:
            ann.click("#record")
        with defining(EXAMPLES / "market.py"):
            game = kingdoms.load(Path(download.value.path()))
        assert watcher.inner_text("#status") == kingdoms.Names(["Ann", HOSTILE]).text(game.outcome)
        with ann.expect_popup() as replay:
            ann.click("#replay")
        replay.value.click("#next")
        expect(replay.value.locator("#count")).to_have_text(f"1 / {game.number}")

        host.goto(f"{server.url}#key={server.key}")
        expect(host.locator("blockquote p")).to_have_text(HOSTILE)
        expect(host.locator(".figures")).to_contain_text("“buy” was played")
        assert not [page for page in (host, *everyone) if page.locator("img[src=x]").count()]

        ann.fill("#comment", "Typed, and not sent")
        ann.click("#rematch")
        expect(host.get_by_text("Typed, and not sent")).to_be_visible()
        expect(ann.locator("#lobby-title")).to_have_text(f"Waiting for {HOSTILE}")
        bo.get_by_text("Join the rematch").click()
        for page in ann, bo:
            expect(page).to_have_title(re.compile("turn"))


def test_a_double_click_plays_once(visitor, server):
    link = f"{server.url}tables/{server.table('resting', ['human', 'random'])}"
    page = sit(visitor(link), "Ann")
    page.dblclick('#choices [value="rest"]')
    settle(page)
    page.reload()
    expect(page.get_by_text("Ann rests.")).to_have_count(1)


def test_a_match_is_picked_and_each_game_s_end_is_shown(visitor, server):
    host = visitor(f"{server.url}#key={server.key}", PHONE)
    host.select_option("#game", "shed")
    host.check("#variant-match")
    host.fill("#option-match_games", "2")
    host.select_option("#option-match_by", "total")
    host.click("#create")
    expect(host.locator("#link")).to_have_value(re.compile("/tables/"))
    assert host.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    pages = [sit(visitor(host.input_value("#link"), PHONE), name) for name in ("Ann", "Bo")]
    expect(pages[0]).to_have_title(re.compile("Your turn"))
    take_turns(pages, 4)
    for page in pages:
        expect(page.locator("#ended")).to_contain_text("Game 1 is over")
        page.get_by_text("On to game 2").click()
        expect(page.locator("#standings")).to_contain_text("Game 2 of a match to 2 games")
    take_turns(pages, 4)
    expect(pages[1].locator("#standings .sheet tr").first).to_have_text("Game12Total")


@pytest.mark.parametrize(("rules", "bots"), [("hearts", 3), ("go-fish", 1)])
def test_declared_cards_are_played_by_clicking(visitor, server, rules, bots):
    id = server.table(rules, ["human"] + ["random"] * bots)
    page = sit(visitor(f"{server.url}tables/{id}", PHONE), "Ann")
    for _ in range(4):
        expect(page.locator(".possible").first).to_be_visible()
        click_a_move(page)


def test_a_pick_outlasts_another_seat_s_sealed_choice(visitor, tmp_path):
    (tmp_path / "pairs.py").write_text(PAIRS)
    with command(tmp_path, "--load", "pairs.py") as server:
        id = server.table("pairs")
        page, other = sit(visitor(f"{server.url}tables/{id}"), "Ann"), server.guest(id).sit("Bo")
        page.locator(".possible").first.click()
        settle(page)
        other.play()
        expect(page.locator("#events")).to_contain_text("Bo has chosen.")
        assert page.locator(".chosen").count() == 1
        page.locator(".possible").first.click()
        expect(page).to_have_title(re.compile("Game over"))


@pytest.mark.skipif(not FIREFOX, reason="It needs Firefox.")
def test_a_friend_sits_and_clicks_in_firefox(server, tmp_path):
    other = server.guest(id := server.table("shed"))
    other.do("sit", name="Bo", seat=1)
    with firefox(tmp_path) as tab:
        tab.driver.navigate(f"{server.url}tables/{id}")
        tab.wait("#lobby:not([hidden]) #my-name").send_keys("Ann")
        tab.press("#sit")
        tab.pick(card := tab.wait(".possible").get_attribute("data-pick"))
        assert card in other.until(lambda: other.moves).events[-1]["text"]


PAIRS = """
import kingdoms
from kingdoms import Deck, Hands, Outcome, Question, action, among, need

KEEP = Question("pairs.keep", "choose two cards", sealed=True)


@kingdoms.base_game("pairs")
class Pairs(kingdoms.Ruleset):
    DECK = Deck("deck", "ABCDEF")
    HAND = Hands("hand", DECK)

    def start(self, setup):
        return KEEP.ask(self.DECK.deal(kingdoms.State(), self.HAND), 0, 1)

    @action("", among(first=HAND), among(second=HAND),
            need("two", "Two.", lambda first, second: first != second), answers=KEEP)
    def keep(self, state, seat, first, second):
        return self.HAND[seat].play(state, first, self.DECK)

    def outcome(self, state):
        return Outcome.ranked([0, 0], "kept") if len(state.get(self.DECK)) == 2 else None
"""
