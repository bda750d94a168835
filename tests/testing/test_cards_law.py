"""The kit passes rules that say what their cards give away, and fails those that do not."""

import re
from random import Random

import attrs
import pytest
from jsonschema import Draft202012Validator

import kingdoms
from docs.examples import go_fish, hearts  # noqa: F401
from kingdoms import (
    Badge,
    Counters,
    Deck,
    Hands,
    IllegalAction,
    Key,
    Outcome,
    Pile,
    Public,
    Question,
    Row,
    action,
    among,
    need,
)
from kingdoms.games.conquest import Conquest
from kingdoms.games.game_of_kingdoms import GameOfKingdoms
from kingdoms.games.kingdomino import Kingdomino
from kingdoms.testing import check, checking

CARDS = range(1, 9)
OWN = among("own", "Not yours.", card=lambda self, state, seat: state.get(self.HAND[seat]))


@pytest.fixture(autouse=True)
def _few_games(monkeypatch, tmp_path):
    monkeypatch.setattr(checking, "GAMES", 6)
    monkeypatch.setattr(checking, "SHORTENING", 0)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))


@attrs.frozen
class State(kingdoms.State):
    turn: Public[int] = 0
    said: Public[int] = 0


@kingdoms.base_game("test-burying")
class Burying(kingdoms.Ruleset):
    """Each seat buries its cards, one a turn."""

    DECK = Deck("deck", CARDS)
    HAND = Hands("hand", DECK)
    GRAVE = Pile("grave", DECK)

    def player_counts(self):
        return [2]

    def start(self, setup):
        return self.DECK.deal(State(), self.HAND, 3)

    def to_move(self, state):
        return state.turn

    @action("Seat {seat} buries a card.", OWN, card=CARDS)
    def bury(self, state, seat, card):
        state = self.HAND[seat].play(state, card, self.GRAVE).replace(turn=1 - seat)
        return self.buried(state, seat, card)

    def buried(self, state, seat, card):
        return state

    def outcome(self, state):
        is_over = not state.get(self.HAND[state.turn])
        return Outcome.ranked([0, 0], "buried") if is_over else None


LEAKS, SOUND = {}, []


def leaks(words):
    def register(cls):
        LEAKS[name := f"test-burying-{cls.__name__.lower()}"] = words
        return kingdoms.variant(name)(cls)

    return register


def sound(cls):
    SOUND.append(name := f"test-burying-{cls.__name__.lower()}")
    return kingdoms.variant(name)(cls)


@attrs.frozen
class Noticed(kingdoms.Event):
    card: int


@leaks("an event tells of cards that .* 'Seat 0 hides")
class Sentence(Burying):
    @action("Seat {seat} hides {card}.", OWN, card=CARDS)
    def hide(self, state, seat, card):
        return self.HAND[seat].play(state, card, self.GRAVE)


@leaks("an event tells of cards that .* 'Noticed")
class Telling(Burying):
    def buried(self, state, seat, card):
        self.tell(Noticed(state.get(self.DECK)[-1]))
        return state


@leaks("the view's `said` changes with cards")
class Chosen(Burying):
    def buried(self, state, seat, card):
        return state.replace(said=card % 2)


@leaks("the view's `test-burying.top` changes with cards")
class Copied(Burying):
    TOP = Key("test-burying.top", 0, public=True)

    def buried(self, state, seat, card):
        return state.put(self.TOP, state.get(self.DECK)[-1])


@leaks("At the start, the view's `said` changes")
class Trump(Burying):
    def start(self, setup):
        state = super().start(setup)
        return state.replace(said=state.get(self.DECK)[0])


@leaks("The view's `said` changes with cards")
class Viewed(Burying):
    def view(self, state, seat):
        return super().view(state, seat).replace(said=sum(state.get(self.HAND[1])))

    def redeal(self, view, rng):
        return State.of(view)


@leaks("Which actions are legal changes with cards")
class Offered(Burying):
    @action(
        "Seat {seat} gives up.",
        need("behind", "No.", lambda self, state, seat: state.get(self.DECK)[-1] > 4),
    )
    def concede(self, state, seat):
        return self.GRAVE.draw(state, self.HAND[seat], 3)


@leaks("is refused as .* by cards that seat . does not know")
class Refused(Burying):
    def explain(self, state, action):
        return IllegalAction("elsewhere", f"The deck has {state.get(self.DECK)}.")


@leaks("At the start, who is to act changes")
class Lowest(Burying):
    def start(self, setup):
        state = super().start(setup)
        return state.replace(turn=int(state.get(self.HAND[1]) < state.get(self.HAND[0])))


@leaks("After .*, who is to act changes")
class Again(Burying):
    def buried(self, state, seat, card):
        return state if 8 in state.get(self.HAND[1 - seat]) else state.replace(turn=seat)


@sound
class ShownLowest(Lowest):
    def start(self, setup):
        state = super().start(setup)
        return self.HAND[state.turn].show(state, state.get(self.HAND[state.turn])[0])


@sound
class Answered(Burying):
    def buried(self, state, seat, card):
        theirs = self.HAND[1 - seat]
        if 8 in state.get(theirs):
            return theirs.show(state, 8).replace(said=1)
        return theirs.lacks(state, 8).replace(turn=seat, said=0)


@sound
class Bluff(Burying):
    @action("Seat {seat} calls it {claim}.", OWN, card=CARDS, claim=range(3))
    def bluff(self, state, seat, card, claim):
        return self.HAND[seat].play(state, card, self.GRAVE).replace(said=claim)


@sound
class Blind(Burying):
    @action("Seat {seat} takes card {spot} of the deck.", spot=range(2))
    def trade(self, state, seat, spot):
        state = self.HAND[seat].swap(self.DECK.peek(state, seat, at=spot), None, self.DECK, spot)
        return self.GRAVE.draw(state, self.HAND[seat])


@sound
class Bids(Burying):
    BID = Question("test-burying.bid", "bid", sealed=True)
    COINS = Counters("test-burying.coins", 1, most=9, secret=True)

    def buried(self, state, seat, card):
        return self.BID.ask(state, 0, 1) if seat == 0 else state

    @action("Seat {seat} bids {amount}.", amount=range(3), answers=BID)
    def bid(self, state, seat, amount):
        return self.COINS[seat].earn(state, amount)


@sound
class Gifts(Burying):
    COINS = Counters("test-burying.coins", 1, most=9, secret=True)

    @action(
        "Seat {seat} gives seat {other} a coin.",
        need("once", "Only once.", lambda state: not state.said),
        other=[0, 1],
    )
    def give(self, state, other):
        return self.COINS[other].earn(state, show=True).replace(said=1)


@attrs.frozen
class Guarded(State):
    code: int = 0


@attrs.frozen
class GuardedView(kingdoms.View):
    turn: int
    said: int
    code: int | None


@sound
class ByHand(Burying):
    """Seat 0 has a secret that is no piece."""

    def start(self, setup):
        return self.DECK.deal(Guarded(code=setup.number("code", 5)), self.HAND, 3)

    def view(self, state, seat):
        return GuardedView.of(state, code=state.code if seat == 0 else None)

    def redeal(self, view, rng):
        return Guarded.of(view, code=rng.randrange(5) if view.code is None else view.code)


@sound
class Drafted(ByHand):
    def buried(self, state, seat, card):
        return self.HAND.pass_(self.GRAVE.show(state)) if seat else state


@kingdoms.variant("test-burying-dealt-again")
class DealtAgain(Burying):
    def redeal(self, view, rng):
        return self.DECK.shuffle(self.DECK.take(State.of(view), self.GRAVE))


@kingdoms.variant("test-burying-later-leak")
class LaterLeak(Burying):
    def start(self, setup):
        state = super().start(setup)
        if setup.last:
            self.tell(Noticed(state.get(self.DECK)[-1]))
        return state


@kingdoms.variant("test-burying-later-roll")
class LaterRoll(ByHand):
    def start(self, setup):
        state = super().start(setup)
        if setup.last:
            self.tell(Noticed(state.code))
        return state


@kingdoms.variant("test-burying-counted")
class Counted(Burying):
    """The result tells of cards that nobody saw, and a secret lasts from game to game."""

    SAVED = Counters("test-burying.saved", most=9, secret=True, lasts=True)

    def buried(self, state, seat, card):
        return self.SAVED[seat].earn(state, card % 2)

    def outcome(self, state):
        return super().outcome(state) and Outcome.ranked(state.get(self.DECK), "counted")


def add_omens(name, game):
    @kingdoms.variant(name)
    class Omens(game):
        OMENS = Deck("test.omen-deck", ["sun", "moon", "star"] * 3)
        SKY = Row("test.sky", OMENS, 2)
        KEPT = Hands("test.kept", OMENS)
        LUCK = Counters("test.luck", 1, most=20)
        CHARM = Badge("test.charm")

        @action(
            "Seat {seat} reads an omen.",
            need("two-omens", "No more.", lambda self, state, seat: not state.get(self.KEPT[seat])),
        )
        def read_omen(self, state, seat):
            state = self.KEPT[seat].draw(self.OMENS.peek(state, seat, 2), self.OMENS)
            state = self.OMENS.shuffle(self.KEPT[seat].draw(state, self.SKY, at=0))
            return self.CHARM.give(self.LUCK[seat].earn(state, 2), seat)


add_omens("test-omens-kingdomino", Kingdomino)
add_omens("test-omens-cards", GameOfKingdoms)
add_omens("test-omens-conquest", Conquest)


@pytest.mark.parametrize(("name", "words"), LEAKS.items())
def test_a_leak_is_named_with_its_cure(name, words):
    with pytest.raises(AssertionError) as raised:
        check(name)
    message = " ".join(str(raised.value).split())
    raised.match("^The law 'cards' is broken")
    assert re.search(words, message), message
    assert "say so with `show`, `peek` or `lacks`" in message


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["test-burying", *SOUND])
def test_what_a_rule_declares_is_no_leak(name):
    check(name)


def test_a_view_and_a_redeal_by_hand_forget_no_passed_hand_and_deal_no_discard_again():
    game = kingdoms.new_game("test-burying-drafted", setup={"deck": [*map(str, CARDS)]})
    view, rng = game.play("bury 1").play("bury 2").view(0), Random(0)
    assert view.get(Burying.HAND[1]) == (3, 5)
    for state in (view.sample(rng).state for _ in range(20)):
        assert (state.get(Burying.GRAVE), state.get(Burying.HAND[1])) == ((1, 2), (3, 5))


def test_a_redeal_cannot_move_declared_cards():
    with pytest.raises(AssertionError, match=r"`redeal`\sleave\sit\sout"):
        check("test-burying-dealt-again")


@pytest.mark.parametrize(
    ("name", "law"), [("test-burying-later-leak", "cards"), ("test-burying-later-roll", "secrecy")]
)
def test_a_leak_in_a_later_deal_of_a_match_is_found(name, law):
    with pytest.raises(AssertionError, match=f"(?s)^The law '{law}' is broken.*At the start"):
        check(f"{name}+match")


@pytest.mark.filterwarnings("error")
def test_the_result_of_a_game_in_a_match_may_tell_of_hidden_cards():
    check("test-burying-counted+match")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("test-omens-kingdomino", {"players": 3, "size": 3}),
        ("test-omens-cards", {"players": 2}),
        ("test-omens-conquest", {"players": 2, "rounds": 3}),
    ],
)
def test_games_and_variants_with_pieces_keep_every_law(name, options):
    check(name, **options)


def validator(rules, name):
    return Draft202012Validator(
        {"$defs": kingdoms.schema(rules)["$defs"], "$ref": f"#/$defs/{name}"}
    )


@pytest.mark.parametrize("name", ["hearts+match", "go-fish", "test-omens-kingdomino"])
def test_pieces_and_their_events_fit_the_schema(name):
    game, rng = kingdoms.new_game(name, seed=1), Random(1)
    for _ in range(14):
        omens = [each for each in game.legal_actions if "omen" in str(each)]
        game = game.play(rng.choice(omens or game.legal_actions))
    validator(game.rules, "View").validate(game.view(0).to_dict())
    events = validator(game.rules, "Event")
    for event in {type(each): each for each in game.events(0)}.values():
        events.validate(event.to_dict())


def test_the_schema_knows_a_decks_cards():
    game = kingdoms.new_game("test-burying", seed=1)
    view, dealt = game.view(0).to_dict(), game.events(0)[0].to_dict()
    views, events = validator(game.rules, "View"), validator(game.rules, "Event")
    assert views.is_valid(view)
    assert events.is_valid(dealt)
    assert not events.is_valid(dealt | {"cards": [9]})
    view["extras"]["hand"][1]["possible"].append(None)
    assert not views.is_valid(view)
    assert "CountersChangedEvent" not in kingdoms.schema(game.rules)["$defs"]


def test_the_schema_has_the_standings_of_a_match_alone():
    game = kingdoms.new_game("test-burying+match", seed=1)
    views, events = validator(game.rules, "View"), validator(game.rules, "Event")
    while not game.is_over:
        game = game.play(game.legal_actions[0])
    ends = [each for each in game.events(0) if isinstance(each, kingdoms.GameEnded)]
    events.validate(ends[-1].to_dict())
    views.validate(game.undo().view(0).to_dict())
    views.validate(view := game.view(0).to_dict())
    view["extras"]["match"]["wins"] = "none"
    assert not views.is_valid(view)
    assert "GameEndedEvent" not in kingdoms.schema("kingdomino")["$defs"]
