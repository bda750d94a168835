"""Games that write no `encode`: their fields, keys, questions and pieces as numbers."""

import enum
from random import Random
from typing import Annotated, Literal, NamedTuple

import attrs
import pytest

import kingdoms
from docs.examples.auction import Auction
from docs.examples.go_fish import GoFish
from docs.examples.hearts import CARDS, Card
from docs.examples.pig import Pig
from kingdoms import (
    Badge,
    Between,
    Counters,
    Deck,
    Hands,
    Key,
    Longest,
    Outcome,
    PerSeat,
    Pile,
    Public,
    Row,
    RulesetError,
    Seat,
    action,
    need,
    put,
)
from kingdoms.encoding import trials
from kingdoms.encoding.encoder import Encoder
from kingdoms.games.conquest import Conquest

pytestmark = pytest.mark.usefixtures("own_names")


class Colour(enum.Enum):
    RED = 1
    BLUE = 2


class Side(enum.Flag):
    LEFT = 1
    RIGHT = 2


class Square(NamedTuple):
    row: int
    column: int


@attrs.frozen
class Pawn:
    owner: Seat
    is_king: bool


def holding(kind, *values, piece=None):
    """The first view of seat 1 of three, in a game whose one field takes these values in turn."""

    @attrs.frozen
    class State(kingdoms.State):
        thing: Public[kind]
        moves: int = 0

    @kingdoms.base_game("test-holding")
    class Holding(kingdoms.Ruleset):
        """One field changes."""

        players: int = 3
        PIECE = piece

        def player_counts(self):
            return [3]

        def start(self, setup):
            return State(values[0])

        def to_move(self, state):
            return 0

        @action("Seat {seat} goes on.")
        def go(self, state):
            return State(values[state.moves + 1], state.moves + 1)

        def outcome(self, state):
            return Outcome.ranked([0, 0, 0], "end") if state.moves == len(values) - 1 else None

    return kingdoms.new_game(Holding).view(1)


def rows(view):
    return {name: [*row] for name, row in view.rules.encode(view).items()}


@pytest.mark.parametrize(
    ("kind", "values", "row"),
    [
        (bool, [True], [1]),
        (int, [-3], [1, 0, 3]),
        (int, [258], [0, 0, 1, 2]),
        (int | None, [0, None], [1, 0, 0, 0]),
        (Annotated[int, Between(-2, 2)], [1], [3]),
        (Seat, [0], [0, 0, 1]),
        (Seat | None, [None], [0, 0, 0]),
        (Seat | Literal["draw"], ["draw", 1], [0, 0, 0, 1]),
        (PerSeat[bool], [(True, False, False)], [0, 0, 1]),
        (PerSeat[Seat], [(0, 1, 1)], [1, 0, 0, 1, 0, 0, 0, 0, 1]),
        (Colour, [Colour.BLUE], [0, 1]),
        (Side, [Side.LEFT | Side.RIGHT], [1, 1]),
        (Literal["x", "o", None], ["o", None], [0, 1]),
        (tuple[Colour | None, ...], [(None, Colour.RED)], [0, 0, 1, 0]),
        (tuple[bool, ...], [(False,), (), (True, True)], [1, 0, 0, 0]),
        (Annotated[tuple[Seat, ...], Longest(2)], [(2,)], [0, 1, 0, 0, 0, 0]),
        (Annotated[tuple[Square, ...], Between(0, 7)], [(Square(3, 4),)], [3, 4]),
        (tuple[bool, Colour], [(True, Colour.RED)], [1, 1, 0]),
        (frozenset[Seat], [frozenset({0, 1})], [1, 0, 1]),
        (frozenset[Square], [frozenset({(0, 1)}), frozenset({(1, 0)})], [0, 1, 0, 0]),
        (Annotated[frozenset[int], Longest(1)], [frozenset({9})], [1, 0, 0, 9]),
        (Pawn | None, [Pawn(2, True)], [1, 0, 1, 0, 1]),
        (tuple, [(Colour.BLUE, None)], [0, 1, 0, 0]),
    ],
)
def test_a_field_is_encoded_by_its_type_from_the_viewing_seat(kind, values, row):
    head = {"seat": [0, 1, 0]}
    found = rows(holding(kind, *values))
    assert [*found] == ["seat", "to_move", "ranks", "thing"]
    assert found.items() >= (head | {"thing": row}).items()


@pytest.mark.parametrize(
    ("kind", "values", "advice"),
    [
        (str, ["x", "o"], "Literal['o', 'x']"),
        (float, [0.5], "define `encode`"),
        (tuple[int, ...], [()], "Longest(n)"),
        (tuple[int, ...], [(0,) * n for n in range(trials.MOST_ACTIONS + 5)], "Longest(n)"),
        (Annotated[tuple[int, ...], Longest(1)], [(), (1, 2)], "Longest(n)"),
        (Annotated[int, Between(0, 5)], [0, 6], "Between(least, most)"),
        (frozenset[int], [frozenset()], "Between(least, most)"),
        (Seat, [0, -1], "Seat | None"),
        (PerSeat[int], [(0, 0)], "in place of `PerSeat`"),
        (int, [0, None], "add that to its type"),
        (Colour, [Colour.RED, None], "does not list"),
        (tuple[int, ...], [[1]], "use tuples"),
    ],
)
def test_what_cannot_be_encoded_is_refused_at_once_with_the_remedy(kind, values, advice):
    with pytest.raises(RulesetError, match="field 'thing'") as raised:
        Encoder(holding(kind, *values).rules)
    assert advice in str(raised.value)


@pytest.mark.parametrize(
    ("kind", "usual", "rare"), [(int, 1, 70_000), (tuple[bool, ...], (True,), (True, True))]
)
def test_a_value_that_no_trial_met_is_never_cut_down(kind, usual, rare):
    with pytest.raises(RulesetError, match=r"field 'thing'.*Annotated"):
        rows(holding(kind, usual).replace(thing=rare))


def test_a_card_of_a_declared_deck_is_a_mark():
    assert rows(holding(Card | None, CARDS[1], piece=Deck("deck", CARDS[:3])))["thing"] == [0, 1, 0]


def test_no_name_hides_another_row():
    found = rows(holding(bool, True, piece=Counters("thing", 2, most=9)))
    assert (found["field thing"], found["thing"]) == ([1], [2, 2, 2])
    assert rows(holding(bool, True, piece=Counters("ranks", 2, most=9)))["piece ranks"] == [2, 2, 2]


@attrs.frozen
class Columns(kingdoms.State):
    columns: Public[tuple[tuple[int, ...], ...]] = ((),) * 7
    turn: Public[int] = 0


@kingdoms.base_game("test-four")
class Four(kingdoms.Ruleset):
    """Four in a line win."""

    def start(self, setup):
        return Columns()

    def to_move(self, state):
        return state.turn

    @action(
        "Seat {seat} drops.",
        need("room", "Full.", lambda state, column: len(state.columns[column]) < 6),
        column=range(7),
    )
    def drop(self, state, seat, column):
        return Columns(put(state.columns, column, (*state.columns[column], seat)), 1 - seat)

    def outcome(self, state):
        cells = [(x, y, s) for x, each in enumerate(state.columns) for y, s in enumerate(each)]
        own = sum(1 << 7 * x + y for x, y, seat in cells if seat != state.turn)
        if any(own & own >> n & own >> 2 * n & own >> 3 * n for n in (1, 6, 7, 8)):
            return Outcome.ranked([state.turn, 1 - state.turn], "line")
        return Outcome.ranked([0, 0], "full") if len(cells) == 42 else None


def walk(rules, seeds=3, **options):
    for seed in range(seeds):
        game, rng = kingdoms.new_game(rules, seed=seed, **options), Random(seed)
        while game.outcome is None:
            yield (game := game.play(rng.choice(game.legal_actions)))


def test_columns_that_grow_get_room_for_what_the_rules_allow():
    games = [*walk(Four, 10)]
    encoder = Encoder(games[0].rules)
    assert encoder.lengths["columns"] == 7 * 6 * 4
    assert len({encoder.encode(game.view(0)) for game in games}) == len({g.state for g in games})


def bazaar(game=Pig):
    @kingdoms.variant("test-bazaar")
    class Bazaar(game):
        """Each action moves some pieces."""

        WARES = Deck("wares", "aabbbcde")
        HELD = Hands("hand", WARES)
        SHOP = Row("shop", WARES, 2)
        HEAP = Pile("heap", WARES, face="top")
        COINS = Counters("resources", 1)
        STASH = Counters("stash", most=9, secret=True)
        CROWN = Badge("crown")
        LAST = Key[Seat | None]("last", None, public=True)
        BET = Key("bet", 0, per_seat=True, secret=True, face_down=True, between=(0, 3))
        UNSEEN = Key[int]("unseen-count", 0)

        def apply(self, state, action):
            seat, count = self.to_move(state), state.get(self.UNSEEN) + 1
            state = super().apply(state, action).put(self.UNSEEN, count).put(self.LAST, seat)
            if count % 3:
                return self.STASH[seat].earn(self.COINS[seat].earn(self.CROWN.give(state, seat)))
            state = state.put(self.BET[seat], count % 4)
            state = self.BET[seat].reveal(state, 0) if count > 9 else state
            state = self.HELD[seat].draw(self.WARES.peek(state, seat, 2), self.WARES)
            if len(hand := state.get(self.HELD[seat])) > 1:
                state = self.HELD[seat].play(state, hand[0], self.HEAP)
            return state

    return Bazaar


def test_pieces_are_encoded_as_the_seat_knows_them():
    game = kingdoms.new_game(bazaar(), seed=1, setup={"wares": [*"baceabbd"], "chance": [2, 2, 2]})
    game = game.play("roll").play("roll").play("roll")
    own, other = rows(game.view(0)), rows(game.view(1))
    assert own["shop known"] == other["shop known"] == [1, 1, 0, 0, 0]
    assert own["shop order"] == [2, 0, 1, 0, 0, 0, 0, 0]
    assert (own["wares order"], other["wares order"]) == ([0] * 7 + [1], [0] * 8)
    assert (own["hand size"], other["hand size"]) == ([1, 0], [0, 1])
    assert (own["hand known"], other["hand known"]) == ([0, 0, 1] + [0] * 7, [0] * 10)
    assert other["hand possible"] == [0] * 5 + [1, 2, 1, 1, 1]
    assert (own["crown"], other["crown"], other["last"]) == ([1, 0], [0, 1], [0, 1])
    assert (own["resources"], other["resources"]) == ([0, 3, 0, 1], [0, 1, 0, 3])


@pytest.mark.parametrize("make", [lambda: GoFish, lambda: Auction, bazaar])
def test_rows_show_all_of_a_view_and_nothing_else(make):
    shown = {}
    for game in [*walk(make(), 2)][:80]:
        view = game.view(game.number % 2)
        line, said = str(rows(view)), view.to_dict() | {"legal_actions": None}
        assert shown.setdefault(line, said) == said
        if game.outcome is None:
            assert str(rows(view.sample(Random(1)).view(view.seat))) == line


def test_a_hand_written_view_is_encoded_by_its_own_fields():
    @attrs.frozen
    class Seen(kingdoms.View):
        own: int

    @kingdoms.variant("test-own-bank")
    class OwnBank(Pig):
        """Only your own bank shows."""

        def view(self, state, seat):
            return Seen(self.scores(state)[seat or 0])

        def redeal(self, view, rng):
            raise NotImplementedError

    view = kingdoms.new_game(OwnBank, setup={"chance": [5]}).play("roll").play("hold").view(0)
    assert [*rows(view).items()][3] == ("own", [0, 0, 5])
    assert Encoder(view.rules).layout_of_states is None


def test_hand_written_rows_come_first_and_replace_those_of_the_fields():
    @kingdoms.variant("test-by-hand")
    class ByHand(GoFish):
        """It has a row of its own."""

        def encode(self, view):
            return {"mine": [7]}

    assert [*rows(kingdoms.new_game(ByHand, seed=1).view(0))][:2] == ["mine", "pond size"]


def test_a_piece_with_the_name_of_a_row_keeps_its_own():
    found = rows(kingdoms.new_game(bazaar(Conquest), seed=1).view(0))
    assert found["piece resources"] == [0, 1, 0, 1] != found["resources"]


@pytest.mark.parametrize(
    "make", [lambda: Four, lambda: Auction, lambda: GoFish, bazaar, lambda: bazaar(Conquest)]
)
def test_a_batch_gives_what_the_views_give(make, monkeypatch):
    pytest.importorskip("gymnasium")
    from kingdoms.adapters.gymnasium import _shard
    from tests.adapters.test_batches import compare

    monkeypatch.setattr(_shard, "FEWEST_IN_A_BATCH", 1)
    assert compare(make(), 50, count=2)
