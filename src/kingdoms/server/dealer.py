"""All that a server asks of the rules. It runs in a worker, which may be ended at any moment."""

import json
import re
import secrets
from contextlib import suppress
from random import Random
from time import monotonic
from typing import Any, NamedTuple

from kingdoms.bots.named import available
from kingdoms.core.errors import IllegalAction, KingdomsError, RulesetError
from kingdoms.core.game import new_game
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.records import dumps, loads
from kingdoms.core.stacking.building import options_of, resolve, ruleset
from kingdoms.core.support.words import listing, printable, quote, suggestion
from kingdoms.drawing.captions import rules_in_brief
from kingdoms.drawing.names import Names
from kingdoms.drawing.story import replay_page
from kingdoms.running.checks import describe
from kingdoms.server.limits import Fault, Refused
from kingdoms.server.menu import Menu
from kingdoms.server.table import showing
from kingdoms.server.table.choices import HUMAN, best_bot, bots_move, entries
from kingdoms.server.table.showing import AnyGame, Json

KEPT_SECONDS = 600


class Table(NamedTuple):
    """Which game a job is about."""

    id: str
    record: str
    names: tuple[str, ...]


class Dealt(NamedTuple):
    record: str
    title: str


class Position(NamedTuple):
    """A game as the server knows it, and the message for each seat that is looking."""

    record: str
    number: int
    waiting: tuple[int, ...]
    absent: tuple[int, ...]
    outcome: str | None
    messages: dict[int | None, str]


class Dealer:
    """Each public method is a job. Any worker can do any, since each job brings its record."""

    def __init__(self, menu: Menu) -> None:
        self.menu = menu
        # By table, the latest last: when it was used, its actions, and its game.
        self._games: dict[str, tuple[float, list[str], AnyGame]] = {}

    def choices(self) -> Json:
        catalogue = [entry | {"bots": [*entry["bots"], *self.menu.bots]} for entry in entries()]
        return {"catalogue": catalogue, "chosen": self.menu.chosen}

    def deal(self, spec: str, options: Json, players: list[str]) -> Dealt:
        """A new game. Without a seed, all its chance comes from the operating system."""
        try:
            game = new_game(self._rules(spec, options, len(players)))
        except RulesetError as error:
            raise Refused("bad-rules", str(error)) from error
        for player in players:
            self._check_player(game.rules, player)
        return Dealt(dumps(game), printable(showing.title_of(game.rules)))

    def rematch(self, table: Table) -> str:
        return dumps(self.game(table).rematch())

    def check_player(self, table: Table, player: str) -> None:
        self._check_player(self.game(table).rules, player)

    def show(self, table: Table, viewers: set[int | None]) -> Position:
        return _position(self.game(table), table, table.record, viewers, since=0)

    def play(
        self, table: Table, viewers: set[int | None], seat: int, move: str | None, number: int
    ) -> Position:
        """The position after a move, or after the seat has left if there is no move."""
        game = self.game(table)
        if move is not None and not asked_at(game, seat) <= number <= game.number:
            raise Refused("stale", "The game has moved on.")
        after = game.leave(seat) if move is None else game.play(move, by=seat)
        position = _position(after, table, dumps(after), viewers, since=after.number)
        self._keep(table.id, json.loads(position.record)["actions"], after)
        return position

    def pick(self, table: Table, seat: int, words: list[str]) -> Json:
        game, names = self.game(table), Names(table.names)
        clickable = showing.clickable_in(names.svg(game.view(seat)))
        return showing.picked(game, seat, names, words, clickable)

    def think(self, table: Table, seat: int, bot: str | None, seconds: float) -> str:
        """A legal move by a bot, or by the best one if none is named."""
        game, rng = self.game(table), Random(secrets.randbits(256))
        name, view = bot or best_bot(game.rules), game.view(seat)
        own = self.menu.bots.get(name)
        try:
            action = own(view, rng) if own else bots_move(name, view, seconds, rng)
        except IllegalAction as slip:  # which every page would be told, cards and all
            raise KingdomsError(f"It tried an illegal move. {slip}") from slip
        if refusal := game.why_not(action, by=seat):
            raise KingdomsError(f"It played {quote(action)}. {refusal}")
        return str(game.turned_to(seat).judge(action))

    def replay(self, table: Table) -> str:
        return replay_page(self.game(table), names=table.names, reveal=True)

    def game(self, table: Table) -> AnyGame:
        """The record's game. One that is kept needs only the moves that it lacks."""
        actions = json.loads(table.record)["actions"]
        _, known, kept = self._games.get(table.id, (0, [], None))
        game = _after(kept, actions[len(known) :]) if actions[: len(known)] == known else None
        game = game or _loaded(table.record)
        self._keep(table.id, actions, game)
        return game

    def forget(self, ids: set[str]) -> None:
        """Let go of these tables' games, and of those that have long been idle."""
        for id in ids:
            self._games.pop(id, None)
        while self._games and next(iter(self._games.values()))[0] < monotonic() - KEPT_SECONDS:
            del self._games[next(iter(self._games))]

    def _keep(self, id: str, actions: list[str], game: AnyGame) -> None:
        self._games.pop(id, None)
        if not game.is_over:
            self._games[id] = monotonic(), actions, game

    def _rules(self, spec: str, options: Json, players: int) -> AnyRuleset:
        """A browser sets only declared options. A piece, such as a map, is none."""
        declared, chosen = options_of(spec), self.menu.chosen
        for name, value in options.items():
            if name not in declared:
                hint = suggestion(name, declared)
                raise RulesetError(f"These rules have no option {quote(name)}. {hint}")
            option = declared[name]
            usual = option.default, chosen["options"].get(name), *option.listed()
            # A user's rule may take some text for a file's name.
            if isinstance(value, str) and value not in usual and re.search(r"[./\\:~]", value):
                raise RulesetError(
                    f"From a page, the option {name} takes no text with . / \\ : or ~ in it. "
                    f"Start the server with -o {name}=..."
                )
        is_chosen = resolve([spec])[0] is resolve([chosen["game"]])[0]
        pieces = self.menu.pieces if is_chosen else {}
        return ruleset(spec, **{**options, **pieces, "players": players})

    def _check_player(self, rules: AnyRuleset, player: str) -> None:
        # Only these, since any other name might be taken for a saved bot's file.
        if player not in (known := [HUMAN, *available(rules), *self.menu.bots]):
            raise Refused("bad-seat", f"A seat is {listing(known, 'or')}, not {quote(player)}.")


def asked_at(game: AnyGame, seat: int | None) -> int:
    """Since which action a seat has had its present choice. Others' sealed ones do not end it."""
    while game.previous and game.last_mover != seat and seat in game.previous.waiting:
        game = game.previous
    return game.number


def _after(game: AnyGame | None, moves: list[str]) -> AnyGame | None:
    """`None` unless they are all plain moves, as a leaving and an early sealed choice are not."""
    with suppress(IllegalAction):
        for move in moves:
            game = game and game.play(move)
        return game
    return None


def _loaded(record: str) -> AnyGame:
    try:
        return loads(record)
    except Exception as error:
        stored, cause = json.loads(record), error.__cause__
        why = "its rules have been changed, and it no longer replays under them"
        if isinstance(cause, IllegalAction):  # whose words may tell a secret
            why = f"its rules have been changed, and now refuse a move in it ({cause.rule})"
        for name in stored["game"], *stored["variants"]:
            try:
                resolve([name])
            except RulesetError:
                why = f"the server was started without the file that defines {name}"
        text = f"This game cannot be opened: {why}. Its record is kept."
        raise Fault("no-replay", text, f"{describe(error)}.") from error


def _position(
    game: AnyGame, table: Table, record: str, viewers: set[int | None], since: int
) -> Position:
    names = Names(table.names)
    about = {"isMore": True} if since else {"isMore": False, "rules": _summary(game.rules)}
    messages = {}
    for seat in viewers:
        shown = showing.shown(game, seat, names, since=since)
        choice = f"{seat} {asked_at(game, seat)}"
        messages[seat] = json.dumps({"type": "position", **shown, **about, "choice": choice})
    outcome = printable(names.text(game.outcome)) if game.outcome else None
    return Position(record, game.number, game.waiting, game.absent, outcome, messages)


def _summary(rules: AnyRuleset) -> list[dict[str, Any]]:
    """The paragraphs of each part's docstring, the topmost part first."""
    parts = reversed(rules_in_brief(rules).items())
    return [{"name": name, "paragraphs": paragraphs} for name, paragraphs in parts]
