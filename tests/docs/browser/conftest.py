"""The built site, served under a sub-path as GitHub Pages would, and a browser to visit it."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from docs.tools.pages import ROOT
from tests.docs.browser.steps import settle

SUB_PATH = "/kingdoms/"
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# Every page builds the search index anew, which takes seconds, so only those with a query may.
NO_IDLE_SEARCH = """if (!location.search.includes("q=")) Worker = class extends Worker {
  constructor(url, options) { super(`${url}`.includes("/search.") ? "data:," : url, options) }
}"""


class Handler(SimpleHTTPRequestHandler):
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def translate_path(self, path):
        is_ours = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH) if is_ours else "/nowhere")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder that `BUILT_SITE` names, or else a new strict build."""
    if built := os.environ.get("BUILT_SITE"):
        return Path(built)
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--site-dir", folder]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return folder


@pytest.fixture(scope="session")
def address(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    assert path, "Put Chromium on the PATH, or name it in the variable CHROMIUM."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", OFFLINE])
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


class Visit:
    """A tab that notes every console error, failed load and request that leaves the site."""

    def __init__(self, browser, address):
        self.faults = []
        # Reduced motion also drops the pause between bots' moves.
        context = browser.new_context(reduced_motion="reduce", base_url=address)
        context.set_default_timeout(180_000)
        context.add_init_script(NO_IDLE_SEARCH)
        ours = address, "blob:", "data:"
        context.on(
            "request", lambda sent: sent.url.startswith(ours) or self.faults.append(sent.url)
        )
        context.on("response", lambda reply: reply.status < 400 or self.faults.append(reply.url))
        context.on("console", lambda line: line.type != "error" or self.faults.append(line.text))
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on("dialog", self._answer)
        self.asked, self.agrees = [], True
        self.page = context.new_page()

    def _answer(self, dialog):
        self.asked.append(dialog.message)
        dialog.accept() if self.agrees else dialog.dismiss()


@pytest.fixture(scope="package")
def visit(browser, address):
    return Visit(browser, address)


@pytest.fixture
def page(visit):
    yield visit.page
    faults, visit.faults[:] = visit.faults[:], []
    assert faults == []


@pytest.fixture
def playground(page):
    """The tab at the playground. One serves all tests, since Python is slow to start."""
    page.set_viewport_size({"width": 1280, "height": 800})
    if "playground" not in page.url:
        page.goto("playground/")
        assert page.is_visible("#progress")
        settle(page)
        assert not page.is_visible("#progress")
