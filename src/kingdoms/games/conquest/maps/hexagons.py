"""The map in the box: nineteen hexagons."""

from math import dist

from kingdoms.games.conquest.maps.map import Map, with_regions


def _hexagons() -> Map:
    centres = {
        f"{letter}{column + 1}": (column + (5 - length) / 2, round(row * 0.866, 3))
        for row, (letter, length) in enumerate(zip("ABCDE", (3, 4, 5, 4, 3), strict=True))
        for column in range(length)
    }
    neighbours = {
        name: [other for other in centres if 0 < dist(centre, centres[other]) < 1.1]
        for name, centre in centres.items()
    }
    # Each corner has the same share of the map, whichever is a home.
    regions = {
        "West": "B1 C1 C2", "North-west": "A1 A2 B2", "North-east": "A3 B3 B4",
        "East": "C4 C5 D4", "South-east": "D3 E2 E3", "South-west": "D1 D2 E1",
    }  # fmt: skip
    return with_regions(
        neighbours,
        # Four corners would put rivals two steps apart, so with four, two homes are on edges.
        homes={2: "C1 C5", 3: "C1 A3 E3", 4: "A1 B4 E3 D1"},
        positions=centres,
        regions={name: {"territories": land, "value": 2} for name, land in regions.items()},
    )


HEXAGONS = _hexagons()
