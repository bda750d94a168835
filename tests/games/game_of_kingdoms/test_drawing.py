import re

import kingdoms
from tests.pictures import labels, marked, positions

CARD = re.compile(r"\b[RBGY](?:\d+|[NQKH])\b")


def test_exactly_the_cards_that_a_seat_may_see_are_drawn():
    for game in list(positions("game-of-kingdoms+ruthless", players=3))[:80:8]:
        for view in game.view(0), game.view(None):
            table = [card for pair in view.table for card in pair[:2]]
            known = [card for cards in view.known for card in cards]
            visible = {str(card) for card in [*view.hand, *known, *table, view.turned] if card}
            assert {*CARD.findall(str(view))} == visible
            assert {*CARD.findall(" ".join(labels(view.svg())))} == visible


def test_a_hand_of_twenty_fits_and_can_be_clicked():
    game = kingdoms.new_game("game-of-kingdoms", hand_size=20, seed=1)
    view = game.view(game.to_move)
    assert marked(view.svg()) == {str(card) for card in view.hand}
    assert max(map(len, str(view).splitlines())) < 80
    assert str(view).count("-*-") == len(view.hand.of_colour(view.trump))


def test_a_defender_can_click_the_attack_and_ask_about_any_other_card():
    game = kingdoms.new_game("game-of-kingdoms", seed=2)
    game = game.play(game.legal_actions[0])
    view = game.view(game.to_move)
    usable = {*CARD.findall(" ".join(map(str, view.legal_actions)))}
    assert str(view.table[0].attack) in usable == marked(view.svg())
    assert marked(view.svg(), "data-word") == {str(card) for card in view.hand} - usable
