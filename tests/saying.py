"""A game that offers whatever notation a test gives it. Use it with `own_names`."""

import attrs

import kingdoms


@attrs.frozen
class Said(kingdoms.Action):
    words: str

    def __str__(self):
        return self.words


@attrs.frozen
class Table(kingdoms.State):
    turn: kingdoms.Public[int]


def offering(moves, known=()):
    @kingdoms.base_game("test-says")
    class Says(kingdoms.Ruleset):
        def start(self, setup):
            return Table(0)

        def to_move(self, state):
            return 0

        def offers(self, state):
            return map(Said, moves)

        def all_actions(self):
            return map(Said, known)

        def read(self, state, notation):
            match notation.split():
                case ["trade", given, *taken]:  # what is taken may come in any order
                    return Said(" ".join(["trade", given, *sorted(taken)]))
            return None

        def apply(self, state, action):
            return Table(state.turn + 1)

        def outcome(self, state):
            return kingdoms.Outcome.ranked([0, 0], "done") if state.turn > 1 else None

    return kingdoms.new_game(Says)
