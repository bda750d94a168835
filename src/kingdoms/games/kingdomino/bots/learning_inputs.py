"""A position and its actions as numbers, for `learn`."""

from functools import cache, lru_cache
from operator import add
from random import Random

from kingdoms.core.action import Action
from kingdoms.games.kingdomino.board.bitboard import bitboard
from kingdoms.games.kingdomino.board.kingdom import Kingdom
from kingdoms.games.kingdomino.bots.foresight import Foresight, Plan, claims, total
from kingdoms.games.kingdomino.bots.land import TERRAINS, Land
from kingdoms.games.kingdomino.bots.planner import Layout, Planner, held, place_in
from kingdoms.games.kingdomino.bots.prospects import prospects_in
from kingdoms.games.kingdomino.bots.shapes import around, built, parts, room
from kingdoms.games.kingdomino.pieces import Domino, Terrain
from kingdoms.games.kingdomino.rules import Kingdomino
from kingdoms.games.kingdomino.state import State
from kingdoms.games.kingdomino.view import View
from kingdoms.search.thinking import Bonuses, LearningInputs, guessed_state, lead

PLACES_TRIED = 4  # for a domino that might be claimed, those that score most at once
ANSWERS_TRIED = 3
KINDS = len(Terrain)


def _earned(rules: Kingdomino, state: State) -> list[int]:
    scores = rules.scores(state)
    return [score - kingdom.score for score, kingdom in zip(scores, state.kingdoms, strict=True)]


BONUSES = Bonuses(counted=1, step=4, earned=_earned)  # the step is whether it claims


def learning_inputs(view: View, rng: Random, foresight: Foresight) -> LearningInputs:
    """The worth of the seat's kingdom one domino on, and measures of that kingdom."""
    rules, state, seat = view.rules, guessed_state(view, rng), view.seat or 0
    prospects, asked = prospects_in(view), foresight.asked
    planners = [Planner(foresight, state, each, prospects, 1) for each in range(rules.players)]
    layouts = [planner.begin(state) for planner in planners]
    outlooks = [_outlook(layout, each) for each, layout in enumerate(layouts)]
    others = [each for each in range(rules.players) if each != seat] or [seat]
    rival = max(others, key=outlooks.__getitem__)
    planner, now, free = planners[seat], layouts[seat], claims(rules, state, seat)

    def grown(plan: Plan, land: Land) -> Layout:
        land = land._replace(bonus=total(rules, plan.end, seat, land) - land.score)
        return Layout(prospects.worth(land), None, plan, land)

    def claimed(domino: Domino) -> tuple[float, list[float]]:
        places = [*foresight.with_domino(now.plan, seat, now.land, domino)]
        places.sort(key=lambda place: -place[1].score - place[1].bonus)
        layout = max(
            [grown(*place) for place in places[:PLACES_TRIED]], key=lambda layout: layout.worth
        )
        denied = layouts[rival].land.best_score(domino) - layouts[rival].land.score
        claim = [place_in(state.upcoming, domino), denied, len(places)]
        return planner.value(layout, domino), [*_described(layout, seat), *claim]

    def played(action: Action) -> tuple[float, list[float]]:
        after = asked.after(state, action, ANSWERS_TRIED)
        kingdom = after.kingdoms[seat]
        if after.discards == state.discards and len(after.current) == len(state.current) - 1:
            costs = now.land.left - 1, now.land.discard_cost, now.land.sprawl_cost
            land = Land.of(kingdom, *costs)
            layout = grown(Plan(after, after), land)
            return layout.worth, [*_described(layout, seat), 0, 0, 0]
        layout, scores = planner.begin(after), rules.scores(after)
        harm = (
            lead(scores, seat) - scores[seat] - lead([p.points for p in layouts], seat) + now.points
        )
        return _outlook(layout, seat) + harm, [*_described(layout, seat), 0, harm, 0]

    results = [
        claimed(free[action]) if action in free else played(action) for action in view.legal_actions
    ]
    position = [
        outlooks[seat] - outlooks[rival],
        now.points - layouts[rival].points,
        outlooks[seat],
        now.land.left,
        bool(state.claiming),
        *_described(now, seat),
        *_described(layouts[rival], rival),
        *_coming(state, seat),
        *_coming(state, rival),
    ]
    return LearningInputs(position, [rating for rating, _ in results], [row for _, row in results])


def _outlook(layout: Layout, seat: int) -> float:
    """Its worth, with what the dominoes that the seat holds would add beyond the usual."""
    land, state = layout.land, layout.plan.start
    dominoes = held(state.current + state.upcoming, seat)
    usual = (layout.worth - layout.points) / max(land.left, 1)
    return layout.worth + sum([land.best_score(each) - land.score - usual for each in dominoes])


def _coming(state: State, seat: int) -> list[float]:
    """The squares that the seat has claimed, and how large its areas could be with them."""
    dominoes, squares = held(state.current + state.upcoming, seat), [0] * KINDS
    halves = [half for domino in dominoes for half in (domino.a, domino.b)]
    for half in halves:
        squares[TERRAINS[half.terrain] % KINDS] += 1
    largest = _measured(state.kingdoms[seat])[-2 * KINDS : -KINDS]
    return [*squares, sum([half.crowns for half in halves]), max(map(add, squares, largest))]


def _described(layout: Layout, seat: int) -> list[float]:
    land, state = layout.land, layout.plan.end
    return [land.score, land.bonus, state.discards[seat], *_measured(state.kingdoms[seat])]


@lru_cache(maxsize=64)
def _measured(kingdom: Kingdom) -> tuple[float, ...]:
    """Its outline, its room, and its areas by terrain. Added terrains share the six places."""
    board, land = kingdom.bitboard, kingdom.land_bits ^ kingdom.bitboard.bare
    stride, plane = board.stride, board.plane
    crowned = (land >> board.ones | land >> board.twos | land >> board.fours) & plane
    court, rim = _court(kingdom.size), around(plane & ~kingdom.free_bits & ~built(kingdom), stride)
    squares, crowns, largest, near = ([0] * KINDS for _ in range(4))
    areas = singles = bare = largest_bare = 0
    for terrain, shift in board.shift.items():
        if same := land >> shift & plane:
            kind = TERRAINS[terrain] % KINDS
            squares[kind] += same.bit_count()
            crowns[kind] += (same & crowned).bit_count()
            near[kind] += (same & court).bit_count()
            for area in parts(same, stride):
                size = area.bit_count()
                areas, singles = areas + 1, singles + (size == 1)
                largest[kind] = max(largest[kind], size)
                if not area & crowned:
                    bare, largest_bare = bare + 1, max(largest_bare, size)
    top, left, bottom, right = kingdom.bounds
    above, beside = min(-top, bottom), min(-left, right)
    space = room(kingdom.free_bits, stride)
    return (
        *(-top, -left, bottom, right, above, beside, above + beside, max(above, beside)),
        *(bottom - top, right - left, max(-top, -left, bottom, right)),
        space.capacity,
        space.dead_ends,
        (kingdom.free_bits & ~space.usable).bit_count(),
        *(areas, singles, bare, largest_bare, max(largest), KINDS - squares.count(0)),
        *(kingdom.crowns, sum(near), (crowned & court).bit_count(), (crowned & rim).bit_count()),
        (crowned & crowned >> 1).bit_count() + (crowned & crowned >> stride).bit_count(),
        *squares,
        *crowns,
        *largest,
        *near,
    )


@cache
def _court(size: int) -> int:
    """The eight squares around the castle."""
    board = bitboard(size)
    return sum(board.bit[at] for place, at in board.index.items() if max(map(abs, place)) == 1)
