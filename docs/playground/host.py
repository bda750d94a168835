"""The playground's Python: it answers the page's requests with the library.

It keeps no game that the page cannot give back, so the page may end its worker at any moment.
"""

import io
import json
import random
import re
import signal
import warnings
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path

import kingdoms
from docs.playground import faults, script, strays
from docs.playground.table import Table
from kingdoms.server.table.choices import HUMAN, best_bot, bots_move, entries

MAX_PRINTED = 10_000
MAX_WARNINGS = 20
COVERED = "Uncover your side of the table first."
PLAYTESTING = "kingdoms.simulation.playtesting"


class Printed(io.StringIO):
    """What the user's code prints, cut short so that an endless loop cannot fill the memory."""

    def write(self, text):
        super().write(text[: MAX_PRINTED - self.tell()])
        return len(text)


class Host:
    """Each public method is a request, and returns the parts of the page that change.

    `tell` is given, as JSON, where the editor's code is at each interrupt signal.
    """

    def __init__(self, tell=None):
        self._source = ""
        self._rng = random.Random()
        self._table = None
        self._is_covered = False  # kept, since it takes a replay to tell, and each click asks
        self._watch = faults.Watch(lambda place: tell(json.dumps(place)))
        if tell:
            signal.signal(signal.SIGINT, self._watch)
        script.provide_extras()

    def answer(self, request, file=None):
        """The JSON reply to a JSON request, which may come with the bytes of a file."""
        arguments = json.loads(request) | ({} if file is None else {"record": bytes(file)})
        name, before = arguments.pop("do"), vars(self).copy()

        def work():
            vars(self).update(before)
            return getattr(self, name)(**arguments)

        with redirect_stdout(Printed()) as printed, redirect_stderr(printed):
            try:
                with warnings.catch_warnings(record=True, action="default") as caught:
                    reply = work()
            except BaseException as error:  # the user's code may raise anything, or exit
                reply = None
                failure = error
            warned = [faults.warning(each) for each in caught[:MAX_WARNINGS]]
        if reply is None:
            with redirect_stdout(Printed()), warnings.catch_warnings(action="ignore"):
                reply = {"error": _with_file(faults.explain(failure, work))}
                vars(self).update(before)
                if name in ("run", "define"):
                    script.redefine(self._source)  # the new text may have taken a name already
        self._watch.first_seen.clear()
        return json.dumps(reply | {"printed": printed.getvalue(), "warnings": warned})

    def run(self, source):
        """Run the editor's text, in place of whatever it defined before."""
        script.define(source)
        strays.refuse()
        return self._offer(source)

    def define(self, source):
        """The same for code that has run before, such as a stored game's, which is not judged."""
        script.redefine(source)
        return self._offer(source)

    def check(self, rules, options):
        """Hold the rules to the laws, and say what of them no game reached."""
        checked = import_module("kingdoms.testing.checking").checked
        return {"missed": checked(rules, options, seed=0, thorough=False, skip=())}

    def playtest(self, rules, options, players, seconds):
        """A short play-test of the rules against the same without the editor's variants."""
        tested = kingdoms.ruleset(rules, players=players, **options)
        beneath = script.beneath(rules)
        against = None if beneath == rules else beneath
        # These are imported only now, so that a game starts without waiting for them.
        old = import_module(f"{PLAYTESTING}.against").old_rules(tested, rules, against)
        short = import_module(f"{PLAYTESTING}.short")
        found = short.short_playtest(tested, old, seconds=seconds)
        return {"playtest": found._repr_html_()}

    def start(self, rules, options, seats, seed=None, names=()):
        game = kingdoms.new_game(rules, seed=seed, players=len(seats), **options)
        self._rng = random.Random(seed)
        return self._show(Table(game, tuple(seats), _names(names, game), self._source))

    def open(self, record, seats=(), names=()):
        """Go on with a record. It does not say who sat where, so unless told, people sit."""
        game = kingdoms.loads(record)
        seats = tuple(seats) or (HUMAN,) * game.rules.players
        return self._show(Table(game, seats, _names(names, game), self._source))

    def sit(self, seats, names):
        table = self._table._replace(seats=tuple(seats), names=tuple(names), looking=None)
        return self._show(table)

    def uncover(self):
        return self._show(self._table._replace(looking=self._table.viewer))

    def _why(self, notation):
        table = self._table
        if table.is_covered and not table.game.is_over:
            return {"refusal": COVERED}
        refusal = table.game.why_not(notation, by=table.viewer)
        return {"refusal": f"{table.say(refusal)} ({refusal.rule})"} if refusal else {}

    def pick(self, words, clickable):
        if self._is_covered:
            raise kingdoms.KingdomsError(COVERED)
        return {"picked": self._table.picked(words, clickable)}

    def play(self, notation):
        table = self._table
        return self._why(notation) or self._show(
            table._replace(game=table.game.play(notation), looking=table.viewer)
        )

    def think(self, seconds):
        game, seats = self._table.game, self._table.seats
        action = bots_move(seats[game.to_move], game.view(game.to_move), seconds, self._rng)
        return self._show(self._table._replace(game=game.play(action)))

    def hint(self, seconds):
        """What the best bot would play. It has its own luck, so that a seed's game is unchanged."""
        game = self._table.game
        if self._table.is_covered:
            return self._why("")
        name = best_bot(game.rules)
        action = bots_move(name, game.view(game.to_move), seconds, random.Random(0))
        return {"bot": name, "notation": str(action)}

    def undo(self):
        """Take back a person's last action, and all that followed."""
        game, seats = self._table.game, self._table.seats
        for seat, _ in reversed(game.history):
            game = game.undo()
            if seats[seat] == HUMAN:
                break
        return self._show(self._table._replace(game=game, looking=None))

    def look(self, step):
        """A finished game as it stood after so many actions."""
        return {"table": self._table.shown(step)}

    def _offer(self, source):
        self._source = source
        return {"catalogue": entries(), "defined": [*script.declared()]}

    def _show(self, table):
        shown = table.shown()
        self._table, self._is_covered = table, shown["isCovered"]
        return {"table": shown}


def _with_file(fault):
    """A broken law's long game is saved where only Python can reach it, so hand it to the page."""
    saved = re.search(r"kingdoms\.load\(['\"](.+?)['\"]\)", fault["text"])
    if not saved or not (path := Path(saved[1])).is_file():
        return fault
    file = {"name": path.name, "text": path.read_text(encoding="utf-8")}
    return fault | {"text": fault["text"].replace(saved[1], path.name), "file": file}


def _names(names, game):
    return (*names, *[""] * game.rules.players)[: game.rules.players]
