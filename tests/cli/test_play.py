import json
import re
from pathlib import Path

import pytest

import kingdoms
from kingdoms.cli.table import advice, choices
from tests.pictures import positions

DOMINO = "play kingdomino --seats human,random --seed 3"


def saved(name="kingdomino.json"):
    return kingdoms.load(name)


def test_bots_play_to_the_end_and_the_seed_repeats_it(run):
    command = "play harmony --seats random,random,random --seed 7 --save g.json -o size=3"
    first = run(command)
    game = saved("g.json")
    assert (game.rules.players, game.rules.size, game.is_over) == (3, 3, True)
    assert str(game) in first.out
    assert tuple(map(int, re.findall(r"total +(\d+)", first.out))) == game.outcome.scores
    assert run(f"{command} --overwrite") == first
    assert Path("g.json").read_text() == kingdoms.dumps(game) + "\n"


@pytest.mark.parametrize("game", ["kingdomino", "game-of-kingdoms", "conquest"])
def test_a_person_can_finish_every_game_by_numbers(run, game):
    numbers = "123450" if game == "conquest" else "1"
    status, out, err = run(f"play {game} --seats human,random --seed 1", *numbers * 100, "n")
    assert (status, err) == (0, "")
    assert "Rematch?" in out
    assert max(map(len, out.splitlines())) < 80
    assert not [*Path().iterdir()]


@pytest.mark.parametrize("typed", ["PLACE 0, 1  0,2", "0,1 0,2", "4"])
def test_a_move_is_notation_its_short_form_or_a_number(run, typed):
    run(DOMINO, typed)
    assert str(saved().history[-1][1]) == "place 0,1 0,2"


def test_a_refusal_gives_its_reason_and_asks_again(run):
    out = run(DOMINO, "place 0,0 0,1", "3,3 3,4", "99", "", "\x1b[2J", "save \0").out
    for words in "The castle stands on 0,0.", "must touch the castle", "There is no choice 99":
        assert words in out
    assert out.count("seat 0> ") == 7
    assert "\x1b" not in out
    assert all(seat == 1 for seat, _ in saved().history)


def test_help_hint_and_preview_change_nothing(run):
    run(f"{DOMINO} --save plain.json", "1", "1", "1")
    out = run(DOMINO, "help", "preview 1", "1", "hint", "board", "moves", "1", "1").out
    assert kingdoms.ruleset("kingdomino").makeup.game.__doc__.splitlines()[0] in out
    assert re.search(
        r"Hint: claim \d+ \(choice \d\), says the strong bot. Next best: "
        r"claim \d+ \(choice \d, \d+\.\d\d behind",
        " ".join(out.split()),
    )
    assert saved() == saved("plain.json")


def test_a_preview_gives_the_score():
    setup = {"kingdoms": ["C W1", "C"], "deck": [1, 7, 13, 48], "kings": [0, 1, 1, 0]}
    game = kingdoms.new_game("kingdomino", setup=setup)
    lines = advice.preview(
        game.view(0), choices.chosen(game, "0,2 0,3"), kingdoms.Names([None, None]), 79
    )
    assert lines[-1] == "Preview only: place 0,2 0,3 would make your score 3 (+2)."
    assert any(" C  W1 W  W " in line for line in lines)


def test_a_preview_neither_leaks_nor_invents_a_deal():
    game = list(positions("kingdomino"))[7]
    shown = " ".join(
        advice.preview(
            game.view(game.to_move), game.legal_actions[0], kingdoms.Names([None, None]), 79
        )
    )
    assert "claims" in shown
    assert "Dealt" not in shown
    assert "depends on what you cannot see" in shown


def test_undo_goes_back_past_the_bots_replies(run):
    run(f"{DOMINO} --save plain.json", "1")
    out = run(DOMINO, "undo", "1", "1", "undo").out
    assert "nothing to undo" in out
    assert saved() == saved("plain.json")


def test_a_rematch_leaves_the_last_record_whole(run):
    out = run(f"{DOMINO} --save g.json", "resign", "y", "quit").out
    assert saved("g.json").outcome.reason == "resigned"
    assert saved("g-2.json").setup != saved("g.json").setup
    assert "kingdoms play --resume g-2.json" in out


def test_resuming_carries_on_as_if_never_stopped(run):
    run(f"{DOMINO} --save whole.json", *"111111")
    assert "kingdoms play --resume kingdomino.json" in run(DOMINO, *"111").out
    record = json.loads(Path("kingdomino.json").read_text()) | {"app": "mine"}
    Path("kingdomino.json").write_text(json.dumps(record))
    run("play --resume kingdomino.json", *"111")
    assert saved() == saved("whole.json")
    assert json.loads(Path("kingdomino.json").read_text())["app"] == "mine"
    assert run("play conquest --resume whole.json").refused("keeps its own rules")
    assert run("play --resume whole.json --seats human").refused("has 2 players")


def test_saving_never_silently_replaces_a_file_or_an_unfinished_game(run):
    Path("kingdomino.json").write_text("mine")
    out = run(DOMINO, "1", "save kingdomino.json", "n", "save My Game.json").out
    assert Path("kingdomino.json").read_text() == "mine"
    assert sorted(map(str, Path().iterdir())) == ["My Game.json", "kingdomino.json"]
    assert re.search("--resume ['\"]My Game.json", out)
    run(f"{DOMINO} --save g.json", "1")
    unfinished = saved("g.json")
    assert "now in g-2.json" in run(f"{DOMINO} --save g.json").out
    assert saved("g-2.json") == unfinished != saved("g.json")


def test_people_are_not_asked_to_look_away_when_there_is_no_secret(run):
    assert "Pass the keyboard" not in run("play kingdomino --seats human,human", *"111111").out


def test_a_short_menu_shows_every_kind_of_action_and_counts_the_rest():
    actions = kingdoms.ruleset("kingdomino").all_actions()
    numbered = list(enumerate(actions, 1))
    short, whole = ("\n".join(choices.menu(numbered, 79, room)) for room in (1, None))
    assert len(short.splitlines()) == 3
    assert all(words in short for words in ["place  1)", ") discard", ") claim 1 "])
    hidden = sum(map(int, re.findall(r"\+(\d+): type", short)))
    assert short.count(")") + hidden == whole.count(")") == len(numbered)
    assert hidden


def test_a_bot_that_plays_illegally_is_named_and_the_game_is_kept(run, tmp_path):
    (tmp_path / "cheat.py").write_text("def cheat(view, rng): return 'discard'")
    result = run("play kingdomino --seats cheat,cheat --seed 3 --load cheat.py")
    assert result.refused("The bot in seat 0 played 'discard': Domino")
    assert (tmp_path / "kingdomino.json").exists()


CARDS = "play game-of-kingdoms --seats human,greedy,greedy --seed 2"


def moves(name, seat=0):
    return [str(action) for mover, action in saved(name).history if mover == seat]


def test_a_card_plays_the_only_move_that_uses_it(run):
    out = run(f"{CARDS} --save g.json", "gn", "R6", "quit").out
    assert moves("g.json") == []
    assert out.count("beat R6 with YQ") == 2
    run(f"{CARDS} --save h.json", "yq")
    run(f"{CARDS} --save i.json", "R6", "yq")
    assert moves("h.json") == moves("i.json") == ["beat R6 with YQ"]


def test_a_square_lists_what_fits_and_a_second_square_plays(run):
    out = run(f"{DOMINO} --save g.json", "0,1", "1,1").out
    listed = re.findall(r"-?\d,-?\d -?\d,-?\d", out.split("seat 0> ")[1])
    legal = [str(action)[6:] for action in saved("g.json").undo().legal_actions]
    assert listed == [squares for squares in legal if "0,1" in squares.split()]
    assert moves("g.json") == ["place 0,1 1,1"]


def test_squares_in_an_order_that_is_illegal_are_not_turned_round():
    setup = {"kingdoms": ["C W1", "C"], "deck": [13, 14, 15, 48], "kings": [0, 1, 1, 0]}
    game = kingdoms.new_game("kingdomino", setup=setup)
    assert str(choices.chosen(game, "0,2 0,3")) == "place 0,2 0,3"
    with pytest.raises(kingdoms.IllegalAction):
        choices.chosen(game, "0,3 0,2")


def test_forced_moves_are_played_at_once_after_auto(run):
    out = run(f"{CARDS} --save asked.json", "1", "1", "", "1").out
    assert "Type auto" in out
    assert moves("asked.json") == ["beat R6 with Y9", "attack G8", "done"]
    run(f"{CARDS} --save late.json", "1", "1", "auto")
    out = run(f"{CARDS} --save early.json", "auto", "1", "1").out
    assert "Seat 1 beats G8 with G9." in out
    assert saved("early.json") == saved("late.json") == saved("asked.json")
    run(f"{CARDS} --save undone.json", "auto", "1", "1", "undo")
    assert moves("undone.json") == ["beat R6 with Y9"]
    run(f"{CARDS} --save off.json", "auto", "auto", "1", "1")
    assert moves("off.json") == ["beat R6 with Y9", "attack G8"]


def test_each_turn_is_told_on_its_own_line(run):
    lines = run(CARDS, "1", "1").out.splitlines()
    assert lines[lines.index("Seat 0 attacks with G8.") + 1] == "Seat 1 beats G8 with G9."


def test_help_explains_the_notation(run):
    assert "N (Knight), Q (Queen), K (King) and H (Hero)" in " ".join(run(CARDS, "?").out.split())
    assert "takes the half that is shown on the left" in " ".join(run(DOMINO, "?").out.split())


def test_without_a_seed_neither_the_deal_nor_a_bots_luck_repeats(run):
    Path("spy.py").write_text("def spy(view, rng):\n    raise ValueError(rng.random())")
    command = "play game-of-kingdoms --seats spy,spy --load spy.py --save"
    first, second = (run(f"{command} {name}.json").err.split("ValueError")[1] for name in "ab")
    assert first != second
    assert saved("a.json").state.stock != saved("b.json").state.stock


def test_a_name_keeps_its_joined_emoji_but_not_what_turns_text_round(run):
    pilot, flag = "\U0001f469\u200d\U0001f680", "\U0001f3f4\U000e0067\U000e0062\U000e007f"
    out = run(f"{DOMINO} --names {pilot}{flag},B\u202eo").out
    assert f"{pilot}{flag}> " in out
    assert "B?o" in out


@pytest.mark.parametrize("seats", ["human,random", "random,random"])
def test_a_match_shows_each_game_as_it_ended(run, seats):
    command = f"play dynasty --seats {seats} --seed 1 -o size=3 --save m.json"
    status, out, err = run(command, *"1" * 24, "n")
    assert (status, err) == (0, "")
    first, second, _ = saved("m.json").games
    viewer = 0 if "human" in seats else None
    places = [
        out.index(words)
        for words in ("Game 1 is over", str(first.view(viewer)), "Game 2 is over", "over 3 games")
    ]
    assert places == sorted(places)
    assert str(second.view(viewer)) in out
