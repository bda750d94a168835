"""What the table shows of a match."""

import pytest

import kingdoms
from kingdoms import Key
from kingdoms.games.kingdomino import Kingdomino
from kingdoms.server.table.choices import entries
from kingdoms.server.table.showing import shown
from tests.server.support import defining

NAMES = kingdoms.Names(["Ann", "Bo"])


def second_game(rules):
    match = kingdoms.new_game(f"{rules}+match", seed=1, size=3)
    while kingdoms.standings(match).number == 1:
        match = match.play(match.legal_actions[0])
    return match


def test_a_game_s_last_table_is_shown_though_the_next_is_dealt():
    match = second_game("kingdomino")
    ended = shown(match.play(match.legal_actions[0]), 0, NAMES)["ended"]
    assert ended["svg"] == NAMES.svg(match.games[0].view(0))
    assert ended["outcome"] == NAMES.text(match.games[0].outcome)


@pytest.mark.parametrize("kind", ["key", "deck"])
def test_a_secret_that_lasts_is_not_shown_between_games(own_names, kind):
    @kingdoms.variant("test-table-heirloom")
    class Heirloom(Kingdomino):
        if kind == "key":
            WISH = Key(
                "test-table-heirloom.wish", 0, secret=True, per_seat=True, among=(0, 1), lasts=True
            )
        else:
            BOX = kingdoms.Deck("test-table-heirloom.box", "ABC", lasts=True)

    match = second_game("test-table-heirloom")
    assert shown(match, 0, NAMES)["ended"]["svg"] == NAMES.svg(match.undo().view(0))


def test_every_game_is_offered_as_a_match_with_its_options():
    with defining():
        found = entries()
    matches = {entry["game"]: entry for entry in found if entry["name"] == "match"}
    assert {*matches} == {entry["game"] for entry in found}
    options = {option["name"]: option for option in matches["conquest"]["options"]}
    assert [*options["match_by"]["choices"]] == ["wins", "losses", "total"]
