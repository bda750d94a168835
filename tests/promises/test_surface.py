"""A tripwire: no public name goes or changes without an entry in the changelog."""

import pytest

from tests.promises.surface import WITH_EXTRAS, pinned, surface, unannounced


@pytest.mark.parametrize("extras", [[], pytest.param(WITH_EXTRAS, marks=pytest.mark.slow)])
def test_the_public_surface_is_what_is_pinned(extras):
    promised = {line for line in pinned() if extras or not line.startswith("kingdoms.adapters.")}
    found = surface(extras)
    assert sorted(promised - found) == [], "Tell CHANGELOG.md, and run -m tests.promises.surface"
    assert sorted(found - promised) == [], "To pin these: python -m tests.promises.surface"


def test_a_name_may_go_only_if_the_latest_changes_name_it():
    gone = ["command kingdoms play --seed", "kingdoms.load(path)", "option quests quest_count=2"]
    changelog = "# Changelog\n## 3\n`--seed N` goes; so does quest_count.\n## 2\n`load` is new."
    assert unannounced(gone, changelog) == gone[1:]
