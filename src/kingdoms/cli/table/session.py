"""One sitting at the terminal: people's turns, bots' turns, and any rematches."""

import os
from pathlib import Path
from random import Random

import attrs

from kingdoms.cli.console import Screen
from kingdoms.cli.faults import fault_in_files
from kingdoms.cli.table import advice, choices
from kingdoms.cli.table.numbers import numbered
from kingdoms.cli.table.saving import AnyGame, Saver
from kingdoms.cli.table.seats import best_bot, seated
from kingdoms.core.chance import generator
from kingdoms.core.declaring.question import asked
from kingdoms.core.errors import IllegalAction, KingdomsError
from kingdoms.core.protocol import Bot
from kingdoms.core.support.words import plural
from kingdoms.drawing.names import Names
from kingdoms.drawing.story import sees_a_secret

QUIT = ("quit", "exit", "q")


class Quit(Exception):
    """The player asks to leave."""


@attrs.define
class Session:
    """The people and bots around one screen.

    Attributes:
        game: The game as it stands.
        bots: Each seat's bot, or `None` for a person.
        names: What they are called.
        seed: What the bots' choices and the rematches are drawn from, if they are to repeat.
    """

    game: AnyGame
    bots: list[Bot | None]
    names: Names
    seed: int | None
    saver: Saver
    screen: Screen
    _viewer: int | None = attrs.field(default=None, init=False)  # whose secrets may be on screen
    _automatic: set[int] = attrs.field(factory=set, init=False)  # whose forced moves are played
    _picked: str = attrs.field(default="", init=False)  # a square or card that several moves use

    @property
    def people(self) -> list[int]:
        """The seats that are played from the keyboard."""
        return [seat for seat, bot in enumerate(self.bots) if bot is None]

    def run(self) -> None:
        """Play until nobody wants another game."""
        if not self.people:
            self._watch()
            return
        self.screen.say(f"{self.game.rules}. Type help for the rules and the commands.")
        while True:
            while (seat := self.game.to_move) is not None:
                if bot := self.bots[seat]:
                    self._bot_moves(bot, seat)
                elif self._is_automatic(self.game):
                    self.game = self.game.play(self.game.legal_actions[0])
                else:
                    self._keep()
                    self._person_moves(seat)
            self._keep()
            self.hide()
            self._show(self.people[0] if len(self.people) == 1 else None)
            if not self._plays_on():
                return

    def hide(self) -> None:
        """Clear one person's secrets from a screen that others share."""
        if self._viewer is not None:
            self.screen.wipe()
            self._viewer = None

    def _watch(self) -> None:
        while True:
            for words, finished in advice.passages(self.game, None, self.game.number, self.names):
                self.screen.say(words)
                if finished:
                    self.screen.show("", self.names.text(finished), "")
            if (seat := self.game.to_move) is None or (bot := self.bots[seat]) is None:
                break
            self._bot_moves(bot, seat)
        self.screen.show("", self.names.text(self.game))

    def _bot_moves(self, bot: Bot, seat: int) -> None:
        view = self.game.view(seat)
        try:
            action = bot(view, self._rng("bot"))
        except (Exception, SystemExit) as error:
            if not (fault := fault_in_files(error)):
                raise
            raise KingdomsError(f"The bot in seat {seat} failed at {fault}") from error
        try:
            self.game = self.game.play(action)
        except IllegalAction as refusal:
            raise KingdomsError(f"The bot in seat {seat} played '{action}': {refusal}") from refusal

    def _rng(self, purpose: str) -> Random:
        # By the action's number, so that hints, undoing and resuming change nothing that follows.
        key = f"{purpose} {self.game.number}"
        return Random() if self.seed is None else generator(self.seed, key)

    def _keep(self) -> None:
        try:
            self.saver.keep(self.game)
        except KingdomsError as error:
            self.screen.say(f"{error} Type save FILE to keep the game elsewhere.")

    def _is_automatic(self, game: AnyGame) -> bool:
        return game.to_move in self._automatic and len(game.legal_actions) == 1

    def _person_moves(self, seat: int) -> None:
        self._hand_over(seat)
        self._show(seat)
        before = self.game
        self._picked = ""
        while self.game is before and not self._is_automatic(before):
            try:
                self._obey(self.screen.ask(self.names.text(f"seat {seat}> ")), seat)
            except IllegalAction as refusal:
                self.screen.say(self.names.text(refusal))
            except KingdomsError as refusal:
                self.screen.say(refusal)

    def _hand_over(self, seat: int) -> None:
        if len(self.people) == 1 or seat == self._viewer:
            return
        self.hide()
        if not self._has_secrets(seat):
            return
        passing = f"Pass the keyboard to seat {seat}. Everyone else, look away."
        self.screen.say(self.names.text(passing))
        # Only a fresh, bare Enter will do, in case the last player is still typing.
        self.screen.drop_typing()
        while answer := self.screen.ask("Press Enter when ready. "):
            if answer.lower() in QUIT:
                raise Quit
            if not self.screen.has_keyboard:
                self.screen.put_back(answer)
                break
        self._viewer = seat

    def _has_secrets(self, seat: int) -> bool:
        """Whether the seat is about to see, or to type, what the others may not know."""
        game, since = self.game, self._last_move(seat)
        return (
            any(key.secret for key in game.rules.makeup.described_keys)
            or bool((now := asked(game.state)) and now.question.sealed)
            or sees_a_secret(game, seat)
            or game.events(seat, since=since) != game.events(None, since=since)
        )

    def _last_move(self, *seats: int) -> int:
        """The number of the latest action that any of these seats was asked for, or 0."""
        game = self.game
        while game.number and (game.last_mover not in seats or self._is_automatic(game.undo())):
            game = game.undo()
        return game.number

    def _show(self, seat: int | None) -> None:
        """What has happened, the table and the choices, on one screen if they can be."""
        since = self._last_move(*(self.people if seat is None else [seat]))
        columns, view = self.screen.width, self.game.view(seat)
        news = advice.news(self.game, seat, since, self.names, columns)
        table = self.names.text(view).splitlines()
        # Long news may scroll away, but the table and a fair share of the choices may not.
        free = self.screen.height - len(table) - 1
        room = max(free - len(news), min(free - 2, 5), 1)
        every = numbered(view.rules, view.legal_actions)
        menu = choices.menu(every, columns, room if self.screen.has_keyboard else None)
        if len(every) == 1:
            enter = "Press Enter for your only move. " if self.screen.has_keyboard else ""
            menu.append(f"{enter}Type auto to have forced moves played at once.")
        gap = [""] if 0 < len(news) < free - len(menu) else []
        self.screen.show("", *news, *gap, *table, *menu)

    def _obey(self, typed: str, seat: int) -> None:
        game, screen = self.game, self.screen
        word, _, rest = " ".join(typed.split()).partition(" ")
        # The game's own notation comes first, should it look like one of our commands.
        is_move = game.why_not(typed) is None
        match "" if is_move else word.lower(), rest:
            case _ if not typed and len(game.legal_actions) == 1 and screen.has_keyboard:
                self.game = game.play(game.legal_actions[0])
            case _ if not typed:
                screen.say("Type a move or the number of a choice, or help.")
            case "help" | "?" | "rules", "":
                screen.show(*advice.help_lines(game.rules, screen.width))
            case "board", "":
                self._show(seat)
            case "moves", _:
                self._list(rest)
            case "preview", "":
                screen.say(f"Say which move, as in preview {game.legal_actions[0]}.")
            case "preview", _:
                self._preview(rest, seat)
            case "hint", "":
                self._hint(seat)
            case "auto", "":
                self._switch_automatic(seat)
            case "undo", "":
                self._undo()
            case "save", _:
                self._save(typed)
            case "resign", "":
                self.game = game.resign(seat)
            case "leave", "":
                self._leave(seat)
            case command, "" if command in QUIT:
                raise Quit
            case _:
                self._move(typed)

    def _move(self, typed: str) -> None:
        game, picked, self._picked = self.game, self._picked, ""
        if picked and choices.goes_with(game, picked, typed):
            typed = f"{picked} {typed}"
        if action := choices.chosen(game, typed):
            self.game = game.play(action)
        else:
            self._picked = typed
            self._list(typed)

    def _list(self, words: str) -> None:
        menu = choices.menu(choices.fitting(self.game, words), self.screen.width)
        self.screen.show(*menu or ["No choice starts like that."])

    def _preview(self, typed: str, seat: int) -> None:
        if action := choices.chosen(self.game, typed):
            view = self.game.view(seat)
            self.screen.show(*advice.preview(view, action, self.names, self.screen.width))
        else:
            self._list(typed)

    def _leave(self, seat: int) -> None:
        # Someone who only means to stop for now may well type this word.
        self.screen.say("You would rank last, and the others play on. To stop for now, type quit.")
        if self.screen.ask("Leave the game for good? [y/N] ").lower() in ("y", "yes"):
            self.game = self.game.leave(seat)

    def _switch_automatic(self, seat: int) -> None:
        self._automatic ^= {seat}
        if seat not in self._automatic:
            self.screen.say("You will be asked for every move.")
            return
        shows = " The others will see when you had no choice." if self.people[1:] else ""
        self.screen.say(f"Your forced moves are played at once, until you type auto again.{shows}")

    def _hint(self, seat: int) -> None:
        name = best_bot(self.game.rules)
        bot = seated(name, self.game.rules)
        assert bot
        self.screen.say(advice.hint(name, bot, self.game.view(seat), self._rng("hint")))

    def _undo(self) -> None:
        """Go back to the last choice that a person made."""
        if not (number := self._last_move(*self.people)):
            raise KingdomsError("There is nothing to undo: you have not moved yet.")
        steps = self.game.number - number + 1
        for _ in range(steps):
            self.game = self.game.undo()
        self.screen.say(f"Took back {plural(steps, 'move')}.")

    def _save(self, typed: str) -> None:
        name = typed[len("save") :].strip().strip("\"'")
        if "\0" in name or name == "-":
            raise KingdomsError("That is no file's name.")
        path = Path(os.path.expanduser(name)) if name else None
        if path and os.path.isfile(path) and not self.saver.is_own(path):
            self.screen.say(f"{path} exists.")
            if self.screen.ask("Replace it? [y/N] ").lower() not in ("y", "yes"):
                raise KingdomsError("Not saved.")
        self.screen.say(f"Saved in {self.saver.save(self.game, path)}.")

    def _plays_on(self) -> bool:
        """At the end of a game, see whether there is more to play."""
        while True:
            typed = self.screen.ask("Rematch? [y/N, or save FILE, or undo] ")
            try:
                match typed.lower().split():
                    case ["y" | "yes" | "rematch"]:
                        seed = None if self.seed is None else self.seed + 1
                        self.saver.next_game()
                        self.game, self.seed = self.game.rematch(seed), seed
                        self.saver.table["seed"] = seed
                    case ["undo"]:
                        self._undo()
                    case ["save", *_]:
                        self._save(typed)
                        continue
                    case [] | ["n" | "no" | "quit" | "exit" | "q"]:
                        return False
                    case _:
                        continue
                return True
            except KingdomsError as error:
                self.screen.say(error)
