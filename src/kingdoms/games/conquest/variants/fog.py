"""Fog of war: what a seat sees, what it is told, and what it may suppose of the rest."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

import attrs

import kingdoms
from kingdoms import Event, Mark
from kingdoms.games import conquest
from kingdoms.games.conquest import Battle, Conquest, State, View

_SEEN = kingdoms.Key[tuple[tuple[int, str, int], ...]]("fog.seen", ())
"""Held land that has gone out of a seat's sight: the seat, the territory, and whose it was."""

_UNKNOWN: Any = None
_EXPORTED = [getattr(conquest, name) for name in conquest.__all__]
_OWN_EVENTS = (
    *(c for c in _EXPORTED if isinstance(c, type) and issubclass(c, Event)),
    *(kingdoms.Chose, kingdoms.Left, kingdoms.Resigned),
)


@attrs.frozen
class Unseen(Event):
    """All that could be made out of what a `seat` was `doing` in the fog."""

    seat: int
    doing: str

    def __str__(self) -> str:
        return f"Seat {self.seat} {self.doing}."


@kingdoms.variant("fog")
class Fog(Conquest):
    """You see only your own land and its neighbours, and nobody else's resources."""

    def in_sight(self, state: State, seat: int) -> set[str]:
        """The territories that a seat sees. Called for each view and event."""
        board, battle = state.board, state.battle
        own = [land.name for land in board.held(seat)]
        seen = {*own, *(other for name in own for other in board.map.touching[name])}
        if battle and (battle.source in own or battle.target in own):
            seen |= {battle.source, battle.target}
        return seen

    @kingdoms.step
    def fight(self, state: State, card: int) -> State:
        after, memory = super().fight(state, card), []
        for seat in range(self.players):
            known: dict[str, int | None] = {
                name: owner for who, name, owner in state.get(_SEEN) if who == seat
            }
            for name in self.in_sight(state, seat):
                owner = state.board[name].owner
                owner = after.board[name].owner if owner in (seat, *after.out) else owner
                known[name] = None if owner == seat else owner
            sight = self.in_sight(after, seat)
            memory += [
                (seat, n, who) for n, who in known.items() if who is not None and n not in sight
            ]
        return after.put(_SEEN, tuple(sorted(memory)))

    def view(self, state: State, seat: int | None) -> View:
        view, battle = super().view(state, seat), state.battle
        view = view.put(_SEEN, tuple(each for each in state.get(_SEEN) if each[0] == seat))
        if self.outcome(state):
            return view
        sight = set() if seat is None else self.in_sight(state, seat)
        if battle and not {battle.source, battle.target} <= sight:
            battle = Battle(_UNKNOWN, _UNKNOWN, _UNKNOWN, battle.cards, _UNKNOWN)
        return view.replace(
            board=view.board.hiding({*view.map.territories} - sight),
            resources=tuple(n if who == seat else _UNKNOWN for who, n in enumerate(view.resources)),
            battle=battle,
        )

    def witness(self, event: Event, seat: int | None, before: State, after: State) -> Event | None:
        told = super().witness(event, seat, before, after)
        return told and _Onlooker(self, seat, before, after).told(told)

    def redeal(self, view: View, rng: Random) -> State:
        return super().redeal(_Guess(view, rng).whole(), rng)

    def marks_to_draw(self, view: View) -> Iterable[Mark]:
        for _, name, owner in view.get(_SEEN):
            if view.board[name].armies is None:
                yield Mark("last seen with seat", owner, on=name, emblem="flag")

    def encode(self, view: View) -> dict[str, Sequence[int]]:
        names, unknown = view.map.territories, {*view.board.unknown}
        seen = {name: 1 + (who - seat) % self.players for seat, name, who in view.get(_SEEN)}
        return super().encode(view) | {
            "fog.unknown": [name in unknown for name in names],
            "fog.hidden": [
                None in view.resources,
                view.battle is not None and view.battle.armies is None,
            ],
            _SEEN.name: [seen.get(name, 0) for name in names],
        }


class _Onlooker:
    """A seat, with its sight before an action and after. It is told what those two views show."""

    def __init__(self, rules: Fog, seat: int | None, before: State, after: State) -> None:
        self.seat, self.before, self.after = seat, before, after
        self.sight = set() if seat is None else rules.in_sight(before, seat)
        self.later = set() if seat is None else rules.in_sight(after, seat)
        battle = before.battle
        self.sees_battle = not battle or {battle.source, battle.target} <= self.sight

    def told(self, event: Event) -> Event:
        actor, seen = getattr(event, "seat", None), self.sight | self.later
        if isinstance(event, conquest.Conquered | conquest.Repelled):
            return self._result(event)
        if type(actor) is not int:
            actor = self.before.turn
        elif actor == self.seat:
            return event
        match event:
            case conquest.Gathered() | conquest.Stopped() if self.before.actions_left == 1:
                return Unseen(actor, "acts out of sight")  # the turn passes whatever it does
            case conquest.Gathered():
                return Unseen(actor, "gathers")
            case conquest.Spent() if not (self.sees_battle and self.after.battle):
                return Unseen(actor, "spends in secret")
            case conquest.Defended() if not self.sees_battle:
                return event.replace(spoils=None)
            case conquest.Attacked() if not {event.source, event.target} <= self.later:
                return Unseen(actor, "attacks out of sight")
            case conquest.Marched(source=source, target=to) if source in seen and to not in seen:
                return Unseen(actor, f"marches out of sight from {source}")
            case conquest.Marched(source=source, target=to) if to in seen and source not in seen:
                return Unseen(actor, f"reinforces {to}")
            case conquest.Recruited() if event.territory in seen:
                return Unseen(actor, f"reinforces {event.territory}")
        is_variants = hasattr(event, "seat") and not isinstance(event, _OWN_EVENTS)
        if is_variants and not (self.sees_battle and self._sees_change()):
            return Unseen(actor, "acts out of sight")
        # The rest, other variants' events included, must name no land that is out of sight.
        facts = [fact for name, fact in event.to_dict().items() if name not in ("type", "text")]
        is_hidden = any(word in self.before.board and word not in seen for word in _words(facts))
        return Unseen(actor, "acts out of sight") if is_hidden else event

    def _sees_change(self) -> bool:
        """Whether the action did anything that the seat can see, besides passing the turn on."""

        def seen(state: State) -> object:
            keys = [pair for pair in state.extras if pair[0].public and pair[0].name[0] != "_"]
            own = (
                None if self.seat is None else (state.resources[self.seat], state.hands[self.seat])
            )
            land = [state.board[name] for name in sorted(self.sight)]
            return land, own, [*map(len, state.hands)], state.discards, state.out, keys

        return seen(self.before) != seen(self.after)

    def _result(self, event: conquest.Conquered | conquest.Repelled) -> Event:
        name, board = event.territory, self.before.board
        is_won = isinstance(event, conquest.Conquered)
        if not (self.sees_battle and name in self.later):
            if is_won and name in self.sight | self.later:
                return Unseen(event.seat, f"takes {name}")
            if self.sees_battle and name in self.sight:
                return Unseen(event.seat, f"fails to take {name}")
            return Unseen(event.seat, "fights out of sight")
        if self.before.step == "spend" and event.seat != self.seat:
            return event.replace(strength=None, defence=None)  # it would tell what was spent
        is_open = {*board.map.touching[name]} <= self.sight | self.later  # no unseen wall helped
        return event if is_open or board[name].owner is None else event.replace(defence=None)


def _words(value: object) -> list[str]:
    if isinstance(value, dict):
        value = [*value.values()]
    if isinstance(value, list):
        return [word for item in value for word in _words(item)]
    return [value] if isinstance(value, str) else []


class _Guess:
    """Likely land, resources and battle for whatever a view lacks."""

    def __init__(self, view: View, rng: Random) -> None:
        self.view, self.rules, self.rng = view, view.rules, rng
        self.rivals = [n for n in range(self.rules.players) if n != view.seat and n not in view.out]
        self.unknown = dict.fromkeys(view.board.unknown)
        self.homes = {view.homes[seat]: seat for seat in self.rivals}
        self.seen = {name: owner for _, name, owner in view.get(_SEEN)}
        self.owners = {land.name: land.owner for land in view.board}

    def whole(self) -> View:
        view, board, battle = self.view, self.view.board, self.view.battle
        self._share_out()
        is_hidden = battle is not None and battle.armies is None
        source, target = self._battlefield() if is_hidden else (None, None)
        for name in self.unknown:
            board = board.put(name, self.owners[name], *self._forces(name, name == source))
        resources = [self._purse(seat) if n is None else n for seat, n in enumerate(view.resources)]
        if battle and source and target:
            likely = self.rng.randint(0, self.rules.attack_resources // 2)
            spent = likely if view.step == "defend" else 0
            battle = Battle(source, target, board[source].armies - 1, battle.cards, spent)
        return view.replace(board=board, resources=tuple(resources), battle=battle)

    def _turns(self, seat: int) -> int:
        """How many turns a seat has had, counting one that it has begun to use."""
        view, players = self.view, self.rules.players
        place, now = (seat - view.first) % players, (view.turn - view.first) % players
        has_begun = place == now and view.actions_left < self.rules.turn_actions
        return view.round if place < now or has_begun else view.round - 1

    def _share_out(self) -> None:
        """Give rivals their homes and what they were seen to hold, and let them spread from it."""
        owners, rng, neighbours = self.owners, self.rng, self.view.map.neighbours
        for name, owner in (self.seen | self.homes).items():
            if name in self.unknown and self.rivals:  # land never goes back to being neutral
                owners[name] = owner if owner in self.rivals else rng.choice(self.rivals)
        for seat in rng.sample(self.rivals, len(self.rivals)) if self.unknown else ():
            held = [name for name, owner in owners.items() if owner == seat]
            taken = self._turns(seat) * self.rules.turn_actions * rng.uniform(0.2, 0.5)
            wanted = min(1 + round(taken), len(owners) // (len(self.rivals) + 1) + 2) - len(held)
            edge = [other for name in held for other in neighbours[name]] or [*self.unknown]
            while edge and wanted > 0:
                name = edge.pop(rng.randrange(len(edge)))
                if name in self.unknown and owners[name] is None:
                    owners[name], wanted = seat, wanted - 1
                    edge += neighbours[name]

    def _battlefield(self) -> tuple[str, str]:
        """Where a battle out of sight is, changing as little of the guess as will do."""
        view, owners, unknown, turn = self.view, self.owners, self.unknown, self.view.turn
        asked = view.to_move if view.step == "defend" and view.to_move in self.rivals else None
        free = unknown.keys() - self.homes.keys()

        def misfit(ends: tuple[str, str]) -> int:
            source, target = ends
            defender = owners[target]
            can_attack = owners[source] == turn and (
                source in unknown or view.board[source].armies > 1
            )
            can_defend = defender != turn and asked in (None, turn, defender)
            can_defend &= defender is None or defender != view.seat
            return sum(
                0 if fits else 100 if name not in free else 10 if name in self.seen else 1
                for name, fits in [(source, can_attack), (target, can_defend)]
            )

        names = [*owners]
        borders = [
            (a, b) for a in names for b in view.map.neighbours[a] if a in unknown or b in unknown
        ]
        ends = min(self.rng.sample(borders, len(borders)), key=misfit)
        if misfit(ends) >= 100:  # another variant allows attacks from afar
            ends = min(
                (pair for a in unknown for b in names if a != b for pair in [(a, b), (b, a)]),
                key=misfit,
            )
        source, target = ends
        owners[source] = turn
        if asked not in (None, turn):
            owners[target] = asked
        elif owners[target] == turn:
            others = [seat for seat in self.rivals if seat != turn and target in self.seen]
            owners[target] = others[0] if others else None
        return ends

    def _forces(self, name: str, is_attacking: bool) -> tuple[int, bool]:
        rules, rng, owner = self.rules, self.rng, self.owners[name]
        if owner is None:
            return rules.neutral_armies, False
        if not self._turns(owner):
            return max(rules.starting_armies, 2 if is_attacking else 0), False
        is_massed = is_attacking or rng.random() < (0.5 if name in self.homes else 0.2)
        armies = rng.randint(2, max(rules.army_limit * 2 // 3, 2)) if is_massed else 1
        return armies, rng.random() < 0.25

    def _purse(self, seat: int) -> int:
        if seat in self.view.out:
            return 0
        must_have = 1 if seat == self.view.turn and self.view.step == "spend" else 0
        if not self._turns(seat):
            return max(self.rules.starting_resources, must_have)
        land = sum(owner == seat for owner in self.owners.values())
        return self.rng.randint(must_have, land * self.rules.territory_income + 1)
