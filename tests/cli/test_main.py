from pathlib import Path
from pkgutil import iter_modules

import pytest

import kingdoms
from kingdoms.cli import commands

COMMANDS = [module.name for module in iter_modules(commands.__path__)]
HOUSE_RULES = """
import kingdoms
from random import random
from kingdoms.games.kingdomino import Bonus, Kingdomino

@kingdoms.variant("{name}")
class Gift(Kingdomino):
    '''A [bold]gift[/bold].'''
    gift: str = "none"
    def bonuses(self, state, seat):
        yield Bonus(self.gift, 3)

def first_choice(view, rng):
    return view.legal_actions[0]
"""


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_an_example_and_load(run, command):
    status, out, _ = run(f"{command} --help")
    assert status == 0
    assert f"kingdoms {command} " in out.partition("Example")[2]
    assert "--load" in out


def test_version_and_help(run):
    assert run("--version") == (0, f"kingdoms {kingdoms.__version__}\n", "")
    assert all(command in run("").out for command in COMMANDS)


def test_list_shows_variants_aliases_and_options(run):
    out = run("list").out
    for words in "conquest", "+no-discard", "harmony", "-o no_discard_points=5", "2, 3 or 4":
        assert words in " ".join(out.split())


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("dance", "No such command"),
        ("play --sets a", "No such option"),
        ("play", "Name a game"),
        ("play kingdomino --seed x", "--seed"),
        ("play kingdomno", "Did you mean 'kingdomino'?"),
        ("play kingdomino --seats human,humn", "Did you mean 'human'?"),
        ("play kingdomino --seats human", "2, 3 or 4 players"),
        ("play kingdomino --seats human,,random", "Name every seat"),
        ("play kingdomino --seats human,mcts:depth=2", "no option 'depth'"),
        ("play kingdomino --seats human,random -o players=3", "2 seats"),
        ("play kingdomino -o size", "name=value"),
        ("play kingdomino -o size=big", "whole number"),
        ("play kingdomino --save nowhere/game.json", "Cannot write"),
        ("play --resume nothing.json", "Cannot read"),
        ("list --load nothing.py", "Cannot read"),
    ],
)
def test_an_error_is_one_line_and_leaves_no_file(run, command, words):
    assert run(command).refused(words)
    assert not [*Path().iterdir()]


def test_load_brings_variants_and_bots(run):
    Path("mine.py").write_text(HOUSE_RULES.format(name="test-gift"), encoding="utf-16")
    assert "A [bold]gift[/bold]." in run("list --load mine.py").out
    play = "play test-gift --seats first-choice,random -o gift=007 --load mine.py"
    assert run(play).out.count("007             3") == 2
    out = run("play test-gift --seats human,random --load mine.py").out
    assert "kingdoms play --resume kingdomino.json --load mine.py" in out


@pytest.mark.parametrize(
    ("source", "words"),
    [("\n1 / 0", "bad.py, line 2: ZeroDivisionError"), ("def (", "bad.py, line 1: SyntaxError")],
)
def test_a_faulty_file_is_named_with_its_line(run, source, words):
    Path("bad.py").write_text(source)
    assert run("list --load bad.py").refused(words)
