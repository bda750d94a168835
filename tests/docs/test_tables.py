"""The tables that come from the code leave nothing out."""

import pytest

import kingdoms
from docs.tools import tables
from docs.tools.pages import DOCS, blocks, read
from tests.shipped import ENTRIES, GAMES


def generated(page):
    found = [block for block in blocks(read(DOCS / page)) if block.language == "generated"]
    return {block.info.split()[1]: block for block in found}


def hooks_page(game):
    return f"games/{game}.md" if game else "reference/hooks.md"


@pytest.mark.parametrize("game", GAMES)
def test_a_game_page_has_its_rules_variants_options_and_hooks(game):
    found = generated(f"games/{game}.md")
    kinds = ["hooks", "options", "rules", "variants"]
    assert sorted(block.info for block in found.values()) == [
        f"generated {kind} {game}" for kind in kinds
    ]
    variants, options = tables.generate(found["variants"]), tables.generate(found["options"])
    for entry in ENTRIES:
        assert (f"| `{entry.name}` |" in variants) == (entry.game == game != entry.name)
        if entry.game == game:
            for name in kingdoms.ruleset(entry.name, players=entry.players[0]).options:
                assert f"| `{name}` |" in options


@pytest.mark.parametrize("game", [None, *GAMES])
def test_every_hook_has_a_use(game):
    uses = tables.uses(generated(hooks_page(game))["hooks"])
    assert sorted(uses) == sorted(tables.call(*each) for each in tables.own_hooks(game).items())
    assert all(use.strip() for use in uses.values())


@pytest.mark.parametrize("game", [None, *GAMES])
def test_every_hook_says_what_it_returns_and_when_it_is_called(game):
    hooks = tables.own_hooks(game)
    assert hooks
    assert [name for name, hook in hooks.items() if not all(tables.described(hook))] == []
