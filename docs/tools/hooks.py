"""What MkDocs calls while it builds the site."""

import os
import sys
from contextlib import ExitStack, chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from mkdocs.structure.files import File
from mkdocs.utils import get_relative_url

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import kingdoms
from docs.tools import links, pages, runtime, search, tables
from kingdoms.core.stacking import registry

AS_A_SCRIPT = '__name__ = "__main__"  # markdown-exec: hide\n'

_this_page = ExitStack()
_rules = {}  # entries for the search index, by page


def on_files(files, config):
    """Add the table's scripts and styles, which are the package's own."""
    for path in sorted((pages.ROOT / "src/kingdoms/server/table").iterdir()):
        if path.suffix in (".js", ".css"):
            files.append(File.generated(config, f"assets/table/{path.name}", abs_src_path=path))


def on_page_markdown(markdown, page, **_):
    """Expand `generated` blocks, and give the page's examples a folder and names of their own."""
    kingdoms.catalogue()  # so that the shipped names outlast the page
    _this_page.enter_context(patch.dict(registry._parts))
    _this_page.enter_context(chdir(_this_page.enter_context(TemporaryDirectory())))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    _this_page.enter_context(patch.dict(os.environ, PATH=path))
    playground = get_relative_url("playground/", page.url)
    buttons = {b: links.button(b, code, playground) for b, code in links.programs(markdown)}
    return pages.rewrite(markdown, lambda block: _expand(block, buttons.get(block, "")))


def on_page_content(html, page, **_):
    _this_page.close()
    _rules[page.url] = list(search.rules(html, page.url))
    return search.without_pictures(html)


def on_post_build(config):
    runtime.install(Path(config.site_dir, "playground", "runtime"))
    entries = [entry for found in _rules.values() for entry in found]
    search.extend(Path(config.site_dir, "search", "search_index.json"), entries)


def on_build_error(**_):
    _this_page.close()


def _expand(block, button):
    if block.language == "generated":
        return tables.generate(block)
    if block.language != "python":
        return None
    is_run = 'exec="on"' in block.info and "__future__" not in block.code
    info, body = links.CHOICE.sub("", block.info), AS_A_SCRIPT if is_run else ""
    return f"````{info}\n{body}{block.body}````\n\n{button}".rstrip()
