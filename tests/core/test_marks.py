import re
from xml.etree import ElementTree

import attrs
import pytest

import kingdoms
from kingdoms import Mark
from kingdoms.drawing.emblems import EMBLEMS
from tests.pictures import HOSTILE, SVG, elements, labels, marked, positions

GAMES = ["kingdomino", "game-of-kingdoms", "conquest", "test-noughts"]
PURSE = kingdoms.Key[int]("test-marks.purse", 0, public=True)
DEBT = kingdoms.Key[int]("test-marks.debt", 0, public=True)
SQUARES = [(row, column) for row in range(3) for column in range(3)]


@attrs.frozen
class Take(kingdoms.Action):
    square: tuple[int, int]

    def __str__(self):
        return "take {},{}".format(*self.square)


@attrs.frozen
class Board(kingdoms.State):
    taken: tuple = ()


@attrs.frozen
class Seen(kingdoms.View):
    taken: tuple


@kingdoms.base_game("test-noughts")
class Noughts(kingdoms.Ruleset[Board, Seen]):
    def start(self, setup):
        return Board()

    def to_move(self, state):
        return len(state.taken) % 2

    def offers(self, state):
        return [Take(square) for square in SQUARES if square not in state.taken]

    def apply(self, state, action):
        return state.replace(taken=(*state.taken, action.square))

    def outcome(self, state):
        return kingdoms.Outcome.ranked((0, 0), "full") if len(state.taken) == 9 else None

    def view(self, state, seat):
        return Seen(state.taken)

    def redeal(self, view, rng):
        return Board(view.taken)

    def marks_to_draw(self, view):
        for square in SQUARES:
            seat = view.taken.index(square) % 2 if square in view.taken else None
            yield Mark("" if seat is None else "XO"[seat], on=square, seat=seat)


def showing(game, marks):
    """The game with a variant that shows these marks, or those that a function makes of a view."""

    @kingdoms.variant(f"test-marks-{game}")
    class Showing(kingdoms.ruleset(game).makeup.game):
        def start(self, setup):
            return super().start(setup).put(PURSE, 41).put(DEBT, 43)

        def marks_to_draw(self, view):
            yield from super().marks_to_draw(view)
            yield from marks(view) if callable(marks) else marks

    return kingdoms.new_game(Showing, seed=1)


def words(svg):
    return " ".join(
        node.text for node in elements(svg) if node.tag in (SVG + "text", SVG + "title")
    )


@pytest.mark.parametrize("name", GAMES)
def test_every_kind_of_mark_is_in_the_text_the_picture_and_the_page(name):
    marks = [
        Mark("ducats", 37, seat=1),
        Mark("weather", "hail"),
        Mark("dragon", on=(0, 0), seat=0),
        Mark("stray", on="nowhere"),
        Mark("Windmill", 39, row="Market", text="Grinds"),
        Mark("Abbey", row="Built", seat=1),
    ]
    game = showing(name, marks)
    wanted = ["ducats 37", "weather hail", "dragon", "stray on nowhere", "Market", "Windmill"]
    wanted += ["39", "Grinds", "Seat 1, Built", "Abbey"]
    for moment in game, game.resign(0):
        for shown in (
            str(moment.view(0)),
            words(moment.view(0).svg()),
            kingdoms.replay_page(moment, 0),
        ):
            assert [each for each in wanted if each not in " ".join(shown.split())] == []


@pytest.mark.parametrize("name", GAMES)
def test_marks_keep_to_the_width_and_stay_text(name):
    long = "a very long name " * 9
    marks = [Mark(HOSTILE + "\x1b", HOSTILE, seat=0, emblem="<&"), Mark(long, long, seat=1)]
    marks += [Mark(f"{HOSTILE}{n}", row=HOSTILE, text=long + "\0") for n in range(9)]
    marks += [Mark(HOSTILE, HOSTILE, on=(0, 0), text=long), Mark(long, on=long)]
    view = showing(name, marks).view(0)
    assert max(map(len, str(view).splitlines())) < 80
    assert "\x1b" not in str(view)
    assert not elements(view.svg(), "script")
    assert HOSTILE in labels(view.svg())


@pytest.mark.parametrize("name", GAMES)
def test_what_the_marks_show_is_not_listed_again(name):
    view = showing(name, lambda view: [Mark("ducats", view.get(PURSE))]).view(0)
    for shown in str(view), words(view.svg()):
        assert "ducats 41" in shown
        assert PURSE.name not in shown
        assert DEBT.name in shown


@pytest.mark.parametrize("name", GAMES)
def test_a_labelled_key_is_a_counter_unless_a_mark_has_its_name(name):
    gold = kingdoms.Key("test-marks.gold", 7, public=True, per_seat=True, label="Gold")
    wish = kingdoms.Key("test-marks.wish", 0, secret=True, per_seat=True, label="Wish")
    tide = kingdoms.Key("test-marks.tide", 2, public=True, label="Tide")

    @kingdoms.variant(f"test-counters-{name}")
    class Counters(kingdoms.ruleset(name).makeup.game):
        def start(self, setup):
            return super().start(setup).put(gold[1], 19).put(wish[0], 71).put(wish[1], 83)

        def marks_to_draw(self, view):
            yield from super().marks_to_draw(view)
            if view.get(gold[1]):
                yield Mark("tide", "high" if view.get(tide) else "low")

    view = kingdoms.new_game(Counters, seed=1).view(0)
    panels = dict.fromkeys("01", "")
    for panel in elements(view.svg(), "g"):
        if panel.get("data-seat"):
            panels[panel.get("data-seat")] += " ".join(panel.itertext())
    for seat, wanted in ("0", ["Gold 7", "Wish 71"]), ("1", ["Gold 19", "Wish secret"]):
        assert all(each in panels[seat] and each in str(view) for each in wanted)
    for shown in str(view), words(view.svg()):
        assert ("tide high" in shown, "Tide" in shown, "83" in shown) == (True, False, False)


def test_a_field_is_listed_unless_a_row_has_its_name():
    assert "taken:" in str(showing("test-noughts", []))
    assert "taken:" not in str(showing("test-noughts", [Mark("none", row="Taken")]))


@pytest.mark.parametrize("name", GAMES)
def test_a_mark_can_be_clicked_only_while_its_word_is_legal(name):
    def marks(view):
        verb = str(view.legal_actions[0]).split()[0] if view.legal_actions else "idle"
        return [Mark(verb.title(), row="Row"), Mark("Other", row="Row"), Mark("b", word=verb)]

    game = showing(name, marks)
    verb = str(game.legal_actions[0]).split()[0]
    svg = game.view(game.to_move).svg()
    assert [node.get("data-pick") for node in elements(svg)].count(verb) == 2
    assert "other" not in marked(svg) | marked(svg, "data-word")
    assert not marked(game.view(None).svg())


def holder(svg, title):
    """The titles of the smallest group that has more to it than the token of that title."""
    groups = [[t.text for t in g.iter(SVG + "title")] for g in elements(svg, "g")]
    return min((titles for titles in groups if title in titles and titles[1:]), key=len)


def test_a_token_lies_on_its_piece():
    view = showing("game-of-kingdoms", lambda v: [Mark("curse", on=str(min(v.hand)))]).view(0)
    assert any(min(view.hand).name in title for title in holder(view.svg(), "curse"))
    view = showing("kingdomino", [Mark("dragon", on=(0, 0), seat=1)]).view(0)
    assert holder(view.svg(), "dragon") == ["castle", "dragon"]
    panels = {g.get("data-seat"): ElementTree.tostring(g) for g in elements(view.svg(), "g")}
    assert [b"dragon" in panels[seat] for seat in "01"] == [False, True]


def test_a_mark_on_a_domino_goes_with_it():
    view = showing("kingdomino", lambda v: [Mark("toll", on=v.columns[1][0].domino)]).view(0)
    assert re.search(rf"{view.columns[1][0].domino.number}\[.{{6}}\] toll, free", str(view))
    assert len(holder(view.svg(), "toll")) <= 4


def test_tokens_on_rows_and_columns_make_a_board():
    game = kingdoms.new_game("test-noughts").play("take 1,1").play("take 0,2")
    assert str(game).splitlines()[-5:] == [
        "     0  1  2",
        "  0  .  .  o",
        "  1  .  x  .",
        "  2  .  .  .",
        "Key: o O of Seat 1  x X of Seat 0",
    ]
    assert marked(game.view(0).svg()) == {"0,0", "0,1", "1,0", "1,2", "2,0", "2,1", "2,2"}


@pytest.mark.parametrize(
    ("mark", "emblem"),
    [(Mark("Coins"), "coin"), (Mark("red flag"), "flag"), (Mark("x", emblem="Ship"), "ship")],
)
def test_a_mark_bears_the_emblem_of_its_name(mark, emblem):
    svg = showing("test-noughts", [mark]).view(0).svg()
    assert [name for name in EMBLEMS if EMBLEMS[name].outline in svg] == [emblem]


@pytest.mark.parametrize(
    ("mark", "reason"),
    [
        ("coins", "must yield a Mark, not 'coins'"),
        (Mark("a", seat=2), "is for no seat: 2"),
        (Mark("a", emblem="sheeep"), "Did you mean 'sheep'"),
        (Mark("a", emblem="a b c d"), "one to three emblems"),
        (Mark("a", colour='red" onload="x'), "A colour is #rrggbb"),
    ],
)
def test_a_wrong_mark_is_refused_by_the_text_and_the_picture(mark, reason):
    view = showing("test-noughts", [mark]).view(0)
    for draw in view.__str__, view.svg:
        with pytest.raises(kingdoms.RulesetError, match=reason):
            draw()


@pytest.mark.parametrize("name", GAMES[:3])
def test_a_page_can_find_each_seats_panel(name):
    svg = list(positions(name, players=3))[9].view(1).svg()
    assert marked(svg, "data-seat") == {"0", "1", "2"}
    assert all("data-part" in node.attrib for node in elements(svg) if node.get("data-seat"))
