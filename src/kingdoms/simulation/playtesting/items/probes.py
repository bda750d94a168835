"""Games that are played on from one position with and without a choice, on the same luck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import attrs

from kingdoms.core.action import Action
from kingdoms.core.chance import below, generator, shuffled
from kingdoms.core.declaring.question import DECLINE, asked
from kingdoms.core.protocol import AnyRuleset, Bot
from kingdoms.running.duels import rivals
from kingdoms.simulation.choices.catalogue import TOTALS, Catalogue, Item, catalogue
from kingdoms.simulation.choices.counts import Counts, counted, first_place, new_bonuses, scored
from kingdoms.simulation.deals import AnyGame, deal
from kingdoms.simulation.matchup import fault
from kingdoms.simulation.playtesting.players import chosen_from

BRANCHES = 12  # that a game has, on average
MOST_PROBES = 10  # positions in a game
WIDTH = 3  # items that are tried in one position
PILOTS = 8  # games
MANY = 12  # items, beyond which a group gets no more of the time
UNSEEN = 0.03  # the rate of a group that no pilot met

Offers = dict[Item, list[Action]]


class Probed(NamedTuple):
    """One game as plain data, with a `Gain` for each item that was tried in it."""

    counts: Counts
    bonuses: list[list[Any]]
    gains: list[list[Any]]


class Gain(NamedTuple):
    """What taking an item added to the taker's share of first place, and to their lead.

    Attributes:
        was_chosen: Whether the player would have taken it anyway.
        was_optional: Whether it was held against doing without, and not against its group.
    """

    name: str
    wins: float
    lead: float
    was_chosen: bool
    was_optional: bool


class Pilot(NamedTuple):
    """What a few random games show.

    Attributes:
        rates: The chance with which to try each group where it is open, for one branch a game.
        bonuses: How many new bonuses they had in play.
    """

    rates: dict[str, float]
    bonuses: int


@attrs.frozen
class Probes:
    """Games between equal players, in each of which a few choices are also made otherwise.

    Attributes:
        old: The rules whose own choices are left out.
        most: The actions after which a game is given up as a draw.
    """

    rules: AnyRuleset
    old: AnyRuleset | None
    seed: int
    most: int
    player: Bot
    branches: int = BRANCHES

    def play(self, number: int) -> list[Any]:
        """A `Probed`. A fault in the player, and not in the rules, has its error's `bot` set."""
        tree = Tree(self, number)
        try:
            return [*tree.probed()]
        except BaseException as error:
            what = f"{tree.blamed or f'The rules {self.rules}'} failed"
            raise fault(what, number, tree.latest, error, tree.blamed) from error


@attrs.define
class Position:
    """A place in a tree of games. Lines that have not parted yet are played only once.

    Attributes:
        turns: How many decisions each seat has had, by question.
        usual: The player's own choice, once it has been asked.
    """

    game: AnyGame
    turns: Counter[str]
    usual: Action | None = None
    following: dict[Action, "Position"] = attrs.Factory(dict)

    @property
    def turn(self) -> str:
        now = asked(self.game.state)
        return f"seat {self.game.to_move} {now.question.name if now else ''}"


class Tree:
    """One deal, and all the lines that are played from it."""

    def __init__(self, probes: Probes, number: int) -> None:
        self.probes, self.number = probes, number
        self.items = catalogue(probes.rules, probes.old)
        self.latest: AnyGame | None = None
        self.blamed: str | None = None

    def probed(self) -> Probed:
        rules, old, seed = self.probes.rules, self.probes.old, self.probes.seed
        rates = pilot(rules, old, seed, self.probes.most).rates
        rng = generator(seed, f"probes {self.number}")
        here, gains, left = Position(deal(rules, seed, self.number), Counter()), [], MOST_PROBES
        while self._goes_on(here):
            # A position is picked before its future is known, or that would bias the figures.
            for group, offers in _open_groups(self.items, here.game).items():
                if left and rng.random() < self.probes.branches * rates.get(group, UNSEEN):
                    gains += [[*gain] for gain in self._gains(here, offers, rng)]
                    left -= 1
            here = self._after(here, self._usual(here))
        return Probed(counted(here.game, self.items), scored(here.game, old), gains)

    def _gains(self, here: Position, offers: Offers, rng: Random) -> Iterator[Gain]:
        game, seat, usual = here.game, here.game.to_move or 0, self._usual(here)
        order = shuffled(offers, rng)
        shown = [*filter(self.items.is_shown, order)]
        within = {way for ways in offers.values() for way in ways}
        if others := [action for action in game.legal_actions if action not in within]:
            without = DECLINE if DECLINE in others else self._best(here, others)
            for item in shown[:WIDTH]:
                # Or a player who likes it would only put the purchase off for a turn.
                is_purchase = without == DECLINE or self.items.prices(game.state, offers[item][0])
                shunned = item if item.is_value or is_purchase else None
                (wins, lead), (wins_without, lead_without) = (
                    self._result(self._after(here, action), seat, shunned)
                    for action in (self._best(here, offers[item]), without)
                )
                gain = _rounded(wins - wins_without, lead - lead_without)
                yield Gain(item.name, *gain, usual in offers[item], was_optional=True)
            return
        tried = [*dict.fromkeys([shown[0], *order])][:WIDTH]
        ends = {
            item: self._result(self._after(here, self._best(here, offers[item])), seat, None)
            for item in tried
        }
        for item in filter(self.items.is_shown, tried):
            wins, lead = map(fmean, zip(*(ends[o] for o in tried if o != item), strict=True))
            gain = _rounded(ends[item][0] - wins, ends[item][1] - lead)
            yield Gain(item.name, *gain, usual in offers[item], was_optional=False)

    def _result(self, here: Position, seat: int, shunned: Item | None) -> tuple[float, float]:
        """A seat's share of first place and its lead, if it takes that item only when it must."""
        while self._goes_on(here):
            game, action = here.game, self._usual(here)
            if game.to_move == seat and shunned in self.items.items_of(game.state, action):
                ways = self.items.offered(game.state, game.legal_actions)[shunned]
                others = [each for each in game.legal_actions if each not in ways]
                action = self._best(here, others or ways)
            here = self._after(here, action)
        rules, outcome = self.probes.rules, here.game.outcome
        ranks = outcome.ranks if outcome else [1] * rules.players
        scores = outcome.scores if outcome else [0] * rules.players
        opponents = rivals(rules, seat)
        lead = scores[seat] - fmean([scores[rival] for rival in opponents] or [0])
        return first_place([-rank for rank in ranks], seat, opponents), float(lead)

    def _goes_on(self, here: Position) -> bool:
        return not here.game.is_over and here.game.number < self.probes.most

    def _after(self, here: Position, action: Action) -> Position:
        if action not in here.following:
            self.latest, turns = here.game, here.turns.copy()
            turns[here.turn] += 1
            here.following[action] = Position(here.game.play(action), turns)
        return here.following[action]

    def _usual(self, here: Position) -> Action:
        if here.usual is None:
            here.usual = self._best(here, here.game.legal_actions)
        return here.usual

    def _best(self, here: Position, allowed: Sequence[Action]) -> Action:
        game, player = here.game, self.probes.player
        if len(allowed) == 1:
            return allowed[0]
        if here.usual is not None and here.usual in allowed:
            return here.usual
        # Each decision has its own numbers, so the questions that a purchase adds shift no others.
        name = f"game {self.number} {here.turn} {here.turns[here.turn]}"
        view, rng = game.view(game.to_move), generator(self.probes.seed, name)
        self.latest, self.blamed = game, "A player"
        is_free = len(allowed) == len(game.legal_actions)
        action = game.judge(
            player(view, rng) if is_free else chosen_from(allowed, player, view, rng)
        )
        self.blamed = None
        return action


def _rounded(wins: float, lead: float) -> tuple[float, float]:
    return round(wins, 4), round(lead, 4)


def _open_groups(items: Catalogue, game: AnyGame) -> dict[str, Offers]:
    """The groups in which there is something to report, and another choice to hold it against."""
    groups: dict[str, Offers] = {}
    for item, ways in items.offered(game.state, game.legal_actions).items():
        if item.group != TOTALS and len(ways) < len(game.legal_actions):
            groups.setdefault(item.group, {})[item] = ways
    return {group: offers for group, offers in groups.items() if any(map(items.is_shown, offers))}


@lru_cache(maxsize=16)
def pilot(rules: AnyRuleset, old: AnyRuleset | None, seed: int, most: int) -> Pilot:
    """Share the positions out, so that an item that is seldom on offer is tried as often as any."""
    items, rng = catalogue(rules, old), generator(seed, "pilots")
    times, names, ends = Counter[str](), dict[str, set[Item]](), []
    for number in range(-PILOTS, 0):
        game = None
        try:
            game = deal(rules, seed, number)
            while not game.is_over and game.number < most:
                for group, offers in _open_groups(items, game).items():
                    times[group] += 1 + min(len(offers), WIDTH)
                    names.setdefault(group, set()).update(filter(items.is_shown, offers))
                game = game.play(game.legal_actions[below(len(game.legal_actions), rng)])
            ends.append(scored(game, old))
        except BaseException as error:
            raise fault(f"The rules {rules} failed", number, game, error) from error
    shares = {group: min(len(each), MANY) for group, each in names.items()}
    each_share = PILOTS / max(1, sum(shares.values()))
    rates = {group: each_share * shares[group] / times[group] for group in times}
    return Pilot(rates, len(new_bonuses(ends)))
