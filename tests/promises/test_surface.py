"""A program written against a release keeps working."""

import pytest

from tests.promises.surface import WITH_EXTRAS, pinned, surface


@pytest.mark.parametrize("extras", [[], pytest.param(WITH_EXTRAS, marks=pytest.mark.slow)])
def test_the_public_surface_is_what_was_promised(extras):
    promised = {line for line in pinned() if extras or not line.startswith("kingdoms.adapters.")}
    found = surface(extras)
    assert sorted(promised - found) == [], "These were promised for good."
    assert sorted(found - promised) == [], "To promise these: python -m tests.promises.surface"
