import kingdoms
from kingdoms.games.kingdomino import (
    Bonus,
    Domino,
    Kingdom,
    Kingdomino,
    Pieces,
    Place,
    Terrain,
    Token,
)
from tests.pictures import HOSTILE, elements, labels, marked, positions


def test_each_crown_is_drawn():
    svg = Kingdom.parse("C W1 M3\nL G2 .")._repr_svg_()
    assert [shape.get("class") for shape in elements(svg, "path")].count("crown") == 6
    assert "mine, 3 crowns" in [title.text for title in elements(svg, "title")]


def test_every_placement_and_claim_can_be_clicked():
    for game in list(positions("kingdomino"))[::5]:
        view = game.view(game.to_move)
        words = {word for action in view.legal_actions for word in str(action).split()[1:]}
        assert marked(view.svg()) == words


def test_the_mover_sees_coordinates_free_squares_and_both_columns():
    setup = {"kingdoms": ["C W1 W W W", "C"], "deck": [1, 7, 13, 48], "kings": [0, 1, 1, 0]}
    assert str(kingdoms.new_game("kingdomino", setup=setup).view(0)).splitlines() == [
        "Seat 0 (you): 4     Seat 1: 0",
        "    0  1  2  3  4       0",
        "-2  +  +  +  +  +    0  C",
        "-1  +  +  +  +  +",
        " 0  C  W1 W  W  W",
        " 1  +  +  +  +  +",
        " 2  +  +  +  +  +",
        "Place:  1[ W  W ] seat 0  7[ L  L ] seat 1 13[ W  F ] seat 1 48[ W  M3] seat 0",
        "Seat 0 (you) to place 1 (W W). 0 to be dealt. Discards: 8, 10.",
    ]


@kingdoms.variant("test-drawn-set")
class OtherSet(Kingdomino):
    def player_counts(self):
        return (5,)

    def dominoes(self):
        return [Domino.parse(100 + n, "L3 S") for n in range(60)]

    def bonuses(self, state, seat):
        yield Bonus(HOSTILE, -7)

    def placements(self, kingdom, domino):
        return (
            [Place((0, 3), (0, 4))] if not kingdom.squares else super().placements(kingdom, domino)
        )


def test_a_users_set_bonus_and_placements_need_no_code():
    first, *_, last = positions(OtherSet, players=5)
    view = first.view(first.to_move)
    assert marked(view.svg()) == {"0,3", "0,4"}
    assert {HOSTILE, "-7", str(view.domino.number)} <= {*labels(view.svg())}
    assert f"{HOSTILE} -7 (all)" in str(view)
    assert str(last).count(HOSTILE) == str(last).count("total") == 5


EMBER = Token("ember", "fire", crowns=1)
SET = Pieces(
    Terrain.new("tundra", colour="silver", crown=EMBER),
    Terrain.new("volcano", colour="#533", crown=Token("crater")),
    Token("ogre", "giant", crowns=-1),
    Token("mill", "house", crowns=2, text="grinds"),
    castle="hut",
)


@kingdoms.variant("test-drawn-pieces")
class OwnPieces(Kingdomino):
    pieces = SET

    def dominoes(self):
        return [*super().dominoes(), SET.domino("A", "T F+mill", "ogre", "toll")]


def own_table():
    grids = ["C M3+ogre W1+ogre\nT2 V3 G+mill", "C"]
    setup = {"kingdoms": grids, "deck": ["A", 1, 2, 3], "kings": [1, 0, 1, 0]}
    return kingdoms.new_game(OwnPieces, setup=setup).view(0)


def test_own_terrains_tokens_and_labels_are_drawn_with_the_crowns_that_count():
    svg = own_table().svg()
    titles = [title.text for title in elements(svg, "title")]
    assert {"hut", "mine, 2 crowns", "wheat", "tundra, 2 embers", "volcano, 3 craters"} <= {*titles}
    assert [titles.count(name) for name in ("ogre", "mill: grinds", "toll")] == [3, 2, 1]
    assert [shape.get("class") for shape in elements(svg)].count("crown") == 2 + 2 + 3 + 2 + 2
    assert {"A", "T"} <= {*labels(svg)}


def test_the_text_gives_each_token_a_letter_and_a_key():
    lines = [line.split() for line in str(own_table()).splitlines()]
    assert ["0", ".", ".", "C", "M2o", "Wo", ".", "."] in [line[:8] for line in lines]
    assert ["1", ".", ".", "T2", "V3", "G2m", ".", "."] in [line[:8] for line in lines]
    assert "A[ T   F2m] ogre, toll, seat 1" in str(own_table())
    assert "Key: m mill: grinds  o ogre" in str(own_table())


RAID = kingdoms.Question("test-raid", "raid or pay")


@kingdoms.variant("test-drawn-raid")
class Raiding(Kingdomino):
    def start(self, setup):
        return RAID.ask(super().start(setup), 0)

    @kingdoms.action("Raid.", rival=[1], square=[(0, 0)], answers=RAID)
    def raid(self, state, rival, square):
        return state

    @kingdoms.action("Pay.", gold=[2, 5], answers=RAID)
    def pay(self, state, gold):
        return state

    @kingdoms.action("Burn.", domino=[3], answers=RAID)
    def burn(self, state, domino):
        return state


def test_a_number_is_clicked_only_on_the_thing_that_it_stands_for():
    svg = kingdoms.new_game(Raiding, setup={"deck": range(1, 49)}).view(0).svg()
    picks = [
        (panel.get("data-seat"), node.get("data-pick"))
        for panel in elements(svg)
        for node in panel.iter()
        if "data-part" in panel.attrib and node.get("data-pick")
    ]
    assert picks == [(None, "3"), ("1", "0,0"), ("1", "1")]


def test_a_bonus_that_is_earned_twice_is_added_up():
    @kingdoms.variant("test-drawn-twice")
    class Twice(Kingdomino):
        def bonuses(self, state, seat):
            return [Bonus("quest", 5)] * 2 * seat

    assert "Bonus: quest +10 (seat 1)\n" in str(kingdoms.new_game(Twice, seed=1))
