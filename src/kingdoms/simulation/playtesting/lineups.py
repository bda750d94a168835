"""The players and the job that a trial's name stands for."""

import attrs

from kingdoms.bots.named import Named, available
from kingdoms.core.protocol import AnyRuleset, Bot
from kingdoms.running.schedule import Job
from kingdoms.simulation.playtesting.evidence import (
    CARELESS,
    FORECASTS,
    HASTY,
    IGNORANT,
    INFORMED,
    LEARNER,
    WAYS,
    Evidence,
    Lineup,
)
from kingdoms.simulation.playtesting.players import Careless, Hasty, Ignorant, Learner, Stubborn
from kingdoms.simulation.playtesting.trial import Duels, Trial


@attrs.define
class Lineups:
    """Makes a play-test's jobs.

    Attributes:
        most: The actions after which a game is given up as a draw.
    """

    evidence: Evidence
    most: int
    _players: dict[tuple[str, bool], Bot] = attrs.Factory(dict)

    @property
    def sides(self) -> dict[bool, AnyRuleset]:
        """The rulesets, by whether each is the old one."""
        rules, old = self.evidence.rules, self.evidence.old
        return {False: rules, True: old} if old else {False: rules}

    def job(self, lineup: Lineup, deals: int, weight: float = 1) -> Job:
        """A trial of so many deals."""
        evidence, (name, odd, old) = self.evidence, lineup
        plain = name.removesuffix(f", {FORECASTS}")
        usual = self.sides[old], evidence.seed, self.most, self.player(plain, old)
        if odd:
            return Job(lineup.name, Duels(*usual, self._odd_player(odd, name, old)), deals, weight)
        against = evidence.old if plain == name and not old else None
        return Job(lineup.name, Trial(*usual, against, forecasts=plain != name), deals, weight)

    def can_play(self, name: str) -> bool:
        """Whether there is such a player for both rulesets."""
        if name == LEARNER:
            studies = [self.evidence.study(old) for old in self.sides]
            return all(studies) and bool(studies[0] and studies[0].is_pupil)
        return all(name in available(rules) for rules in self.sides.values())

    def player(self, name: str, old: bool = False) -> Bot:
        """The player of this name, for one of the rulesets."""
        if (name, old) not in self._players:
            plain, _, steps = name.partition(":iterations=")
            player: Bot = Named(plain, (("iterations", int(steps)),) if steps else ())
            if name == LEARNER and (studied := self.evidence.study(old)):
                player = Learner(studied)
            elif name == HASTY:
                good = self.evidence.good
                player = Hasty(
                    self.player(good), Ignorant(self.player(good, True), self.sides[True])
                )
            self._players[name, old] = player
        return self._players[name, old]

    def _odd_player(self, odd: str, among: str, old: bool) -> Bot:
        way, _, habit = odd.partition(" ")
        if odd == CARELESS:
            return Careless(self.player(among, old))
        if odd == IGNORANT:
            return Ignorant(self.player(among, True), self.sides[True])
        if odd == INFORMED:
            return self.player(among)
        if way in WAYS:
            return Stubborn(self.player(among, old), habit, way == "always")
        return self.player(odd, old)
