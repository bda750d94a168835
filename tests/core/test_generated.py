"""Code that the library writes at run time."""

import linecache
import traceback

import pytest

from kingdoms.core.support.generated import function


def test_a_traceback_shows_the_generated_line():
    share = function("Purse.share", ["seats"], ["if coins:", "    return coins // seats"], coins=6)
    assert (share(2), share.__qualname__) == (3, "Purse.share")
    with pytest.raises(ZeroDivisionError) as caught:
        share(0)
    assert traceback.extract_tb(caught.tb)[-1].line == "return coins // seats"


def test_the_source_is_forgotten_with_its_function():
    made = function("nothing", [], ["pass"])
    file = made.__code__.co_filename
    assert linecache.getline(file, 2) == "    pass\n"
    del made
    assert file not in linecache.cache
