"""The rules that the README and the home page show, taken from those pages."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = {"rainbow": ROOT / "README.md", "royal-estate": ROOT / "docs" / "index.md"}


def source(name):
    """The block of Python that defines a rule."""
    page = PAGES[name].read_text(encoding="utf-8")
    return re.search(rf'^import kingdoms\n[^`]*"{name}"[^`]*', page, re.M)[0]
