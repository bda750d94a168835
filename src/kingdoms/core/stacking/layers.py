"""The classes that a stack is made of: its parts, and layers for what they declare."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from typing import Any

from kingdoms.core.declaring import hidden, lasting
from kingdoms.core.declaring.action_table import ActionTable, declared_by
from kingdoms.core.declaring.actions import Declared
from kingdoms.core.declaring.piece import LAID_OUT, STARTING, Piece
from kingdoms.core.declaring.question import Question
from kingdoms.core.errors import RulesetError
from kingdoms.core.makeup import Makeup, is_shipped
from kingdoms.core.protocol import Ruleset
from kingdoms.core.setup import Setup, shared_key
from kingdoms.core.stacking.adding import adding_layers
from kingdoms.core.stacking.lookups import named_by
from kingdoms.core.stacking.own_keys import (
    ambiguous,
    namesakes,
    own_keys,
    own_keys_layer,
    twin_maker,
)
from kingdoms.core.stacking.parts import Layer, Parts, members, own_classes
from kingdoms.core.state import State


class EncodingFields(Layer):
    """Lies over a game that has no `encode`, and makes its rows from the types of its fields."""

    def encode(self, view: Any) -> dict[str, Sequence[int]]:
        from kingdoms.encoding.fields import field_layout

        return field_layout(view.rules).encode(view)


class Encoding(Layer):
    """Adds the rows for declared keys, questions and pieces, unless a part has written them."""

    def encode(self, view: Any) -> dict[str, Sequence[int]]:
        from kingdoms.encoding.declared import declared

        rows = super().encode(view)
        added = declared(view.rules).encode(view)
        return rows | {name: row for name, row in added.items() if name not in rows}


class DealingFirst(Layer):
    """Deals keys in the game's `lay_out`, so that no variant meets a state without them."""

    def lay_out(self, setup: Setup) -> Any:
        return hidden.deal(self, super().lay_out(setup), setup)  # type: ignore[misc]


class Dealing(Layer):
    """Deals keys after the start of a game that has no `lay_out`."""

    def start(self, setup: Setup) -> Any:
        return hidden.deal(self, super().start(setup), setup)


class LayingOut(Layer):
    """Lies over all the parts. The first state is born with their pieces, for `start` to deal."""

    def start(self, setup: Setup) -> Any:
        box, kept = State(extras=()), lasting.given(self, setup)
        earlier = {*setup.settled}
        for piece in self.makeup.pieces:
            if piece.name not in kept:
                box = piece.laid_out(self, setup, box)
        box = lasting.restored(self, setup, box) if kept else box
        ours = {key: setup.settled.pop(key) for key in [*setup.settled] if key not in earlier}
        token = STARTING.set(box.put(LAID_OUT, True).extras)
        try:
            state = super().start(setup)
        finally:
            STARTING.reset(token)
        for key, value in ours.items():
            if setup.settled.setdefault(key, value) is not value:
                raise shared_key(key)
        if not (isinstance(state, State) and state.get(LAID_OUT)):
            raise RulesetError(f"`start` must make its first state anew, for {self}'s pieces.")
        return state.put(LAID_OUT, False)

    def invariants(self, state: Any) -> dict[str, bool]:
        facts = super().invariants(state)
        for piece in self.makeup.pieces:
            facts = facts | piece.facts(state)
        return facts


def layers(parts: Parts, as_written: Container[str] = ()) -> tuple[list[type], dict[str, Any]]:
    """The bases of the stack, the lowest first, and its attributes.

    Args:
        parts: The game and its variants.
        as_written: The variants for which the engine adds nothing up, and keeps no key apart.
    """
    own = own_classes(parts)
    classes = [cls for each in own.values() for cls in reversed(each)]
    game = next(iter(parts.values()))
    # The shipped games have no keys, and reading their code would slow every start.
    added = [cls for cls in classes if not (is_shipped(cls) and cls in game.__mro__)]
    keys = own_keys(added)
    described = tuple(key for key in keys if key.is_described)
    shared = {} if as_written else namesakes(added)
    answers = _answers([each for cls in classes for each in declared_by(cls)])
    over_each = [
        {name: own_keys_layer(own[name]) for name, part in parts.items() if part in shared},
        adding := adding_layers(parts, as_written),
        gates := _gates(own) if answers else {},
    ]
    bases: list[type] = []
    for name, part in parts.items():
        bases += [part, *(over[name] for over in over_each if name in over)]
        if part is game and game.encode is Ruleset.encode:
            bases.append(EncodingFields)
        if part is game and any(key.dealt for key in keys):
            bases.append(DealingFirst if hasattr(game, "lay_out") else Dealing)
    makeup = Makeup(
        parts=(*parts.values(),),
        names=(*parts,),
        keys=keys,
        described_keys=described,
        pieces=tuple(key for key in keys if isinstance(key, Piece)),
        answers=answers,
        adding=adding,
        gates=gates,
        is_shipped=all(map(is_shipped, classes)),
        twin_for=twin_maker(shared) if shared else None,
    )
    if makeup.pieces or any(key.lasts for key in keys):
        bases.append(LayingOut)
    if answers or any(named_by(members([cls]).values(), Question) for cls in added):
        from kingdoms.core.stacking.asking import Asking  # which most stacks never load

        bases.append(Asking)
    if answers or any(key.public or key.secret or key in makeup.pieces for key in keys):
        bases.append(Encoding)
    return bases, {"makeup": makeup, **ambiguous(shared)}


def _gates(own: Mapping[str, list[type]]) -> dict[str, type]:
    """For each part that has steps, or overrides some, the layer that holds them back."""
    from kingdoms.core.stacking.asking import gate

    classes = (cls for each in own.values() for cls in each)
    steps = {name for cls in classes for name, m in vars(cls).items() if hasattr(m, "_is_step")}
    held = {part: steps & members(own[part]).keys() for part in own}
    return {part: gate(part, names) for part, names in held.items() if names}


def _answers(declared: list[Declared]) -> dict[Question, ActionTable]:
    makers: dict[str, Declared] = {}
    for each in declared:
        if (other := makers.setdefault(each.name, each)) is not each:
            raise RulesetError(
                f"{other.method.__qualname__} and {each.method.__qualname__} clash: both are the "
                f"action '{each.name}'."
            )
    questions = dict.fromkeys(each.question for each in declared if each.question)
    return {q: ActionTable([each for each in declared if each.question == q]) for q in questions}
