import json
import pickle
from functools import cache
from random import Random

import pytest

import kingdoms
from docs.examples.legacies import Legacies
from kingdoms.bots import bot, learn, ratings
from kingdoms.bots.learning import facts, fitting
from kingdoms.bots.learning.lesson import Lesson, Outlook, Phase
from kingdoms.bots.learning.practice import Round
from kingdoms.bots.learning.study import untaught
from kingdoms.bots.learning.survey import survey
from kingdoms.games.kingdomino import Kingdomino
from kingdoms.running.duels import duel
from kingdoms.search.thinking import Bonuses, LearningInputs
from kingdoms.simulation import simulate
from tests.bots.test_bots import Nim, Take, choice
from tests.games.game_of_kingdoms.bots.tables import Misere, finish, losses
from tests.promises.bots.house import Wheat
from tests.simulation.toy import KEEP, ROLL, Toy


@kingdoms.variant("test-lowest-wins")
class LowestWins(Kingdomino):
    def outcome(self, state):
        ended = super().outcome(state)
        merits = ended and [-score for score in ended.scores]
        return ended and kingdoms.Outcome.ranked(ended.scores, ended.reason, by=merits)


LOWEST = kingdoms.ruleset(LowestWins, size=3)


@cache
def pupil(rules=LOWEST, games=80):
    return learn(rules, games=games, seed=1, workers=1)


@pytest.mark.slow
def test_it_learns_from_who_wins_and_not_from_the_score():
    assert losses(LOWEST, pupil(), bot("strong", iterations=1), 6) == 0


@pytest.mark.slow
def test_it_plans_for_a_bonus_that_shows_only_at_the_end():
    rules = kingdoms.ruleset(Wheat, size=3)
    found, teacher = pupil(rules, 160), untaught(rules, 1)
    assert (found.is_pupil, found._lesson.weights) == (True, ())
    games = (kingdoms.new_game(rules, seed=seed) for seed in range(20))
    gains = [duel(game, teacher.quick_move, found.quick_move, "", 99).gain for game in games]
    assert sum(gains) > 0


def test_a_bonus_that_the_search_has_seen_does_not_count_again():
    # A row is the bonus so far, and whether 18 more are to come: it is earned, put off, or lost.
    lesson = Lesson(10.0, outlook=Outlook(0, (1, 1), ([1, 0.5, 0, 18],)))
    summary = LearningInputs([0], [20, 0, 1], [[20, 0], [0, 1], [0, 0]])
    earned, put_off, lost = lesson.searched_values(summary, [0, -1, -19], Bonuses(0, 0, None))
    assert earned > put_off > lost


def test_an_action_may_be_worth_more_late_in_a_game():
    lesson = Lesson(1.0, weights=(0.0,), phases=(Phase(0, -1, -2.5, (3.0,)),))
    early, late = (LearningInputs([left], [0.0, -1.0], [[0.0], [1.0]]) for left in (3, 2))
    assert (lesson.values(early), lesson.values(late)) == ([0, -1], [0, 2])
    assert Lesson.from_dict(json.loads(json.dumps(lesson.to_dict())), 1, 1) == lesson


@pytest.mark.slow
@pytest.mark.parametrize("stones", [2, 3, 5, 6, 7])
def test_it_learns_a_users_game_from_nothing(stones):
    game = kingdoms.new_game(Nim, stones=7)
    if stones < 7:
        game = game.play(Take(min(7 - stones, 3)))
        game = game.play(Take(4 - stones)) if stones < 4 else game
    assert choice(pupil(kingdoms.ruleset(Nim, stones=7), 1500), game) == Take(stones % 4)


@pytest.mark.slow
def test_it_plays_the_odds_and_not_the_hidden_die():
    def reply(first, hidden):
        return choice(
            pupil(Toy, 1000), kingdoms.new_game(Toy, setup={"dice": [first, hidden]}).play(ROLL)
        )

    assert [reply(first, hidden) for first in (2, 4) for hidden in (1, 6)] == [KEEP] * 2 + [
        ROLL
    ] * 2


@pytest.mark.slow
@pytest.mark.exhaustive
def test_it_learns_to_lose_at_cards_when_that_wins():
    assert losses(kingdoms.ruleset(Misere), pupil(Misere, 100), bot("greedy"), 4) == 0


@pytest.mark.slow
@pytest.mark.parametrize("spec", ["conquest", "ruthless+pile-on"])
def test_it_learns_at_a_larger_table(spec):
    rules = kingdoms.ruleset(spec, players=3)
    game = kingdoms.new_game(rules, seed=1)
    for _ in range(20):
        game = game.play(choice(pupil(rules, 12), game))
    assert pupil(rules, 12).games == 12


@pytest.mark.slow
def test_a_count_of_games_repeats_on_any_number_of_workers():
    assert learn(LOWEST, games=80, seed=1, workers=2) == pupil()
    assert learn(LOWEST, games=2, seed=2, workers=1) != learn(LOWEST, games=2, seed=1, workers=1)


def test_too_little_practice_leaves_the_teacher():
    rules = kingdoms.ruleset("kingdomino", size=3)
    novice, game = learn(rules, games=1, seed=1, workers=1), kingdoms.new_game(rules, seed=1)
    assert novice.is_pupil is json.loads(novice.file_text)["is_pupil"] is False
    assert novice.verdict.startswith("It plays as strong does: there was too little practice")
    assert finish(game, [novice] * 2).history == finish(game, [bot("strong")] * 2).history


def test_a_pupil_that_plays_worse_is_not_handed_back(monkeypatch):
    monkeypatch.setattr(
        fitting, "fit", lambda games, found: Lesson(found.lesson.gap, faith=-1, trust=-1)
    )
    rules = kingdoms.ruleset("kingdomino", size=3)
    found, game = learn(rules, games=40, seed=1, workers=1), kingdoms.new_game(rules, seed=2)
    assert (found.games, found.is_pupil) == (40, False)
    assert "does not show it to be better" in found.verdict
    view = game.view(game.to_move)
    assert ratings(found, view, Random(0)) == ratings(bot("strong"), view, Random(0))
    assert found.quick_ratings(view, Random(0)) == untaught(rules, 1).quick_ratings(view, Random(0))


def test_a_pupil_that_plays_better_is():
    assert pupil().is_pupil is json.loads(pupil().file_text)["is_pupil"] is True
    assert pupil().verdict in repr(pupil())


def test_half_its_games_are_against_its_teacher():
    names, _, lesson, *_ = survey(LOWEST, 1)
    games = map(Round(LOWEST, names, lesson, 1).play, range(4))
    assert [len({*game.seats}) for game in games] == [2, 2, 1, 1]


@pytest.mark.parametrize("delay", [0.002, 0.05, 0.5])
def test_seconds_are_kept_to_however_slow_the_rules(monkeypatch, delay):
    now, apply = [0.0], Kingdomino.apply

    def slowly(*arguments):
        now[0] += delay
        return apply(*arguments)

    monkeypatch.setattr("kingdoms.search.clock.perf_counter", lambda: now[0])
    monkeypatch.setattr(Kingdomino, "apply", slowly)
    found = learn(LOWEST, seconds=20, seed=1, workers=1)
    assert now[0] <= 20
    assert found.is_pupil == (delay < 0.01)
    assert finish(kingdoms.new_game(LOWEST, seed=1), [found, bot("random")]).is_over


def test_of_a_match_it_learns_the_game_and_plays_either():
    match = kingdoms.ruleset(LowestWins, "match", size=3, match_games=2, match_by="wins")
    assert learn(match, games=1, seed=1, workers=1) == learn(LOWEST, games=1, seed=1, workers=1)
    report = simulate(match, [pupil(), "greedy"], games=1, seed=1, workers=1)
    assert report.by_bot[0].wins.value == 1


def test_it_looks_at_every_declared_piece():
    rules = kingdoms.ruleset(Legacies)
    names = survey(rules, 1).names.position
    for piece in Legacies.HAND, Legacies.CHEST:
        assert any(name.startswith(piece.name) for name in names)


def test_one_piece_with_many_facts_crowds_out_no_other():
    seen = [{f"cards has {card}": n for card in range(99)} | {"wood[0]": n} for n in (1, 2)]
    assert "wood[0]" in facts.commonest(seen, 10)


@pytest.mark.slow
def test_ctrl_c_keeps_the_last_lesson(monkeypatch):
    fit, lessons = fitting.fit, []

    def once(*arguments):
        if lessons:
            raise KeyboardInterrupt
        lessons.append(fit(*arguments))
        return lessons[0]

    monkeypatch.setattr(fitting, "fit", once)
    with pytest.warns(RuntimeWarning, match="stopped.* 70 games"):
        assert learn(Nim, games=1000, seed=1, workers=1)._lesson == lessons[0]


def test_its_ratings_begin_with_its_move():
    game = kingdoms.new_game(LOWEST, seed=1)
    rated = ratings(pupil(), game.view(game.to_move), Random(0))
    assert (next(iter(rated)), {*rated}) == (choice(pupil(), game), {*game.legal_actions})
    assert max(rated.values()) == 0 > min(rated.values())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_is_the_same_bot_from_its_file_or_a_pickle(tmp_path, encoding):
    path = tmp_path / "Lowest_1.json"
    pupil().save(path)
    assert json.loads(path.read_text())["rules"]["variants"] == ["test-lowest-wins"]
    path.write_text(path.read_text(), encoding, newline="\r\n")
    assert bot(str(path)) == bot(path) == pickle.loads(pickle.dumps(pupil())) == pupil()
    report = simulate(LOWEST, [str(path), "random"], games=1, seed=1, workers=1)
    assert str(pupil()) in str(report)


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("format", 1, "no whole bot"),
        ("format", "kingdoms-bot-4", "later kingdoms"),
        ("is_pupil", False, "damaged"),
        ("exam", {"teacher": "strong"}, "damaged"),
        ("widths", [1], "damaged"),
        ("rules", {"game": 3}, "damaged"),
        ("probes", [], "damaged"),
        ("probes", [{"seed": 1, "moves": [-1], "mark": ""}], "damaged"),
        ("gap", 0, "damaged"),
        ("trust", float("nan"), "damaged"),
        ("trees", ["print(1)"], "damaged"),
        ("trees", [["0", 1, 2, 3]], "damaged"),
        ("trees", [[0, "print(1)", 2, 3]], "damaged"),
        ("phases", [[9999, 1, 2, []]], "damaged"),
        ("outlook", [0, [1, 1], [[9999, 1, 2, 3]]], "damaged"),
        ("steps", [[9999, 1, 2, 3]], "damaged"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, field, value, message):
    saved = json.loads(pupil().file_text)
    (saved if field in saved else saved["lesson"])[field] = value
    (tmp_path / "a.json").write_text(json.dumps(saved))
    with pytest.raises(kingdoms.KingdomsError, match=message):
        bot(tmp_path / "a.json")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seconds": 1, "games": 1}, "not both"),
        ({"seconds": float("nan")}, "seconds must be a number"),
        ({"games": 0}, "games must be a whole number from 1"),
        ({"seed": "a"}, "seed must be a whole number"),
        ({"workers": True}, "workers must be"),
        ({"executor": "far"}, "executor must be"),
    ],
)
def test_a_wrong_argument_is_refused_at_once(arguments, message):
    with pytest.raises(kingdoms.KingdomsError, match=message):
        learn(Nim, **arguments)


def test_it_learns_a_game_of_one_choice_that_is_always_the_same():
    rules = kingdoms.ruleset(Nim, stones=2)
    assert choice(pupil(rules, 300), kingdoms.new_game(rules)) == Take(2)


def test_a_game_without_a_choice_is_refused():
    with pytest.raises(kingdoms.KingdomsError, match="nothing to learn"):
        learn(kingdoms.ruleset(Nim, stones=1), games=9)


# A saved bot depends on the place of every number: if one of these changes, so must its format.
@pytest.mark.parametrize(
    ("spec", "widths"),
    [("kingdomino", (125, 55)), ("game-of-kingdoms", (62, 41)), ("conquest", (122, 21))],
)
def test_a_summary_keeps_its_shape(spec, widths):
    game = kingdoms.new_game(spec, seed=1)
    position, rated, rows = game.rules.bots()["strong"]().learning_inputs(
        game.view(game.to_move), Random(0)
    )
    assert {(len(position), len(row)) for row in rows} == {widths}
    assert len(rated) == len(rows) == len(game.legal_actions)


def test_facts_count_the_seats_from_the_viewer():
    key = kingdoms.Key("purse", (0, 0, 0), public=True)
    view = kingdoms.new_game("conquest", players=3, seed=1).view(1).put(key, (5, 9, 3))
    assert facts.of_variants(view, view.rules, 1) == {
        "purse is set": 1,
        "purse count": 3,
        "purse lead": 5,
        "purse[0]": 9,
        "purse[1]": 3,
        "purse[2]": 5,
    }
