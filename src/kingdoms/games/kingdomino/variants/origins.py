"""The Discovery mode of Kingdomino Origins."""

import kingdoms
from kingdoms import IllegalAction, action, among, need
from kingdoms.games.kingdomino import (
    Claim,
    Kingdom,
    Kingdomino,
    KingsPlaced,
    Pieces,
    Place,
    Position,
    State,
    Terrain,
    Token,
)

FIRE, CRATER = Token("fire", crowns=1), Token("crater")
THROWN = {fires: Token(f"fire-{fires}", "fire", crowns=fires) for fires in (1, 2, 3)}
VOLCANO = Terrain.new("volcano", colour="#6b3f38", crown=CRATER)
TERRAINS = [
    Terrain.new("desert", colour="#ecc27a", crown=FIRE),
    Terrain.new("grassland", colour="#a9d277", emblem="grass", crown=FIRE),
    Terrain.new("lake", colour="#4a9ad4", crown=FIRE),
    Terrain.new("jungle", colour="#2c7048", crown=FIRE),
    Terrain.new("quarry", colour="#a5a3ab", crown=FIRE),
]
BOX = """
    D D,   D D,   D D,   D G,   D G,   D L,   D L,   D J,   D J,   D Q,   D Q,   G G,
    G G,   G G,   L L,   L L,   J J,   J J,   G L,   L J,   G Q,   G Q,   J Q,   D G1,
    D L1,  D J1,  D Q1,  D V1,  D V1,  D1 G,  D1 L,  G1 L,  G1 J,  G L1,  L1 Q,  G J1,
    Q Q1,  G V1,  G V1,  L V1,  L Q2,  L V2,  J V2,  J V2,  Q V2,  L1 J2, J1 Q2, Q V3
"""

RANGES = "one_fire_steps", "two_fires_steps", "three_fires_steps"
WITHIN_REACH = range(-8, 9)
THROW = kingdoms.Question(
    "origins.throw",
    "throw the {fires}-fire token from the volcano on {row},{column}",
    fires=THROWN,
    row=WITHIN_REACH,
    column=WITHIN_REACH,
)


def _steps(square: Position, row: int, column: int) -> int:
    return max(abs(square[0] - row), abs(square[1] - column))


@kingdoms.variant("origins")
class Origins(Kingdomino, after="second-edition", replaces="opening-draft"):
    """Kingdomino Origins, in its Discovery mode: fires for crowns, and volcanoes that throw them.

    - The terrains are desert, grassland, lake, jungle, quarry and volcano. Two players build 7×7.
    - A volcano never scores. Its number is its craters: when you place it, throw that many fires
      onto a square of yours that has none. One fire flies 3 steps, two fly 2 and three fly 1.
    """

    size: int = kingdoms.by_players({2: 7}, otherwise=5)
    one_fire_steps: int = kingdoms.option(3, "How far one fire is thrown", between=(0, 8))
    two_fires_steps: int = kingdoms.option(2, "How far two fires are thrown", between=(0, 8))
    three_fires_steps: int = kingdoms.option(1, "How far three fires are thrown", between=(0, 8))

    origins_pieces = Pieces(
        *TERRAINS, VOLCANO, *THROWN.values(), castle="hut", whole_set=BOX.replace(",", "\n")
    )

    def column_size(self) -> int:
        return max(super().column_size(), 4)

    def opening(self, state: State, kings: tuple[int, ...]) -> State:
        if self.players == 2:
            kings = tuple(sorted(kings, key=lambda seat: seat != kings[0]))
        self.tell(KingsPlaced(kings))
        return state.replace(claiming=kings)

    def forbids(self, state: State, action: kingdoms.Action) -> IllegalAction | None:
        # Only in the opening do several chiefs wait to claim: here, all but the first of four.
        if isinstance(action, Claim) and self.players == 2 and len(state.claiming) == 3:
            taken = [slot.king is not None for slot in state.upcoming].index(True)
            pair = state.upcoming[-1 - taken].domino
            if action.number != pair.number:
                return IllegalAction(
                    "first-pair",
                    f"Take the outer two dominoes or the inner two: claim {pair.label}.",
                    domino=pair,
                )
        return None

    def place(self, state: State, placement: Place) -> State:
        seat, domino = self.to_move(state), state.current[0].domino
        for (row, column), half in (placement.a, domino.a), (placement.b, domino.b):
            if fires := min(half.tokens.count(CRATER), len(THROWN)):
                state = THROW.ask(state, seat, fires=fires, row=row, column=column)
        return super().place(state, placement)

    @action(
        "Seat {seat} throws the {fires}-fire token onto {square}.",
        among(
            "fire-target",
            "A fire lands on a square of yours that has no fire and is no volcano.",
            square=lambda state, seat: [
                position
                for position, square in state.kingdoms[seat].squares.items()
                if not square.printed.crowns and not square.crowns and square.terrain != VOLCANO
            ],
        ),
        need(
            "fire-range",
            "That is too far from the volcano: this token flies {steps} at most.",
            lambda square, row, column, steps: _steps(square, row, column) <= steps,
        ),
        square=lambda self: Kingdom(size=self.size).reach,
        steps=lambda self, fires: getattr(self, RANGES[fires - 1]),
        answers=THROW,
        label="Throw the fire onto {square}",
        event="thrown",
    )
    def throw(self, state: State, seat: int, fires: int, square: Position) -> State:
        return state.with_kingdom(seat, state.kingdoms[seat].put(square, THROWN[fires]))

    def tie_breaks(self, state: State, seat: int) -> dict[str, int]:
        tie_breaks = super().tie_breaks(state, seat)
        return {"fires" if name == "crowns" else name: n for name, n in tie_breaks.items()}
