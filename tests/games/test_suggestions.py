"""Every use that the table of the hooks of every game suggests."""

from random import Random

import attrs
import pytest

import kingdoms
from kingdoms import IllegalAction, Key, Mark, Outcome, Prompt, RulesetError
from kingdoms.bots import bot
from kingdoms.encoding.encoder import Encoder
from kingdoms.encoding.numbering import Numbering
from kingdoms.games.game_of_kingdoms import Attack, Cards, Drew, GameOfKingdoms, Take, Took
from kingdoms.games.kingdomino import Claim, Kingdomino
from kingdoms.testing import check
from tests.games.game_of_kingdoms.table import dealt, part_way
from tests.games.kingdomino.table import ended, in_order
from tests.games.suggestions import Uses, check_briefly, course, more, tally
from tests.games.support import error, legal, play, refusal, told

use = Uses("reference/hooks.md")
COUNT = tally("count")
LUCK = Key[int]("test-use.luck", 0)
LAST = Key[str]("test-use.last", "", public=True)
FIRST = "place 0,1 0,2"


@use("player_counts")
class Fifth(Kingdomino):
    def player_counts(self):
        return (*super().player_counts(), 5)

    def _shows(rules):
        assert len(course(rules, players=5)[-1].outcome.ranks) == 5


@use("player_counts")
class OnlyTwo(GameOfKingdoms):
    def player_counts(self):
        return (2,)

    def _shows(rules):
        assert "is for 2 players, not 3" in error(RulesetError, kingdoms.ruleset, rules, players=3)


@use("validate")
class Fussy(GameOfKingdoms):
    def validate(self):
        super().validate()
        if self.attack_limit > 2 * self.hand_size:
            raise RulesetError("The hands are too small.")

    def _shows(rules):
        assert error(RulesetError, kingdoms.ruleset, rules, hand_size=2).endswith("too small.")


@use("start")
class SeatOneFirst(GameOfKingdoms):
    def start(self, setup):
        return self.begin_round(super().start(setup).replace(attacker=1))

    def _shows(rules):
        assert (dealt(rules=rules).to_move, dealt(rules=rules).state.defender) == (1, 0)


@use("rematch")
class LoserBegins(GameOfKingdoms):
    def rematch(self, setup, outcome):
        return super().rematch(setup, outcome) | {"attacker": min(outcome.losers, default=0)}

    def _shows(rules):
        end = course(rules, players=3)[-1]
        assert {end.rematch(seed).to_move for seed in range(5)} == {*end.outcome.losers}


@use("to_move")
class LeftClaims(Kingdomino):
    """Your neighbour chooses where your king goes."""

    def to_move(self, state):
        return (super().to_move(state) + bool(state.claiming)) % self.players

    def _shows(rules):
        game = in_order(rules).play(FIRST)
        assert (game.to_move, game.play("claim 5").state.upcoming[0].king) == (1, 0)


@use("to_move")
class LeftPlaces(Kingdomino):
    """Your neighbour gets your domino."""

    def to_move(self, state):
        return (super().to_move(state) + (not state.claiming)) % self.players

    def invariants(self, state):
        # `check` says to drop this one, since a seat no longer places what it has claimed.
        return super().invariants(state) | {"every domino claimed is placed or discarded": True}

    def _shows(rules):
        assert [len(k.squares) > 1 for k in in_order(rules).play(FIRST).state.kingdoms] == [0, 1]
        assert course(rules)[-1].is_over


@use("to_move")
class LeftOpens(GameOfKingdoms):
    """The player on the defender's left opens."""

    def to_move(self, state):
        return state.left_of(state.defender) if state.step == "open" else super().to_move(state)

    def _shows(rules):
        game = part_way("R5", "R6", "R7 R8", rules=rules)
        assert (game.to_move, legal(game)) == (2, ["attack R7", "attack R8"])


@use("offers")
class Backwards(GameOfKingdoms):
    def offers(self, state):
        return [*super().offers(state)][::-1]

    def _shows(rules):
        assert legal(part_way("R5 R7", "R6", rules=rules)) == ["attack R7", "attack R5"]


@use("forbids")
class NoTopClaim(Kingdomino):
    def forbids(self, state, action):
        if isinstance(action, Claim) and action.number == state.upcoming[0].domino.number:
            return IllegalAction("not-top", "Leave the top domino.")
        return super().forbids(state, action)

    def _shows(rules):
        assert refusal(in_order(rules).play(FIRST), "claim 5")[0] == "not-top"


@attrs.frozen
class Skip(kingdoms.Action):
    pass


@use("last_resort")
class Skipping(GameOfKingdoms):
    def forbids(self, state, action):
        if isinstance(action, Attack) and action.cards.of_colour(state.trump):
            return IllegalAction("no-trump", "No trump attacks.")
        return super().forbids(state, action)

    def last_resort(self, state):
        return [Skip()] if state.step == "open" else super().last_resort(state)

    def apply(self, state, action):
        if isinstance(action, Skip):
            return self.end_round(state, state.defender, idle=True)
        return super().apply(state, action)

    def all_actions(self):
        return [*super().all_actions(), Skip()]

    def _shows(rules):
        game = part_way("Y5", "R6", rules=rules)
        assert (legal(game), game.play("skip").to_move) == (["skip"], 1)


@use("apply")
class Counting(Kingdomino):
    def apply(self, state, action):
        return super().apply(more(state, COUNT), action)

    def _shows(rules):
        end = course(rules)[-1]
        assert end.state.get(COUNT) == len(end.history)


@use("read")
class Short(GameOfKingdoms):
    def read(self, state, notation):
        return Take() if notation == "t" else super().read(state, notation)

    def _shows(rules):
        game = part_way("R5", "R6", rules=rules)
        assert (refusal(game, "T")[0], play(game, "attack R5", "t").is_over) == ("must-open", True)


@use("explain")
class Polite(GameOfKingdoms):
    def explain(self, state, action):
        found = super().explain(state, action)
        return found and IllegalAction(found.rule, f"Sorry. {found}")

    def _shows(rules):
        assert refusal(part_way("R5", "R6", rules=rules), "take")[1].startswith("Sorry. The round")


@use("scores")
class Handicap(Kingdomino):
    def scores(self, state):
        first, *others = super().scores(state)
        return first + 5, *others

    def _shows(rules):
        game = ended("C W1", "C F1 F", rules=rules)
        assert (game.outcome.scores, game.outcome.winners) == ((6, 2), (0,))
        assert [score.total for score in game.view(None).scores] == [6, 2]


@use("scores")
class CardHandicap(GameOfKingdoms):
    def scores(self, state):
        first, *others = super().scores(state)
        return first + 5, *others

    def _shows(rules):
        end = play(part_way("R5", "B6", rules=rules), "attack R5", "take")
        assert end.outcome.scores == (5, -1)


@use("outcome")
class Early(Kingdomino):
    def outcome(self, state):
        if max(scores := self.scores(state)) >= 5:
            return Outcome.ranked(scores, "five-points")
        return super().outcome(state)

    def _shows(rules):
        end = course(rules)[-1]
        assert (end.outcome.reason, bool(end.state.deck)) == ("five-points", True)


@use("outcome")
class Lowest(Kingdomino):
    def outcome(self, state):
        end = super().outcome(state)
        return end and Outcome.ranked(end.scores, end.reason, by=[-n for n in end.scores])

    def _shows(rules):
        assert ended("C W1", "C F1 F", rules=rules).outcome.winners == (0,)


@use("settled_ranks")
class BySeat(GameOfKingdoms):
    def settled_ranks(self, state):
        return {seat: rank for rank, seat in enumerate(state.out, 1)}

    def _shows(rules):
        ranks = part_way("R5", "R6", "", "", rules=rules).resign(0).outcome.ranks
        assert ranks[2] < ranks[3] < ranks[0]


@use("partners")
class Pairs(GameOfKingdoms):
    def partners(self, seat):
        return [seat ^ 1] if seat ^ 1 < self.players else []

    def _shows(rules):
        assert part_way("R5", "R6", "R7", "R8", rules=rules).resign(3).outcome.losers == (2, 3)


@use("prompt")
class Urging(GameOfKingdoms):
    def prompt(self, view):
        return Prompt.of("open", "strike") if view.step == "open" else super().prompt(view)

    def _shows(rules):
        assert str(part_way("R5", "R6", rules=rules)).endswith("Seat 0 to strike.")


@use("stand_in")
class Passive(GameOfKingdoms):
    def stand_in(self, view):
        return Take() if view.step == "defend" else super().stand_in(view)

    def _shows(rules):
        game = part_way("R5 R7", "R6", "R8", rules=rules).leave(1).play("attack R5")
        assert "Seat 1 picks up R5." in told(game)


@use("witness")
class Far(GameOfKingdoms):
    def witness(self, event, seat, before, after):
        if isinstance(event, Drew) and event.seat != seat:
            return None
        return super().witness(event, seat, before, after)

    def _shows(rules):
        game = play(part_way("R5", "B6", stock="G5 Y5", rules=rules), "attack R5", "take")
        assert ["draws" in " ".join(told(game, seat)) for seat in (0, 1)] == [True, False]


@use("view")
class FaceDown(GameOfKingdoms):
    """Nobody looks through the discards."""

    def view(self, state, seat):
        view = super().view(state, seat)
        return view.replace(discards=Cards(), unseen=view.unseen | view.discards)

    def redeal(self, view, rng):
        count = len(view.unseen) - max(view.stock_size - 1, 0)
        for seat, size in enumerate(view.hand_sizes):
            count -= 0 if seat == view.seat else size - len(view.known[seat])
        gone = Cards(rng.sample([*view.unseen], count))
        return super().redeal(view.replace(discards=gone, unseen=view.unseen - gone), rng)

    def _shows(rules):
        assert len(part_way("R5", "R6", rules=rules).view(0).unseen) == 39


@use("redeal")
class Luck(GameOfKingdoms):
    def lay_out(self, setup):
        return super().lay_out(setup).put(LUCK, setup.draw("luck", lambda rng: rng.randrange(9)))

    def redeal(self, view, rng):
        return super().redeal(view, rng).put(LUCK, rng.randrange(9))

    def _shows(rules):
        view = dealt(rules=rules).view(0)
        assert len({view.sample(Random(seed)).state.get(LUCK) for seed in range(9)}) > 1


@use("marks_to_draw")
class Marked(Kingdomino):
    def marks_to_draw(self, view):
        yield from super().marks_to_draw(view)
        yield from [Mark("owl", on=(0, 0), seat=0), Mark("eggs", 3, seat=1), Mark("Ox", row="Fair")]

    def _shows(rules):
        view = in_order(rules).view(0)
        assert all(word in str(view) and word in view.svg() for word in ("owl", "eggs", "Ox"))


@attrs.frozen
class Yielded(kingdoms.Event):
    seat: int

    def __str__(self):
        return f"Seat {self.seat} yields."


@use("narrate")
class Yielding(GameOfKingdoms):
    def narrate(self, state, action):
        event = super().narrate(state, action)
        return Yielded(event.seat) if isinstance(event, Took) else event

    def _shows(rules):
        game = play(part_way("R5", "B6", rules=rules), "attack R5", "take")
        assert told(game)[0] == "Seat 1 yields."


@use("invariants")
class Watched(Kingdomino):
    most: int = 99

    def invariants(self, state):
        return super().invariants(state) | {"scores are low": max(self.scores(state)) <= self.most}

    def _shows(rules):
        assert "scores are low" in error(AssertionError, check, rules, players=2, size=3, most=-1)


@use("all_actions")
class Numbered(Skipping):
    def _shows(rules):
        assert Numbering(kingdoms.ruleset(rules)).actions[1532:] == (Skip(),)


@use("encode")
class Remembering(GameOfKingdoms):
    def apply(self, state, action):
        return super().apply(state.put(LAST, str(action).split()[0]), action)

    def encode(self, view):
        return super().encode(view) | {"last": view.get(LAST).encode().ljust(8)}

    def _shows(rules):
        view = part_way("R5", "R6", rules=rules).play("attack R5").view(0)
        assert bytes(Encoder(view.rules).encode(view)).endswith(b"attack  ")


@use("longest_game")
class Musing(Kingdomino):
    @kingdoms.action(
        "Seat {seat} muses.",
        kingdoms.need("mused", "Enough.", lambda state: state.get(COUNT) < 100),
    )
    def muse(self, state, seat):
        return more(state, COUNT)

    def longest_game(self):
        return super().longest_game() + 100

    def _shows(rules):
        game = play(in_order(rules), *["muse"] * 100)
        assert in_order().rules.longest_game() < 100 < game.rules.longest_game()


def last(view, rng):
    return view.legal_actions[-1]


@use("bots")
class WithBot(GameOfKingdoms):
    def bots(self):
        return super().bots() | {"last": lambda: last}

    def _shows(rules):
        view = part_way("R5 R7", "R6", rules=rules).view(0)
        assert str(bot("last")(view, Random(0))) == "attack R7"


def test_every_suggestion_is_tried():
    assert not use.untried()


@pytest.mark.parametrize("name", use)
def test_it_does_what_it_says(name):
    use[name]._shows(use[name])


@pytest.mark.slow
@pytest.mark.exhaustive
@pytest.mark.parametrize("name", use)
def test_it_keeps_the_laws(name):
    check_briefly(use[name])
