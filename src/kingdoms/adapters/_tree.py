"""A game as a tree of immutable nodes, with chance among them, and what each seat remembers."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import lru_cache, partial
from hashlib import blake2b
from random import Random
from typing import Any, NamedTuple

import attrs

from kingdoms.adapters._draws import (
    Answer,
    ChanceQuestion,
    Drawn,
    Script,
    Unanswered,
    Uses,
    stream_results,
)
from kingdoms.adapters._shared import AnyGame, NumberedRules
from kingdoms.core.action import Action
from kingdoms.core.errors import IllegalAction, KingdomsError, RulesetError
from kingdoms.core.game import begin, new_game, sampled
from kingdoms.core.matches.keys import DEALS
from kingdoms.core.matches.rules import LATER
from kingdoms.core.messages.plain import plain
from kingdoms.core.setup import Setup
from kingdoms.core.support.words import quote
from kingdoms.core.view import View
from kingdoms.pieces.sight import Sight

MAX_RUN = 2000  # chance nodes in a row


class Memory(NamedTuple):
    """All that a seat has seen: its events as text, and a digest that also covers its views."""

    events: str = ""
    digest: str = ""

    def plus(self, events: str, seen: object) -> Memory:
        digest = blake2b(json.dumps([self.digest, seen]).encode(), digest_size=16).hexdigest()
        return Memory(self.events + events, digest)


@attrs.define(eq=False, repr=False, getstate_setstate=False)
class Node:
    """Where one more number leads. It changes only by filling its caches."""

    numbered: NumberedRules
    parent: Node | None
    choice: int  # the number that led here from the parent

    def root(self) -> tuple[Node, list[int]]:
        """The first node, and the numbers that lead here from it."""
        node, choices = self, []
        while node.parent is not None:
            choices.append(node.choice)
            node = node.parent
        return node, choices[::-1]

    def child(self, number: Any) -> Position | Undecided:
        raise NotImplementedError

    def __deepcopy__(self, memo: object) -> Node:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        root, choices = self.root()
        sample = root.origin() if isinstance(root, Position) and root.is_sample else None
        return _unpickle, (self.numbered, sample, choices)


@attrs.define(eq=False, repr=False, getstate_setstate=False)
class Undecided(Node):
    """A chance node, in the set-up or in the middle of an action."""

    before: Position | None
    action: Action | None
    answers: tuple[Answer, ...]
    question: ChanceQuestion
    run: int

    def child(self, number: Any) -> Position | Undecided:
        if not self.question.allows(number):
            raise IllegalAction(
                "not-allowed", f"{quote(number)} is no outcome of this chance node."
            )
        if self.run >= MAX_RUN:
            raise RulesetError(
                f"{self.numbered.rules} needs over {MAX_RUN:,} chance nodes in a row."
            )
        question, run = self.question.after(number), self.run + 1
        numbered, before, action, answers = self.numbered, self.before, self.action, self.answers
        if (answer := question.answer()) is None:
            return Undecided(numbered, self, number, before, action, answers, question, run)
        return _attempt(numbered, self, number, before, action, (*answers, answer), run)

    def information(self, seat: int | None) -> str:
        """What the seat knew before, and the action that is under way if that is its own."""
        if self.before is None:
            return _heading(seat)
        is_mover = seat == self.before.game.to_move
        return self.before.information(seat) + (f"\nYou play {self.action}." if is_mover else "")

    def __str__(self) -> str:
        drawn = self.root()[1][-self.run :] if self.run else []
        so_far = "Setting up" if self.before is None else f"{self.before}\nPlaying {self.action}"
        return f"{so_far}. Chance so far: {drawn}"


@attrs.define(eq=False, repr=False, getstate_setstate=False)
class Position(Node):
    """A node where a seat is to move, or the game is over."""

    before: Position | None
    game: AnyGame  # its past replays truly only under a script of `uses`
    uses: Uses
    drawn: Mapping[int, Drawn]
    played: int
    is_sample: bool
    _memories: dict[int | None, Memory] = attrs.field(factory=dict)
    _legal: dict[int, Action] | None = None
    _text: str | None = None

    @property
    def legal(self) -> dict[int, Action]:
        """The legal actions by number."""
        if self._legal is None:
            self._legal = self.numbered.legal(self.game)
        return self._legal

    @property
    def has_streams(self) -> bool:
        """Whether there may be chance nodes after the first set-up."""
        return any(each.is_stream for each in self.drawn.values())

    def child(self, number: Any) -> Position | Undecided:
        numbered = self.numbered
        if number not in self.legal:
            raise numbered.refusal(self.game, numbered.number(number))
        if self.played >= numbered.longest_game:
            raise RulesetError(
                f"A game of {numbered.rules} is longer than its longest_game() of {self.played:,}."
            )
        return _attempt(numbered, self, number, self, self.legal[number], (), 0)

    def replayable(self) -> AnyGame:
        """The game, with what the streams gave and any later deals written into its set-up."""
        game = self.game
        if self.is_sample and (self.has_streams or self.uses):
            return sampled(game.rules, game.state, game.outcome)
        if not self.has_streams:
            return game
        replay = new_game(game.rules, setup=self._whole_setup())
        for seat, action in game.history:
            replay = replay.play(action, by=seat)
        return replay

    def information(self, seat: int | None) -> str:
        """Everything that the seat has seen and done."""
        memory = self._memory(seat)
        return f"{_heading(seat)}\n{memory.events}Views: {memory.digest}"

    def resample(self, seat: int, rng: Random) -> Position:
        """A position that the seat cannot tell from this. The others recall only what is public."""
        game = self.game.view(seat).sample(rng)
        memories = {None: self._memory(None), seat: self._memory(seat)}
        return _sample(self.numbered, game, self.drawn, self.played, memories)

    def origin(self) -> tuple[Any, ...]:
        return self.game, self.drawn, self.played, self._memories

    def _whole_setup(self) -> dict[str, Any]:
        first, deals = self.game.setup, self.game.state.get(DEALS)
        settled = [first, *map(json.loads, deals.setups[1:] if deals else ())]
        given = [first, *first.get(LATER, ())]
        for seed, (deal, key, is_stream) in self.drawn.items():
            given += [{} for _ in range(len(given), deal + 1)]
            given[deal][key] = stream_results(self.uses, seed) if is_stream else settled[deal][key]
        return first | {LATER: given[1:]} if deals and given[1:] else first

    def _memory(self, seat: int | None) -> Memory:
        # Worked out on demand, since a playout asks for none, and in a loop, since games are long.
        node: Position | None = self
        new = []
        while node is not None and seat not in node._memories:
            new.append(node)
            node = node.before
        memory = Memory() if node is None else node._memories[seat]
        for node in reversed(new):
            memory = node._memories[seat] = node._remember(seat, memory)
        return memory

    def _remember(self, seat: int | None, memory: Memory) -> Memory:
        game, view = self.game, _spelled(self.game.view(seat))
        if self.is_sample and self.before is None:
            return self._memories[None].plus("", view)
        try:
            with Script((), self.uses, self.drawn, self.is_sample):
                events = game.events(seat, since=game.number)
        except Unanswered:
            raise KingdomsError(f"{game.rules} uses chance that playing did not use.") from None
        # Events count from a sample's start, so their numbers would give a sample away.
        told = [event.to_dict() | {"number": None} for event in events]
        own = str(game.last_action) if self.before and seat == self.before.game.to_move else None
        return memory.plus("".join([f"{event}\n" for event in events]), [own, told, view])

    def __str__(self) -> str:
        # Some of OpenSpiel's algorithms tell states apart by their text, so it has the secrets.
        if self._text is None:
            self._text = f"{self.game}\n{self.game.state!r}"
        return self._text


def first_node(numbered: NumberedRules) -> Position | Undecided:
    """The node before anything is dealt."""
    return _attempt(numbered, None, -1, None, None, (), 0)


def _attempt(
    numbered: NumberedRules,
    parent: Node | None,
    choice: int,
    before: Position | None,
    action: Action | None,
    answers: tuple[Answer, ...],
    run: int,
) -> Position | Undecided:
    """Start the game or play the action, as far as the answers go."""
    played, is_sample = (before.played + 1, before.is_sample) if before else (0, False)
    try:
        if before is None or action is None:
            with Script(answers, {}, {}, is_sample) as script:
                game = begin(numbered.rules, Setup(numbered.setup, partial(script.for_key, 0)))
        else:
            with Script(answers, before.uses, before.drawn, is_sample) as script:
                game = before.game.play(action)
    except Unanswered as stop:
        return Undecided(numbered, parent, choice, before, action, answers, stop.question, run)
    return Position(
        numbered, parent, choice, before, game, script.uses, script.drawn, played, is_sample
    )


def _sample(
    numbered: NumberedRules,
    game: AnyGame,
    drawn: Mapping[int, Drawn],
    played: int,
    memories: dict[int | None, Memory],
) -> Position:
    return Position(numbered, None, -1, None, game, {}, drawn, played, True, memories)


def _unpickle(numbered: NumberedRules, sample: tuple[Any, ...] | None, choices: list[int]) -> Node:
    node = first_node(numbered) if sample is None else _sample(numbered, *sample)
    for choice in choices:
        node = node.child(choice)
    return node


def _spelled(view: View) -> list[Any]:
    """The view's fields in a form that is the same in every process. `to_dict` is far slower."""
    fields = attrs.asdict(view, recurse=False)
    del fields["rules"]
    fields["extras"] = tuple(
        [(key.name, (v.piles, v.may) if isinstance(v, Sight) else v) for key, v in view.extras]
    )
    return [[*map(_json, v)] if type(v) is tuple else _json(v) for v in fields.values()]


@lru_cache(maxsize=4096, typed=True)  # a move leaves most pieces of a view as they were
def _json(value: object) -> str:
    return json.dumps(plain(value))


def _heading(seat: int | None) -> str:
    return "Spectator" if seat is None else f"Seat {seat}"
