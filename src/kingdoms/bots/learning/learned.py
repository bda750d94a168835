"""A bot that has studied some rules, and its file. Playing needs attrs alone."""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from random import Random
from typing import Any

import attrs

from kingdoms.bots.learning.exam import Exam, Marks
from kingdoms.bots.learning.lesson import Lesson, number
from kingdoms.bots.learning.probes import Probe, go_alike
from kingdoms.bots.learning.reader import TEACHERS, Names, Reader
from kingdoms.core.action import Action
from kingdoms.core.errors import KingdomsError
from kingdoms.core.makeup import one_game
from kingdoms.core.matches.keys import in_one_game
from kingdoms.core.messages.plain import plain
from kingdoms.core.protocol import AnyRuleset
from kingdoms.core.support.files import Path, decode, write_atomically
from kingdoms.core.support.words import listing
from kingdoms.core.view import View
from kingdoms.search.thinking import LearningInputs, Ratings, behind, must_move

FORMAT = "kingdoms-bot-3"
FORMAT_2 = "kingdoms-bot-2"  # it has no exam
FORMAT_1 = "kingdoms-bot-1"  # nor any probes
MAX_BYTES = 2_000_000
CAUTION = 2.5  # how much more a quick rating counts: at face value, a lesson's noise costs games


@attrs.frozen(slots=False, repr=False)
class Learned:
    """What [`learn`][kingdoms.bots.learn] returns: a bot `(view, rng) -> action`.

    It keeps some games, and refuses rules under which they go differently: an edited variant, other
    variants or other options. [`bot`][kingdoms.bots.bot] reads one that was saved, and lets one
    play other rules of its game. In a match it plays each game as it would alone.

    Attributes:
        rules: The `game`, `variants` and `options` that it learned, and a mark for any `pieces`
            that were brought, such as a map.
        games: How many games it learned from.
    """

    rules: dict[str, Any] = attrs.field(hash=False)
    games: int
    _names: Names
    _widths: tuple[int, int]
    _lesson: Lesson
    _probes: tuple[Probe, ...] = attrs.field(hash=False)
    _exam: Exam | None = None
    _any_rules: bool = False

    @property
    def is_pupil(self) -> bool:
        """Whether it plays what it learned. If no test favoured that, it plays as its teacher."""
        return self._exam.is_passed if self._exam else self.games > 0

    @property
    def verdict(self) -> str:
        """A sentence that says whose moves it makes, and what the test found."""
        if self._exam is None:
            return "It plays what it learned, which was not tested."
        what = "what it learned" if self.is_pupil else f"as {self._exam.teacher} does"
        return f"It plays {what}: {self._exam.reason()}."

    def __call__(self, view: View, rng: Random) -> Action:
        must_move(self, view)
        return next(iter(self._rated(view, rng, whole=False)))

    def ratings(self, view: View, rng: Random) -> dict[Action, float]:
        """See [`ratings`][kingdoms.bots.ratings]."""
        must_move(self, view)
        return self._rated(view, rng, whole=True)

    def save(self, path: Path) -> None:
        """Write it as JSON in place of any file that is there, whole or not at all.

        Raises:
            OSError: The file could not be written, and is as it was.
        """
        write_atomically(path, self.file_text.encode())

    # The members below have no docstrings, which keeps them out of the reference.

    @cached_property
    def file_text(self) -> str:
        name = FORMAT if self._exam else FORMAT_2 if self._probes else FORMAT_1
        data: dict[str, Any] = {"format": name, "rules": self.rules, "games": self.games}
        if self._exam:
            teacher, quick, searching = self._exam
            marks = {"quick": quick._asdict(), "searching": searching._asdict()}
            data |= {"is_pupil": self.is_pupil, "exam": {"teacher": teacher, **marks}}
        data |= {"facts": self._names._asdict(), "widths": self._widths}
        data["lesson"] = self._lesson.to_dict()
        if self._probes:
            data["probes"] = [probe._asdict() for probe in self._probes]
        lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items()]
        return "{" + ",\n ".join(lines) + "}\n"

    def _rated(self, view: View, rng: Random, *, whole: bool) -> Ratings:
        view = in_one_game(view)
        reader, lesson, legal = self._reader(view.rules), self._lesson, view.legal_actions
        if len(legal) == 1:
            return {legal[0]: 0.0}
        if self._exam and not self.is_pupil:
            if whole and hasattr(reader.teacher, "ratings"):
                return dict(reader.teacher.ratings(view, rng))
            move = reader.teacher(view, rng) if reader.teacher else self.quick_move(view, rng)
            return behind(legal, [{move: 0.0}])
        if hasattr(reader.teacher, "guided"):
            opinions = reader.teacher.guided(view, rng, self.quick_ratings)
            return behind(legal, opinions if whole else [next(opinions)])
        summary = self._summary(view, rng)
        if reader.is_taught:
            searched = reader.teacher.ratings(view, rng)
            values = lesson.searched_values(summary, [searched[a] for a in legal], reader.bonuses)
        else:
            values = lesson.values(summary)
        return behind(legal, [dict(zip(legal, values, strict=True))])

    def quick_move(self, view: View, rng: Random) -> Action:
        # Its move without a search.
        if self.is_pupil:
            return next(iter(self.quick_ratings(view, rng)))
        view = in_one_game(view)
        return view.legal_actions[self._reader(view.rules).favourite(view, rng)]

    def quick_ratings(self, view: View, rng: Random) -> Ratings:
        # Its ratings without a search, in the teacher's unit.
        lesson, legal = self._lesson, view.legal_actions
        summary = lesson.informed(self._summary(in_one_game(view), rng))
        more = (CAUTION - 1) * lesson.faith
        pairs = zip(lesson.values(summary), lesson.behind(summary.ratings), strict=True)
        values = [value + more * rating for value, rating in pairs]
        unit = lesson.gap / (lesson.spread + abs(more))
        return behind(legal, [{a: unit * value for a, value in zip(legal, values, strict=True)}])

    @property
    def usual_gap(self) -> float:
        # How far its second choice usually is behind its first, in that unit.
        return self._lesson.gap

    def _summary(self, view: View, rng: Random) -> LearningInputs:
        summary = self._reader(view.rules)(view, rng)
        if (len(summary.position), len(summary.rows[0])) != self._widths:
            raise KingdomsError(
                f"The bot {self} does not fit {view.rules} as it is now: learn again."
            )
        return summary

    @cached_property
    def _reader(self) -> Callable[[AnyRuleset], Reader]:
        @lru_cache(maxsize=8)
        def reader(rules: AnyRuleset) -> Reader:
            self._check(rules)
            is_format_1 = not self._probes and rules.name == self._studied
            return Reader(rules, self._names, is_format_1=is_format_1)

        return reader

    def __reduce__(self) -> tuple[Any, ...]:
        return Learned, attrs.astuple(self, recurse=False)

    def for_any_rules(self) -> "Learned":
        return attrs.evolve(self, any_rules=True)

    def seated(self, sides: Sequence[AnyRuleset]) -> "Learned":
        # The bot for a run, checked here so that no worker need check it. A comparison is meant
        # to show it other rules. But its own must not have been edited.
        free = self.for_any_rules()
        for rules in map(one_game, sides):
            is_its_own = len(sides) == 1 or described(rules) == self.rules
            (self if is_its_own else free)._check(rules)
        return free

    @property
    def _studied(self) -> str:
        return "+".join([self.rules["game"], *self.rules["variants"]])

    def _check(self, rules: AnyRuleset) -> None:
        """Refuse another game, and unless it is to play any rules, those that fail its probes."""
        own, other, learned = self.rules, described(rules), self._studied
        if own["game"] != other["game"]:
            raise KingdomsError(f"The bot {self} learned {learned}, and does not play {rules}.")
        if self._any_rules or go_alike(rules, self._names.position, self._probes):
            return
        was, now = (each["options"] | each["pieces"] for each in (own, other))
        if learned != rules.name:
            cause = f"{learned}, and its games go differently under {rules}"
        elif changed := [name for name in was | now if was.get(name) != now.get(name)]:
            cause = f"{learned} with another setting of {listing(changed)}"
        else:
            cause = f"{learned} before those rules were changed"
        raise KingdomsError(
            f"The bot {self} learned {cause}. Learn again, or seat it all the same with "
            "bot(FILE, any_rules=True) or --seats FILE:any_rules=true."
        )

    def __str__(self) -> str:
        return f"learned-{_mark(self.file_text)[:6]}"

    def __repr__(self) -> str:
        studied = f"from {self.games:,} games of {self.rules['game']}"
        return f"<Bot {self}, {studied}. {self.verdict}>"


def described(rules: AnyRuleset) -> dict[str, Any]:
    """What tells these rules from others."""
    pieces = {key: _mark(ascii(plain(piece))) for key, piece in rules.makeup.own_pieces.items()}
    return rules.to_dict() | {"pieces": pieces}


def _mark(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _is_saved(data: bytes) -> bool:
    """Whether a file's contents are a bot's, of any format."""
    try:
        return str(json.loads(decode(data))["format"]).startswith(FORMAT.rstrip("0123456789"))
    except (ValueError, LookupError, TypeError, RecursionError):
        return False


def read(path: Path) -> Learned:
    """The bot in a file.

    Raises:
        KingdomsError: The file cannot be read, or is no saved bot.
    """
    name = repr(os.fspath(path))
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise KingdomsError(f"Cannot read the bot {name}: {cause}.") from error
    if not _is_saved(data):
        raise KingdomsError(f"{name} is no whole bot from `kingdoms learn`.")
    saved = json.loads(decode(data))
    if saved["format"] not in (FORMAT, FORMAT_2, FORMAT_1):
        raise KingdomsError(f"The bot {name} was saved by a later kingdoms: upgrade to play it.")
    try:
        return from_dict(saved)
    except (ValueError, LookupError, TypeError) as error:
        raise KingdomsError(f"The bot {name} is damaged: learn it again.") from error


def from_dict(saved: dict[str, Any]) -> Learned:
    """The bot of a file's JSON. Damage raises `ValueError`, `LookupError` or `TypeError`."""
    rules, (position, row) = saved["rules"], saved["widths"]
    names = Names(tuple(saved["facts"]["position"]), tuple(saved["facts"]["action"]))
    texts = [rules["game"], *rules["variants"], *names.position, *names.action]
    is_sound = (
        all(type(text) is str for text in texts)
        and all(type(count) is int for count in (saved["games"], position, row))
        and all(type(rules[key]) is dict for key in ("options", "pieces"))
    )
    if not is_sound:
        raise ValueError("a field is malformed")
    lesson = Lesson.from_dict(saved["lesson"], position, row)
    probes = () if saved["format"] == FORMAT_1 else _probes(saved["probes"])
    exam = _exam(saved["exam"]) if saved["format"] == FORMAT else None
    bot = Learned(rules, saved["games"], names, (position, row), lesson, probes, exam)
    if exam and saved["is_pupil"] != bot.is_pupil:
        raise ValueError("the exam says otherwise")
    return bot


def _exam(saved: dict[str, Any]) -> Exam:
    if saved["teacher"] not in (*TEACHERS, "random"):
        raise ValueError("the teacher is unknown")
    quick, searching = (
        Marks(int(number(each["games"])), number(each["share"]), number(each["lead"]))
        for each in (saved["quick"], saved["searching"])
    )
    return Exam(saved["teacher"], quick, searching)


def _probes(saved: list[dict[str, Any]]) -> tuple[Probe, ...]:
    probes = tuple([Probe(each["seed"], tuple(each["moves"]), each["mark"]) for each in saved])
    counts = [count for seed, moves, _ in probes for count in (seed, *moves)]
    if not probes or not all(type(count) is int and count >= 0 for count in counts):
        raise ValueError("a probe is malformed")
    return probes
