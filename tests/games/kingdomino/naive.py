"""Kingdomino written the slow and obvious way, sharing only the domino table with the engine.

A kingdom is a dict from `(row, column)` to `(terrain, crowns)`, without the castle.
"""

from kingdoms import ruleset
from kingdoms.games.kingdomino import Kingdomino

HALVES = {number: (tuple(a), tuple(b)) for number, a, b in ruleset(Kingdomino).dominoes()}
CASTLE = (0, 0)


def neighbours(position):
    row, column = position
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


def connects(land, position, terrain):
    return any(p == CASTLE or (p in land and land[p][0] == terrain) for p in neighbours(position))


def fits(positions, size):
    return all(max(line) - min(line) < size for line in zip(CASTLE, *positions, strict=True))


def broken_rule(land, size, number, a, b):
    (terrain_a, _), (terrain_b, _) = HALVES[number]
    if b not in neighbours(a):
        return "side-by-side"
    if CASTLE in (a, b) or a in land or b in land:
        return "empty-squares"
    if not fits([*land, a, b], size):
        return "must-fit"
    if not connects(land, a, terrain_a) and not connects(land, b, terrain_b):
        return "must-connect"
    return None


def notation(a, b):
    return f"place {a[0]},{a[1]} {b[0]},{b[1]}"


def placements(land, size, number):
    beside = {p for position in [CASTLE, *land] for p in neighbours(position)} - {*land}
    pairs = {pair for p in beside for q in neighbours(p) for pair in [(p, q), (q, p)]}
    if HALVES[number][0] == HALVES[number][1]:
        pairs = {(a, b) for a, b in pairs if a < b}
    return [notation(a, b) for a, b in pairs if not broken_rule(land, size, number, a, b)]


def areas(land):
    """The squares and the crowns of each area."""
    left, found = set(land), []
    while left:
        area = [left.pop()]
        for position in area:
            for other in neighbours(position):
                if other in left and land[other][0] == land[position][0]:
                    left.remove(other)
                    area.append(other)
        found.append((len(area), sum(land[position][1] for position in area)))
    return found


def score(land):
    return sum(squares * crowns for squares, crowns in areas(land))


class Table:
    """A whole game. `turns` yields the seat to move and its actions, and is sent each choice."""

    def __init__(self, name, players, setup):
        self.variants, self.setup = name.split("+"), setup
        self.size = 7 if "mighty-duel" in self.variants else 5
        self.lands = [{} for _ in range(players)]
        self.discards = [0] * players
        self.number = None
        self.claims = {}

    def turns(self):
        kings = self.setup["kings"]
        width = 4 if "second-edition" in self.variants else len(kings)
        rounds = 6 if len(self.lands) == 2 and self.size == 5 else 12
        deck = self.setup["deck"]
        dealt = [sorted(deck[n * width : (n + 1) * width]) for n in range(rounds)]
        self.claims = dict.fromkeys(dealt[0])
        if "opening-draft" in self.variants:
            for seat in kings:
                yield from self.claim(seat)
        else:
            self.claims.update(zip(dealt[0], kings, strict=False))
        for column in [*dealt[1:], []]:
            held, self.claims = self.claims, dict.fromkeys(column)
            for number, seat in held.items():
                if seat is not None:
                    yield from self.place(seat, number)
                    if column:
                        yield from self.claim(seat)

    def place(self, seat, number):
        self.number, land = number, self.lands[seat]
        action = yield seat, placements(land, self.size, number) or ["discard"]
        if action == "discard":
            self.discards[seat] += 1
        else:
            for word, half in zip(action.split()[1:], HALVES[number], strict=True):
                land[tuple(map(int, word.split(",")))] = half
        self.number = None

    def claim(self, seat):
        action = yield seat, [f"claim {n}" for n, king in self.claims.items() if king is None]
        self.claims[int(action.split()[1])] = seat

    def why_not_place(self, seat, a, b):
        if self.number is None:
            return "must-claim"
        return broken_rule(self.lands[seat], self.size, self.number, a, b)

    def why_not_discard(self, seat):
        if self.number is None:
            return "must-claim"
        return "must-place" if placements(self.lands[seat], self.size, self.number) else None

    def why_not_claim(self, number):
        if self.number is not None:
            return "place-first"
        if number not in self.claims:
            return "next-column"
        return None if self.claims[number] is None else "free-domino"

    def total(self, seat):
        land = self.lands[seat]
        points = score(land)
        if "centre-castle" in self.variants:
            points += 10 * all(abs(n) <= self.size // 2 for position in land for n in position)
        if "no-discard" in self.variants:
            points += 5 * (len(land) == self.size**2 - 1)
        return points

    def ranks(self):
        merits = []
        for seat, land in enumerate(self.lands):
            crowns = 0 if "second-edition" in self.variants else sum(c for _, c in land.values())
            merits.append((self.total(seat), max(areas(land))[0], crowns))
        return tuple(1 + sorted(merits, reverse=True).index(merit) for merit in merits)
