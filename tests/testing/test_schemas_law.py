"""What the schema misses, or is told wrongly, does not pass in silence."""

from random import Random

import attrs
import pytest

import kingdoms
from kingdoms.games.kingdomino import Kingdomino
from kingdoms.testing.law import Broken
from kingdoms.testing.laws.of_schemas import schemas
from kingdoms.testing.playouts import play_out


def hold(rules):
    *_, game = play_out(kingdoms.new_game(rules, seed=1), Random(1).choice)
    schemas.test(game, Random(1))


def telling(make):
    def discard(self, state):
        self.tell(make())
        return Kingdomino.discard(self, state)

    return kingdoms.variant("test-told")(type("Told", (Kingdomino,), {"discard": discard}))


@attrs.frozen
class Sighed(kingdoms.Event):
    depth: int


def test_a_class_out_of_reach_is_named_with_a_cure_that_works(monkeypatch):
    hidden = {"kind": attrs.make_class("Wept", [], (kingdoms.Event,), frozen=True)}
    with pytest.raises(Broken, match=r"The schema lacks Wept\. .* importing it at the top"):
        hold(telling(lambda: hidden["kind"]()))
    monkeypatch.setitem(globals(), "Wept", hidden["kind"])
    hold(telling(lambda: hidden["kind"]()))


def test_a_field_must_keep_to_its_annotation():
    with pytest.raises(Broken, match=r"Sighed\.depth holds None"):
        hold(telling(lambda: Sighed(None)))


def test_a_key_must_keep_to_its_type():
    @kingdoms.variant("test-moody")
    class Moody(Kingdomino):
        MOOD = kingdoms.Key("test.mood", 0, public=True, label="Mood")

        def discard(self, state):
            return super().discard(state.put(self.MOOD, "sad"))

    with pytest.raises(Broken, match=r"The key 'test\.mood' holds 'sad'.*Key\[int \| None\]"):
        hold(Moody)
