"""Holding one player against another with as little luck between them as can be.

Each seat of one deal is given to the odd player in turn. All those games have the same luck at each
action, so they are one game until the odd player first chooses otherwise, and it is played once.
"""

from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from kingdoms.core.action import Action
from kingdoms.core.game import Game
from kingdoms.core.protocol import AnyRuleset, Bot

AnyGame = Game[Any, Any]
Watch = Callable[[AnyGame], None]


class Duel(NamedTuple):
    """How the odd player fared on one deal. Deals are independent, and their seats are not.

    Attributes:
        ahead: The share of its rivals that it beat, with a tie as half. Between players who are
            alike it is exactly a half. Where it has no rival, it plays against the usual score.
        gain: Its score less a rival's, or less the usual score.
        differed: In how many seats it ever chose otherwise.
    """

    ahead: float
    gain: float
    differed: int


def duel(
    start: AnyGame,
    player: Bot,
    odd: Bot,
    luck: str,
    most: int,
    agrees: Callable[[Any, Action], bool] = lambda view, action: False,
    watch: Watch = lambda game: None,
) -> Duel:
    """Play a deal with the odd player in each seat in turn, and the usual one in the others.

    Args:
        start: The deal.
        player: The usual player.
        odd: The one who differs.
        luck: Seeds the players' generators. Each deal needs its own.
        most: The actions after which a game is given up as a draw.
        agrees: Whether the odd player is sure to play the usual action, and need not be asked.
        watch: Is shown each game before its next action, so that a fault can be told with it.
    """
    rules, seats = start.rules, range(start.rules.players)
    pairs = [(seat, rival) for seat in seats for rival in rivals(rules, seat)]
    game, ends = start, dict[int, AnyGame]()
    while (seat := game.to_move) is not None and game.number < most:
        if pairs and len(ends) == len(seats):
            break
        watch(game)
        usual = choice(game, player, luck)
        is_asked = seat not in ends and len(game.legal_actions) > 1
        if is_asked and not agrees(game.view(seat), usual):
            own = choice(game, odd, luck)
            if own != usual:
                table = [odd if each == seat else player for each in seats]
                ends[seat] = play_on(game.play(own), table, luck, most, watch)
                watch(game)
        game = game.play(usual)
    ranks, scores = zip(*[_result(ends.get(seat, game)) for seat in seats], strict=True)
    if pairs:
        merits = [ranks[seat][rival] - ranks[seat][seat] for seat, rival in pairs]
        gains = [scores[seat][seat] - scores[seat][rival] for seat, rival in pairs]
    else:
        merits = gains = [scores[seat][seat] - _result(game)[1][seat] for seat in seats]
    return Duel(fmean((each > 0) + (each == 0) / 2 for each in merits), fmean(gains), len(ends))


def play_on(
    game: AnyGame, players: Sequence[Bot], luck: str, most: int, watch: Watch = lambda game: None
) -> AnyGame:
    """The game at its end, or after `most` actions, with one player for each seat."""
    while (seat := game.to_move) is not None and game.number < most:
        watch(game)
        game = game.play(choice(game, players[seat], luck))
    return game


def choice(game: AnyGame, player: Bot, luck: str) -> Action:
    """A player's action. Its luck goes by the action's number, whatever was drawn before."""
    if len(game.legal_actions) == 1:
        return game.legal_actions[0]
    return game.judge(player(game.view(game.to_move), Random(f"{luck} {game.number}")))


def sides(rules: AnyRuleset) -> list[tuple[int, ...]]:
    """The seats that win and lose together. Without teams, each is alone."""
    return sorted({tuple(sorted({seat, *rules.partners(seat)})) for seat in range(rules.players)})


def rivals(rules: AnyRuleset, seat: int) -> list[int]:
    """The seats that do not win and lose with this one."""
    side = {seat, *rules.partners(seat)}
    return [other for other in range(rules.players) if other not in side]


def _result(game: AnyGame) -> tuple[Sequence[int], Sequence[float]]:
    if game.outcome is None:
        return [1] * game.rules.players, [0] * game.rules.players
    return game.outcome.ranks, game.outcome.scores
