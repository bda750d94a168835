"""One process's share of a vector environment's tables, which it shows in shared arrays."""

from collections.abc import Callable, Sequence
from math import prod
from typing import Any

import numpy as np

from kingdoms.adapters._shared import AnyGame, NumberedRules
from kingdoms.adapters.gymnasium._episodes import Ending, Table
from kingdoms.core.action import Action
from kingdoms.core.errors import IllegalAction
from kingdoms.encoding.batch import Batch
from kingdoms.encoding.columns import Array, DoesNotFit, integers, reader, spread

Memory = tuple[Any, Any, tuple[int, ...]]  # with its type and shape
VIEWS_AT_ONCE = 32  # one kind of work for a while is quicker, but more would wake the collector
FEWEST_IN_A_BATCH = 16  # with fewer tables, NumPy's calls cost more than they save


def allocate(rules: NumberedRules, count: int, make: Callable[[int], Any]) -> list[Memory]:
    """Memory for the observations, the masks, the movers and their choices."""
    shapes: list[tuple[tuple[int, ...], np.dtype[Any]]] = [
        ((count, rules.encoder.size), np.dtype(np.uint8)),
        ((count, len(rules.numbering.actions)), np.dtype(np.int8)),
        *[((count,), np.dtype(np.int64))] * 2,
    ]
    return [(make(prod(shape) * kind.itemsize), kind, shape) for shape, kind in shapes]


def as_arrays(memories: Sequence[Memory]) -> list[Array]:
    """That memory as arrays, in any process."""
    return [np.frombuffer(memory, kind).reshape(shape) for memory, kind, shape in memories]


class Shard:
    """The tables of one process. It reads and writes only its own lines of the arrays."""

    def __init__(self, tables: Sequence[Table], places: range, memories: Sequence[Memory]) -> None:
        self._tables, self._places, self._numbered = tables, places, tables[0].numbered
        self._observations, self._masks, self._movers, self._choices = (
            array[places.start : places.stop] for array in as_arrays(memories)
        )
        self._mask_cells = self._masks.reshape(-1)  # one index is quicker than two
        self._offered_at = self._numbers = self._set_cells = np.zeros(0, int)
        self._ended: list[int] = []
        self._batch = _batch(self._numbered, len(places))

    def reset(self, seeds: Sequence[int | None], setup: Any, chosen: Sequence[bool]) -> None:
        for place, table in zip(self._places, self._tables, strict=True):
            if chosen[place]:
                table.reset(seeds[place], setup)
        self.show()

    def step(self, deals_at_once: bool) -> dict[int, Ending]:
        """Play each table's choice, or deal again if its game ended at the last step."""
        actions: list[Action | None] = [None] * len(self._tables)
        (found,) = (self._numbers == self._choices[self._offered_at]).nonzero()
        for table, place in zip(self._offered_at[found].tolist(), found.tolist(), strict=True):
            actions[table] = self._offered[place]
        endings = {}
        # Like actions have near numbers, and the processor is quicker at one kind after another.
        order, all_tables = self._choices.argsort(kind="stable").tolist(), self._tables
        if self._ended:
            order = [at for at in order if all_tables[at].legal]
        for at in order:
            all_tables[at].play(actions[at])
        for at in order:
            if ending := all_tables[at].go_on():
                endings[at] = ending
        for at in endings if deals_at_once else self._ended:
            all_tables[at].deal()
        self.show()
        return {self._places[at]: ending for at, ending in endings.items()}

    def refusals(self, place: int, number: int) -> list[IllegalAction]:
        """Why that table masks that action, if the table is in this shard."""
        if place not in self._places:
            return []
        return [self._numbered.refusal(self._tables[place - self._places.start].now, number)]

    def games(self) -> list[AnyGame]:
        return [table.game for table in self._tables]

    def tables(self) -> Sequence[Table]:
        return self._tables

    def show(self) -> None:
        """Write what each table's learner sees."""
        self._mask_cells[self._set_cells] = 0
        states, seats, legal = (reader(name)(self._tables) for name in ("state", "seat", "legal"))
        offered_at, offered = spread(legal)
        self._numbers = integers(self._numbered.numbering.numbers(offered))
        self._offered_at, self._offered = offered_at, offered
        self._set_cells = offered_at * self._masks.shape[1] + self._numbers
        self._mask_cells[self._set_cells] = 1
        self._movers[:] = integers(seats)
        if not self._show_at_once(states):
            lines: list[bytes] = []
            for first in range(0, len(states), VIEWS_AT_ONCE):
                some = self._tables[first : first + VIEWS_AT_ONCE]
                lines += map(self._numbered.encoder.encode, [it.now.view(it.seat) for it in some])
            whole = b"".join(lines)
            self._observations[:] = np.frombuffer(whole, np.uint8).reshape(len(states), -1)
        self._ended = [] if all(legal) else [at for at, some in enumerate(legal) if not some]
        for at in self._ended:
            self._movers[at] = -1
            self._observations[at] = np.frombuffer(self._tables[at].last_seen, np.uint8)

    def _show_at_once(self, states: Sequence[Any]) -> bool:
        """Write the observations with no views, if that can be done."""
        if self._batch is None:
            return False
        try:
            self._batch.write(states, self._movers, self._observations)
        except DoesNotFit:
            self._batch = None
            return False
        return True


def _batch(rules: NumberedRules, count: int) -> Batch | None:
    """What encodes many tables at once, if the ruleset allows that."""
    layout = rules.encoder.layout_of_states
    if layout is None or count < FEWEST_IN_A_BATCH:
        return None
    try:
        return Batch(layout, rules.rules, count)
    except DoesNotFit:
        return None
