"""Seats and ranges in types, written as text too."""

from __future__ import annotations

from typing import Annotated, Any

import attrs
import pytest

import kingdoms
from kingdoms import Between, Key, Longest, PerSeat, Public, RulesetError, Seat
from kingdoms.core.declaring.annotations import marks_within, meaning
from kingdoms.core.declaring.public import public_types


@attrs.frozen
class Table(kingdoms.State):
    turn: Public[Seat]
    winner: Public[Seat | None]
    banked: Public[PerSeat[Annotated[int, Between(-5, 5)]]]
    lost: Public[Unknown]  # noqa: F821
    secret: int


def test_public_fields_have_their_types_resolved():
    types = {name: meaning(kind) for name, kind in public_types(Table).items()}
    assert [*types] == ["turn", "winner", "banked", "lost"]
    assert [each.is_seat for each in types.values()] == [True, True, False, False]
    assert [each.is_optional for each in types.values()] == [False, True, False, False]
    assert (types["winner"].bare, types["lost"].bare) == (int, Any)
    assert types["banked"].is_per_seat
    assert Between(-5, 5) in marks_within(public_types(Table)["banked"])


def test_a_name_that_cannot_be_found_spoils_no_other():
    written = {"pair": "Public[tuple[Seat, Local]]", "odd": "Public[local.Thing[int]]"}
    cls = attrs.frozen(type("Far", (), {"__annotations__": written, "__module__": "nowhere"}))
    assert public_types(cls) == {"pair": Public[tuple[Seat, Any]], "odd": Any}


def test_a_key_can_hold_a_seat():
    assert meaning(Key[Seat | None]("holder", None).kind).is_seat


@pytest.mark.parametrize(
    "make", [lambda: Between(3, 1), lambda: Between(0, 1.5), lambda: Longest(0)]
)
def test_a_senseless_range_is_refused(make):
    with pytest.raises(RulesetError, match="whole number"):
        make()
