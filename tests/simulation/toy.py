"""A game so small that its odds can be counted: each seat keeps a 3 or takes its hidden die."""

import attrs

import kingdoms


@attrs.frozen
class Keep(kingdoms.Action):
    pass


@attrs.frozen
class Roll(kingdoms.Action):
    pass


@attrs.frozen
class State(kingdoms.State):
    dice: tuple[int, ...]
    scores: tuple[int, ...] = ()


@attrs.frozen
class View(kingdoms.View):
    scores: tuple[int, ...]


KEEP, ROLL = Keep(), Roll()


@kingdoms.base_game("test-keep-or-roll")
class Toy(kingdoms.Ruleset[State, View]):
    head_start: int = 0

    def player_counts(self):
        return range(1, 5)

    def start(self, setup):
        count = self.players
        return State(tuple(setup.draw("dice", lambda rng: roll(rng, count))))

    def to_move(self, state):
        return len(state.scores)

    def offers(self, state):
        return KEEP, ROLL

    def apply(self, state, action):
        seat = len(state.scores)
        score = (state.dice[seat] if action is ROLL else 3) + self.head_start * (seat == 0)
        return State(state.dice, (*state.scores, score))

    def outcome(self, state):
        if len(state.scores) < self.players:
            return None
        reason = "tie" if state.scores.count(max(state.scores)) > 1 else "highest"
        return kingdoms.Outcome.ranked(state.scores, reason)

    def view(self, state, seat):
        return View(state.scores)

    def redeal(self, view, rng):
        return State(tuple(roll(rng, self.players)), view.scores)


def roll(rng, count):
    return [1 + int(6 * rng.random()) for _ in range(count)]


def keeper(view, rng):
    return KEEP


def roller(view, rng):
    return ROLL


def toy(**options):
    return kingdoms.ruleset(Toy, **options)


def run(rules=Toy, bots=("random", roller), **arguments):
    from kingdoms.simulation import simulate

    return simulate(rules, bots, **({"games": 40, "seed": 1, "workers": 1} | arguments))
