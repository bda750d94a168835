"""What the tests of pictures share."""

from random import Random
from xml.etree import ElementTree

import kingdoms

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = "<script>&\"'[red]"


def positions(rules, seed=1, **options):
    """Every position of a random game."""
    game, rng = kingdoms.new_game(rules, seed=seed, **options), Random(seed)
    yield game
    while not game.is_over:
        yield (game := game.play(rng.choice(game.legal_actions)))


def elements(svg, name="*"):
    return list(ElementTree.fromstring(svg).iter(None if name == "*" else SVG + name))


def labels(svg):
    return [element.text for element in elements(svg, "text")]


def marked(svg, attribute="data-pick"):
    return {element.get(attribute) for element in elements(svg)} - {None}
