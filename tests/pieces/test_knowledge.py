"""Random programmes of every verb, played in every world."""

from random import Random

import pytest

from kingdoms.pieces.guessing import guessed
from kingdoms.pieces.sight import sight_of
from tests.pieces.worlds import (
    DECK,
    HAND,
    SlotTable,
    Table,
    Worlds,
    deals_that_fit,
    holding,
    lying,
    random_step,
    sees,
    sights,
    slot_step,
    viewers,
)

DECKS = "abcd", "aabc", "aabb", "aaab", "abcde", "aabbc", "aaabb"
MOST_WORLDS = 400


def hold_to_the_oracle(seed, decks=DECKS, steps=10, table=Table):
    rng = Random(seed)
    cards, players, row = decks[seed % len(decks)], rng.choice([2, 3]), rng.choice([0, 0, 0, 1])
    worlds = Worlds(cards, players, row, rng, table)
    story = [f"{seed=} {cards=} {players=} {row=}"]
    if rng.random() < 0.7:
        worlds.play(lambda state: [lambda state: DECK.deal(state, HAND, 1)])
    for _ in range(steps):
        words, choices = (slot_step if table is SlotTable else random_step)(worlds, rng)
        story.append(words)
        worlds.play(choices)
        # Nothing below needs every world, so a crowd can be thinned.
        worlds.all = rng.sample(worlds.all, min(len(worlds.all), MOST_WORLDS))
        for seat in viewers(worlds.box):
            check_knowledge(worlds, seat, "\n".join([*story, f"{seat=}"]))


def check_knowledge(worlds, seat, story):
    groups = worlds.as_known_to(seat)
    for group in groups:
        sight, *others = sights(group, seat)
        assert not others, f"The view tells more than the events:\n{story}"
        deals = {lying(world.spread) for world in group}
        assert deals <= {*deals_that_fit(sight)}, f"The view rules out the truth:\n{story}"
        assert deals <= {*deals_that_fit(sight.public)}, story
        for zone, pile in zip(worlds.box.zones, sight.piles, strict=True):
            if sees(seat, zone):
                assert None not in pile, f"An open card is not known:\n{story}"
            if zone.shows_top and pile:
                assert pile[-1] is not None, f"A top card is not known:\n{story}"
    world = worlds.rng.choice(worlds.rng.choice(groups))
    sight = sight_of(world.spread, seat)
    sample = guessed(sight, seat, worlds.rng)
    assert sight_of(sample, seat) == sight, f"A sample has another view:\n{story}"
    assert all(DECK.facts(holding(sample)).values()), story
    # From here on it must give that seat the views of the worlds in which it is told the same.
    worlds.admit(sample, world, seat)


@pytest.mark.parametrize("seed", range(8))
def test_a_view_follows_from_the_events_and_rules_out_no_world(seed):
    hold_to_the_oracle(seed, DECKS[:4])


@pytest.mark.slow
@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(8, 500))
def test_many_more_programmes(seed):
    hold_to_the_oracle(seed, steps=14)


@pytest.mark.parametrize("seed", range(4))
def test_the_same_holds_of_slots(seed):
    hold_to_the_oracle(seed, DECKS[:4], 14, SlotTable)


@pytest.mark.slow
@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(4, 100))
def test_many_more_programmes_with_slots(seed):
    hold_to_the_oracle(seed, DECKS[:4], 20, SlotTable)


def hold_to_what_is_certain(seed):
    rng = Random(seed)
    worlds = Worlds("abcd", rng.choice([2, 3]), rng=rng)
    worlds.play(lambda state: [lambda state: DECK.deal(state, HAND, 1)])
    for _ in range(8):
        worlds.play(random_step(worlds, rng)[1])
        for seat in viewers(worlds.box):
            for group in worlds.as_known_to(seat):
                (sight,) = sights(group, seat)
                deals = [lying(world.spread) for world in group]
                assert certain([*deals_that_fit(sight)]) == certain(deals)


def certain(deals):
    """For each zone, the cards that are there in every deal."""
    return [set.intersection(*map(set, piles)) for piles in zip(*deals, strict=True)]


@pytest.mark.parametrize("seed", range(12))
def test_a_view_knows_the_place_of_each_card_that_has_one_place_in_every_world(seed):
    hold_to_what_is_certain(seed)
