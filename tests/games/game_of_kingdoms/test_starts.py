"""Setting up: the deal, a seed, a start part-way and a rematch."""

import pytest

import kingdoms
from kingdoms import RulesetError
from tests.games.game_of_kingdoms.table import DECK, cards, dealt, hands, part_way, roles
from tests.games.support import error, play, setups_under_other_hash_seeds, told

DECK_7 = """
    G9 B5 BQ Y5 YK B7 GQ RH BK R9 RK G8 YQ R7 B8 Y6 GH GK Y7 R5
    R8 RN G5 Y10 R10 YN BN B10 B9 Y9 GN RQ R6 BH G7 G10 YH Y8 B6 G6
"""
SEED_7 = {"deck": DECK_7.split(), "dealer": 2}


@pytest.mark.rule("deal")
def test_a_seeds_deal_is_pinned():
    assert kingdoms.new_game("do-not-lose", players=3, seed=7).setup == SEED_7


def test_a_seeds_deal_does_not_depend_on_the_hash_seed():
    assert setups_under_other_hash_seeds("game-of-kingdoms", 3, 7) == [SEED_7, SEED_7]


@pytest.mark.rule("cards")
def test_the_deck_is_four_colours_from_five_to_hero():
    assert sorted(SEED_7["deck"]) == sorted(DECK)


@pytest.mark.rule("deal")
@pytest.mark.parametrize(("dealer", "first"), [({}, 0), ({"dealer": 0}, 1), ({"dealer": 1}, 2)])
def test_cards_are_dealt_singly_from_the_dealers_left(dealer, first):
    held = hands(dealt(players=3, **dealer))
    assert held[first:] + held[:first] == [
        str(cards(" ".join(DECK[place:18:3]))) for place in range(3)
    ]


@pytest.mark.rule("trump")
def test_the_next_card_sets_trump_and_goes_under_the_stock():
    game = dealt()
    assert [str(card) for card in game.state.stock] == [*DECK[13:], "B7"]
    assert (game.state.trump, str(game.view(None).turned)) == ("B", "B7")


@pytest.mark.rule("trump", "deal")
def test_a_stock_of_just_the_turned_card():
    game = kingdoms.new_game("game-of-kingdoms", players=3, hand_size=13, setup={"deck": DECK})
    view = game.view(None)
    assert (view.hand_sizes, view.stock_size, str(view.turned)) == ((13, 13, 13), 1, "YH")
    assert [str(known) for known in view.known] == ["Y5", "", ""]


@pytest.mark.rule("trump", "first-attacker", "known-cards")
def test_with_no_stock_the_dealer_shows_the_last_card():
    game = dealt(players=6, rules="short-deck", dealer=1)
    assert told(game)[6:] == [
        "YH is turned up: Yellow is trump.",
        "Seat 1 shows YH.",
        "Seat 5 shows Y6.",
        "Seat 5 is to attack seat 0, with 6 cards at most.",
    ]
    assert [str(known) for known in game.view(0).known] == ["", "YH", "", "", "", "Y6"]
    named = dealt(players=6, rules="short-deck", dealer=1, attacker=3)
    assert (named.to_move, named.state.known) == (3, cards("YH"))


@pytest.mark.rule("first-attacker")
def test_the_lowest_trump_is_shown_and_attacks():
    game = dealt("B6 B5")
    assert (game.to_move, game.state.known) == (1, cards("B5"))
    assert told(game, 0) == [
        "Seat 0 is dealt R5 B6 R7 R9 RN RK.",
        "Seat 1 is dealt 6 cards.",
        "B7 is turned up: Blue is trump.",
        "Seat 1 shows B5.",
        "Seat 1 is to attack seat 0, with 6 cards at most.",
    ]


@pytest.mark.rule("first-attacker")
@pytest.mark.parametrize(("dealer", "first"), [(0, 1), (1, 2), (2, 0)])
def test_with_no_trump_dealt_the_dealers_left_attacks(dealer, first):
    game = dealt(" ".join([*DECK[:18], "Y9"]), players=3, dealer=dealer)
    assert (game.to_move, game.state.known) == (first, cards(""))


@pytest.mark.rule("first-attacker")
def test_a_named_attacker_overrides_the_lowest_trump_and_nothing_is_shown():
    game = dealt("B6 B5", attacker=0)
    assert (game.to_move, game.state.known) == (0, cards(""))


@pytest.mark.rule("part-way")
def test_a_start_part_way():
    game = part_way("R5 GH", "B6", "B7 B8", stock="R9 Y7 G5", trump="G", attacker=2)
    assert (hands(game), roles(game)) == (["R5 GH", "B6", "B7 B8"], (2, 0, 2))
    view = game.view(0)
    assert (view.trump, str(view.turned), view.step, view.idle_rounds) == ("G", "G5", "open", 0)
    assert view.unseen == cards("B6 B7 B8 R9 Y7")
    assert view.discards == game.rules.cards() - view.unseen - cards("R5 GH G5")
    assert kingdoms.loads(kingdoms.dumps(game)) == game


@pytest.mark.rule("part-way")
def test_cards_may_be_given_as_text_in_any_case():
    setup = {"hands": ["r5,gh", "B6 b7"], "stock": "r9 y7", "trump": "y", "attacker": 0}
    game = kingdoms.new_game("game-of-kingdoms", setup=setup)
    assert game.state == part_way("R5 GH", "B6 B7", stock="R9 Y7").state


GOOD = {"hands": [["R5"], ["R6"]], "stock": ["Y5"], "trump": "Y", "attacker": 0}
ALSO = "A start part-way also needs {} in its set-up."
NO_CARD = "is no card: write R, B, G or Y and then a number or N, Q, K or H."
SEAT = "must be a whole number from 0 to 1, not"
TWO_HOLD = "Part-way, the attacker and one other seat must hold cards."


@pytest.mark.rule("deal", "part-way")
@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ({"deck": 5}, "setup['deck'] must be a list of cards, not 5."),
        ({"deck": DECK[:-2]}, "setup['deck'] must hold all 40 cards, but lacks YK YH."),
        ({"deck": [*DECK, "G7"]}, "setup['deck'] holds G7 twice."),
        ({"deck": [*DECK, "R4"]}, "setup['deck'] holds R4, which this game is played without."),
        ({"deck": ["R11"]}, f"In setup['deck'], 'R11' {NO_CARD}"),
        ({"deck": [7]}, f"In setup['deck'], 7 {NO_CARD}"),
        ({"dealer": 2}, f"setup['dealer'] {SEAT} 2."),
        ({"attacker": -1}, f"setup['attacker'] {SEAT} -1."),
        ({"hands": []}, ALSO.format("'stock', 'trump' and 'attacker'")),
        ({"stock": []}, ALSO.format("'hands', 'trump' and 'attacker'")),
        ({"trump": "R", "attacker": 0}, ALSO.format("'hands' and 'stock'")),
        (GOOD | {"hands": "R5"}, "setup['hands'] must be 2 hands, not 'R5'."),
        (GOOD | {"hands": ["R5"]}, "setup['hands'] must be 2 hands, not ['R5']."),
        (GOOD | {"hands": [[], [], []]}, "setup['hands'] must be 2 hands, not [[], [], []]."),
        (GOOD | {"hands": ["R5", None]}, "setup['hands'][1] must be a list of cards, not None."),
        (GOOD | {"hands": ["R5 R5", "R6"]}, "setup['hands'][0] holds R5 twice."),
        (GOOD | {"hands": ["R5 R6", "R6"]}, "The set-up holds R6 twice."),
        (GOOD | {"hands": ["R5", "Y5"]}, "The set-up holds Y5 twice."),
        (GOOD | {"stock": None}, "setup['stock'] must be a list of cards, not None."),
        (GOOD | {"stock": "Y5 G5"}, "setup['trump'] is Y, but the turned card is G5."),
        (GOOD | {"trump": "RB"}, "setup['trump'] must be R, B, G or Y, not 'RB'."),
        (GOOD | {"trump": 1}, "setup['trump'] must be R, B, G or Y, not 1."),
        (GOOD | {"attacker": 2}, f"setup['attacker'] {SEAT} 2."),
        (GOOD | {"dealer": True}, f"setup['dealer'] {SEAT} True."),
        (GOOD | {"hands": ["R5", ""]}, "A seat with no cards is out, which needs an empty stock."),
        (GOOD | {"hands": ["R5", ""], "stock": []}, TWO_HOLD),
    ],
)
def test_a_bad_set_up_is_refused_with_its_cause(setup, words):
    assert error(RulesetError, kingdoms.new_game, "game-of-kingdoms", setup=setup) == words


@pytest.mark.rule("part-way")
def test_part_way_has_no_deck_and_no_attacker_who_is_out():
    assert error(RulesetError, part_way, "", "R5", "R6") == TWO_HOLD
    words = error(RulesetError, kingdoms.new_game, "game-of-kingdoms", setup=GOOD | {"deck": DECK})
    assert "no use for setup['deck']" in words


@pytest.mark.parametrize(
    ("option", "good", "bad"),
    [
        ("players", (2, 6), (1, 7)),
        ("hand_size", (1, 20), (0, 27)),
        ("stalemate_rounds", (1, 100_000), (0, 100_001)),
    ],
)
def test_the_range_of_each_option(option, good, bad):
    for value in good:
        assert kingdoms.ruleset("game-of-kingdoms", **{option: value}).options[option] == value
    for value in bad:
        assert option in error(
            RulesetError, kingdoms.ruleset, "game-of-kingdoms", **{option: value}
        )


def test_the_deck_must_be_enough_for_the_hands():
    words = error(RulesetError, kingdoms.ruleset, "game-of-kingdoms", players=6, hand_size=7)
    assert words == "40 cards cannot make 6 hands of 7."


@pytest.mark.rule("rematch")
def test_the_loser_deals_the_rematch():
    game = play(part_way("R5", "B5", ""), "attack R5", "take")
    rematch = game.rematch(seed=7)
    assert (rematch.rules, rematch.setup) == (game.rules, SEED_7 | {"dealer": 1})
    assert dealt(players=3).resign(0).rematch(seed=7).setup["dealer"] == 0


@pytest.mark.rule("rematch")
@pytest.mark.parametrize(("given", "dealer"), [({}, 1), ({"dealer": 0}, 0)])
def test_after_a_draw_the_dealer_stays(given, dealer):
    game = kingdoms.new_game("game-of-kingdoms", setup=GOOD | {"stock": []} | given)
    assert play(game, "attack R5", "beat R5 with R6").rematch(seed=1).setup["dealer"] == dealer
