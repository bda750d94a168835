"""Several games as one."""

import itertools
import json
import pickle
import re
from random import Random

import attrs
import pytest

import kingdoms
from docs.examples import bidding, hearts, underdog, wish  # noqa: F401
from kingdoms import Badge, Counters, Deck, GameEnded, Hands, Key, Outcome, Public, RulesetError
from kingdoms.bots import bot
from kingdoms.core.matches.games import just_finished
from kingdoms.games.kingdomino import Kingdomino, Terrain


@attrs.frozen
class Call(kingdoms.State):
    said: Public[str] = ""


@kingdoms.base_game("say-so")
class SaySo(kingdoms.Ruleset):
    """Its one move names the result."""

    def start(self, setup):
        setup.number("luck", 1000)
        return Call()

    def to_move(self, state):
        return 0

    @kingdoms.action("{result}", result=["win", "lose", "draw", "rout"])
    def say(self, state, result):
        return Call(result, extras=tuple(e for e in state.extras if e[0].name[:6] != "_match"))

    def outcome(self, state):
        scores = {"win": (2, 1), "lose": (1, 2), "draw": (0, 0), "rout": (-9, 0)}.get(state.said)
        return scores and Outcome.ranked(scores, "said")


def said(results, rules="say-so+match", **keywords):
    game = kingdoms.new_game(rules, seed=1, **keywords)
    for result in results.split():
        game = game.play(f"say {result}")
    return game


def played_out(game, seed=0, leaver=None):
    rng = Random(seed)
    while not game.is_over:
        is_leaving = leaver is not None and game.number == 30
        game = game.leave(leaver) if is_leaving else game.play(rng.choice(game.legal_actions))
    return game


@pytest.mark.rule("match")
@pytest.mark.parametrize(
    ("options", "results", "scores", "reason"),
    [
        ({}, "win win rout", (2, 1), "match-games"),
        ({}, "win draw lose", (1, 1), "match-games"),
        ({"match_by": "total"}, "win win rout", (-5, 2), "match-games"),
        ({"match_games": 1}, "lose", (0, 1), "match-games"),
        ({"match_wins": 2}, "lose draw draw win win", (2, 1), "match-wins"),
        ({"match_losses": 2}, "lose win rout", (-2, -1), "match-losses"),
        ({"match_total": 5}, "win lose win", (5, 4), "match-total"),
        ({"match_total": 5}, "win rout", (-7, 1), "match-total"),
        ({"match_wins": 2, "match_games": 3}, "win draw draw", (1, 0), "match-games"),
        ({"match_wins": 2}, "draw " * 9 + "win " + "draw " * 10, (1, 0), "match-stalemate"),
        ({"match_total": 9}, "draw " * 10, (0, 0), "match-stalemate"),
        ({"match_games": 12}, "draw " * 12, (0, 0), "match-games"),
    ],
)
def test_it_ends_on_its_terms(options, results, scores, reason):
    game = said(results, **options)
    assert game.outcome == Outcome.ranked(scores, reason)
    assert game.number <= kingdoms.standings(game).terms.most_games(2)
    assert not game.undo().is_over


def test_totals_that_swing_cannot_make_it_endless():
    game = said(("win " * 3 + "lose " * 3 + "rout ") * 142 + "win " * 6, match_total=10**6)
    assert (game.number, game.outcome.reason) == (1000, "match-games")


@pytest.mark.parametrize(
    ("spec", "options", "terms"),
    [
        ("dynasty", {}, "to 3 games, for the highest total"),
        ("dynasty+match", {"match_games": 5}, "to 5 games, for the highest total"),
        ("dynasty", {"match_wins": 2}, "to 2 wins, for the most wins"),
        ("ruthless+match", {}, "to 3 losses, for the fewest losses"),
        ("ruthless+match", {"match_games": 4}, "to 4 games, for the fewest losses"),
        ("conquest+match", {}, "to 3 games, for the most wins"),
        ("hearts+match", {}, "to a total of 100, for the highest total"),
    ],
)
def test_each_game_has_its_natural_terms(spec, options, terms):
    assert str(kingdoms.standings(kingdoms.new_game(spec, **options).view(0)).terms) == terms


def test_it_means_the_same_wherever_it_stands():
    specs = "match+passing+jokers", "passing+match+jokers", "passing+jokers+match"
    assert {kingdoms.ruleset(spec).name for spec in specs} == {"game-of-kingdoms+" + specs[2]}
    with pytest.raises(RulesetError, match="match needs a game"):
        kingdoms.ruleset("match")
    assert kingdoms.standings(kingdoms.new_game("conquest")) is None


@pytest.mark.parametrize(
    ("spec", "players", "leaver"),
    [
        ("dynasty+wish+bidding+the-court", 3, None),
        ("dynasty+underdog", 3, 1),
        ("ruthless+match", 3, 2),
        ("conquest+fog+match", 2, None),
        ("hearts+match", 4, 0),
    ],
)
def test_a_match_is_its_games(spec, players, leaver):
    start = kingdoms.new_game(spec, players=players, seed=2, match_games=3)
    match = played_out(start, leaver=leaver)
    games = match.games
    before = len(kingdoms.standings(match.moments()[30]).results) if match.absent else len(games)
    expected = [game.outcome for game in games]
    for n, ended in [*enumerate(expected)][before:]:
        merits = [(seat != leaver, -rank) for seat, rank in enumerate(ended.ranks)]
        expected[n] = Outcome.ranked(ended.scores, ended.reason, by=merits)
    assert tuple(expected) == kingdoms.standings(match).results
    assert len({repr(game.setup) for game in games}) == 3 or "conquest" in spec
    assert games[0].moments()[0] == kingdoms.new_game(games[0].rules, seed=2)
    for game in match, *games:
        assert kingdoms.loads(kingdoms.dumps(game)) == game == pickle.loads(pickle.dumps(game))
    for seat in 1, None:
        told = [
            e.replace(number=0) for e in match.events(seat)[:-1] if type(e) is not kingdoms.Left
        ]
        told = [kingdoms.Ended(e.outcome) if type(e) is GameEnded else e for e in told]
        assert told == [
            e.replace(number=0)
            for game, ended in zip(games, expected, strict=True)
            for e in (*game.events(seat)[:-1], kingdoms.Ended(ended))
        ]
    assert leaver is None or match.outcome.ranks[leaver] == players


def test_the_games_own_rematch_says_who_starts():
    games = played_out(kingdoms.new_game("game-of-kingdoms+match", players=3, seed=1)).games
    for last, game in itertools.pairwise(games):
        assert game.setup["dealer"] == (*last.outcome.losers, last.setup["dealer"])[0]
    games = played_out(kingdoms.new_game("conquest+match", seed=1, rounds=1)).games
    assert [game.setup["first"] for game in games] == [0, 1, 0]


def test_a_sample_knows_nothing_of_later_deals():
    game, rng = said("win"), Random(0)
    lucks = {game.view(0).sample(rng).play("say win").games[1].setup["luck"] for _ in range(20)}
    assert len(lucks) > 15
    assert game.view(0) == said("win", setup={"later-deals": 7}).view(0)


def test_later_games_can_be_set_up():
    game = said("win win", setup={"luck": 1, "later-games": [{}, {"luck": 3}]})
    assert [game.games[n].setup["luck"] for n in (0, 2)] == [1, 3]
    with pytest.raises(RulesetError, match="lists set-ups"):
        said("", setup={"later-games": {"luck": 3}})


def test_resigning_ends_the_match():
    game = said("win").resign(0)
    assert (game.outcome.ranks, game.outcome.scores) == ((2, 1), (1, 0))
    assert [each.outcome.reason for each in game.games] == ["said", "resigned"]


@kingdoms.variant("keepsakes")
class Keepsakes(SaySo):
    """Some of it lasts."""

    PURSE = Counters("keepsakes.purse", lambda self: 5, lasts=True)
    POCKET = Counters("keepsakes.pocket", 5)
    CUP = Badge("keepsakes.cup", lasts=True)
    SEEN = Key("keepsakes.seen", frozenset(), among=Terrain, public=True, lasts=True)
    FATE = Key(
        "keepsakes.fate", 0, among=range(1, 99), per_seat=True, secret=True, dealt=True, lasts=True
    )
    WHIM = Key("keepsakes.whim", 0, among=range(1, 99), per_seat=True, secret=True, dealt=True)
    SHOE = Deck("keepsakes.shoe", "AABBCCDD", lasts=True)
    HAND = Hands("keepsakes.hand", SHOE)

    def start(self, setup):
        state = self.SHOE.deal(super().start(setup), self.HAND, 1)
        state = self.POCKET[0].pay(self.PURSE[0].pay(state, 2), 2)
        if setup.last:
            return self.CUP.give(state, setup.last.winners[0]) if setup.last.winners else state
        return self.SHOE.peek(state.put(self.SEEN, frozenset([Terrain.LAKE])), 0, 2)

    def apply(self, state, action):
        return self.PURSE[0].earn(self.FATE[0].reveal(super().apply(state, action), 1), 1)


def test_only_what_says_so_lasts():
    k = Keepsakes
    first, game = said("", "keepsakes+match"), said("lose draw", "keepsakes+match")
    view = game.view(1)
    assert [view.get(key) for key in (k.PURSE[0], k.POCKET[0], k.CUP)] == [1, 3, 1]
    assert view.get(k.SEEN) == {Terrain.LAKE}
    assert view.get(k.FATE[0]) == first.state.get(k.FATE[0]) != 0 == game.view(0).get(k.FATE[1])
    assert game.state.get(k.WHIM[0]) != first.state.get(k.WHIM[0])
    assert len(game.state.get(k.HAND[1])) == 3
    assert first.state.get(k.SHOE)[-2] in k.HAND[1].known(game.view(0))
    last = game.games[-1]
    assert kingdoms.loads(kingdoms.dumps(last)).view(0) == last.view(0)
    assert last.view(0).get(k.HAND[1]) == game.view(0).get(k.HAND[1])


def test_a_rematch_has_the_last_result_and_nothing_that_lasts():
    game = said("lose", "keepsakes").rematch()
    assert [game.state.get(key) for key in (Keepsakes.CUP, Keepsakes.PURSE[0])] == [1, 3]
    assert "last-game" not in said("lose", "say-so").rematch().setup


@pytest.mark.parametrize(
    ("setup", "complaint"),
    [
        ({"last-game": {"ranks": [1, 2]}}, "needs ranks and scores"),
        ({"lasting": []}, "has values by name"),
        ({"lasting": {"keepsakes.pocket[0]": 1}}, "no key 'keepsakes.pocket[0]' that lasts"),
        ({"lasting": {"keepsakes.shoe": {"piles": {}, "knowledge": []}}}, "has other cards"),
    ],
)
def test_a_wrong_past_is_refused(setup, complaint):
    with pytest.raises(RulesetError, match=re.escape(complaint)):
        kingdoms.new_game("keepsakes", setup=setup)


def test_a_value_that_no_record_can_hold_cannot_last(own_names):
    @kingdoms.variant("heirloom")
    class Heirloom(SaySo):
        THING = Key("heirloom", None, lasts=True)

        def start(self, setup):
            return super().start(setup).put(self.THING, Kingdomino)

    with pytest.raises(RulesetError, match="'heirloom' lasts, so it holds"):
        said("win", "heirloom+match")


@pytest.mark.parametrize(
    ("spec", "name", "options"),
    [
        ("kingdomino", "greedy", {}),
        ("game-of-kingdoms", "greedy", {}),
        ("game-of-kingdoms", "strong", {"iterations": 1}),
        ("conquest", "greedy", {}),
        ("say-so", "mcts", {"iterations": 8}),
    ],
)
def test_bots_play_each_game_as_they_would_alone(spec, name, options):
    player, match = bot(name, **options), kingdoms.new_game(f"{spec}+match", seed=2, match_games=2)
    while not match.is_over:
        match = match.play(player(match.view(match.to_move), Random(0)))
    for before, action in match.games[1].steps():
        assert player(before.view(before.to_move), Random(0)) == action


def test_views_show_the_standings():
    match = played_out(kingdoms.new_game("dynasty", seed=1))
    first = match.games[0]
    view = match.moments()[first.number].view(0)
    words = "Game 2 of 3. Totals: {}, {}.".format(*first.outcome.scores)
    assert words in str(view)
    assert words in view.svg()
    assert [score.total for score in view.scores] == [0, 0]
    assert "Game 3, to 2 losses. Losses: 1, 1." in str(said("win lose", match_losses=2))


def test_a_finished_game_is_shown_unless_a_secret_lasts():
    match = said("win lose")
    assert just_finished(match, 2) == match.games[1:2]
    assert just_finished(match, 0) == just_finished(match, 1) == match.games[:2]
    assert just_finished(said("win lose", "keepsakes+match"), 0) == ()
    assert just_finished(said("win", "say-so"), 0) == ()


@kingdoms.variant("test-low-says-so")
class LowSaysSo(SaySo):
    def outcome(self, state):
        ended = super().outcome(state)
        return ended and Outcome.ranked([-n for n in ended.scores], "said", by=ended.scores)


@pytest.mark.parametrize(("by", "scores"), [(None, (2, 1)), ("total", (5, -2))])
def test_totals_do_not_decide_games_that_the_top_score_loses_unless_they_are_asked_to(by, scores):
    game = said("win win rout", "test-low-says-so+match", match_total=5, match_by=by)
    assert game.outcome.scores == scores


def test_a_seat_that_has_left_wins_no_game_of_the_match():
    match = kingdoms.new_game("dynasty", players=3, seed=1, size=3, match_wins=2).leave(0)
    rng = Random(0)
    while not match.is_over:
        match = match.play(rng.choice(match.legal_actions))
    assert any(game.outcome.ranks[0] < 3 for game in match.games)
    assert {result.ranks[0] for result in kingdoms.standings(match).results} == {3}
    assert max(kingdoms.standings(match).wins[1:]) == 2


def test_a_match_of_partners_goes_by_their_total():
    @kingdoms.variant("test-we-say-so")
    class WeSaySo(SaySo):
        def partners(self, seat):
            return [1 - seat]

    assert said("win win draw", "test-we-say-so+match").outcome.scores == (4, 2)


def test_a_replay_shows_how_each_game_of_a_match_ended():
    match = played_out(kingdoms.new_game("dynasty", seed=1, size=3))
    data = json.loads(re.search(r'{"lines".*]]}', kingdoms.replay_page(match))[0])
    pictures = ["\n".join(data["lines"][n] for n in frame) for frame in data["frames"]]
    first, second, _ = match.games
    assert pictures[first.number] == first.view(None).svg()
    assert pictures[first.number + second.number] == second.view(None).svg()
    assert len(pictures) == match.number + 1
