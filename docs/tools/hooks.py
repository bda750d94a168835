"""What MkDocs calls while it builds the site."""

import os
import sys
from contextlib import ExitStack, chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import kingdoms
from docs.tools import pages, runtime, tables
from kingdoms.core import registry

AS_A_SCRIPT = '__name__ = "__main__"  # markdown-exec: hide\n'

_this_page = ExitStack()


def on_page_markdown(markdown, **_):
    """Expand `generated` blocks, and give the page's examples a folder and names of their own."""
    kingdoms.catalogue()  # so that the shipped names outlast the page
    _this_page.enter_context(patch.dict(registry._parts))
    _this_page.enter_context(chdir(_this_page.enter_context(TemporaryDirectory())))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    _this_page.enter_context(patch.dict(os.environ, PATH=path))
    return pages.rewrite(markdown, _expand)


def on_page_content(html, **_):
    _this_page.close()


def on_post_build(config):
    runtime.install(Path(config.site_dir, "playground", "runtime"))


def on_build_error(**_):
    _this_page.close()


def _expand(block):
    if block.language == "generated":
        return tables.generate(block)
    if block.language == "python" and 'exec="on"' in block.info and "__future__" not in block.code:
        return f"````{block.info}\n{AS_A_SCRIPT}{block.body}````"
    return None
