import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kingdoms
from kingdoms import RulesetError, base_game, catalogue, combination, new_game, ruleset, variant
from kingdoms.core.stacking import registry
from tests.core.toy import Race
from tests.games.support import error


def define(name, module=__name__, aliases=(), **body):
    return variant(name, aliases=aliases)(type("Mine", (Race,), {"__module__": module, **body}))


def test_a_script_may_define_a_name_again_and_running_games_keep_the_old_class():
    old = define("test-mine", aliases=["test-old"])
    running = new_game("test-mine")
    new = define("test-mine", aliases="test-new")
    assert isinstance(running.play("1").rules, old)
    assert isinstance(new_game("test-mine").rules, new)
    assert ruleset("test-new") == ruleset(new) != running.rules
    assert error(RulesetError, ruleset, "test-old").startswith("No game or variant is called")
    assert error(RulesetError, ruleset, old, new) == (
        "Two different classes in this ruleset are called 'test-mine'."
    )


def test_a_clash_names_both_sides_and_changes_nothing():
    first = define("test-mine", "ann", aliases=["test-alias"])
    assert error(RulesetError, define, "test-mine", "ben") == (
        "Both ann.Mine and ben.Mine claim the name 'test-mine'."
    )
    assert error(RulesetError, define, "test-other", "ann", aliases=["test-alias"]) == (
        "Both ann.Mine and ann.Mine claim the name 'test-alias'."
    )
    assert error(RulesetError, combination, "test-mine", "test-race") == (
        f"Both ann.Mine and {error.__module__}.test-mine claim the name 'test-mine'."
    )
    assert ruleset("test-alias") == ruleset(first)
    assert "test-other" not in [entry.name for entry in catalogue()]


@pytest.mark.parametrize(
    "name", ["", "Test", "a b", "a_b", "a--b", "-a", "a+b", "é", "a" * 101, Race]
)
def test_a_name_is_hyphenated_words(name):
    words = "A name is lower-case words joined by hyphens, as in @variant('my-rule'), not "
    assert error(RulesetError, variant, name).startswith(words)
    assert error(RulesetError, base_game, name).startswith(words)
    assert error(RulesetError, define, "test-mine", aliases=[name]).startswith(words)


def test_the_decorators_fit_their_classes():
    assert error(RulesetError, variant("a" * 100), int).endswith(
        "a' must name a subclass of a game or of kingdoms.Ruleset."
    )
    assert error(RulesetError, variant("test-a"), len) == (
        "'test-a' must name a subclass of a game or of kingdoms.Ruleset."
    )
    assert error(RulesetError, base_game("test-a"), type("A", (Race,), {})) == (
        "A builds on a game, so declare it with @variant."
    )
    assert error(RulesetError, variant("test-a"), type("A", (kingdoms.Ruleset,), {})) == (
        "A builds on no game, so declare it with @base_game."
    )


def test_only_a_method_that_is_named_like_a_hook_is_taken_for_a_slip():
    methods = dict.fromkeys(["_offer", "pay", "scorer_of_all"], lambda self: None)
    define("test-mine", offer=(), **methods)
    assert error(RulesetError, define, "test-mine", forbid=lambda self: None) == (
        "Mine.forbid is no hook. Did you mean 'forbids'? If it is a helper, call it _forbid."
    )


def test_the_catalogue_lists_each_game_and_then_its_variants():
    define("a-first", __doc__="\nShort.\nLong.", pace=1, __annotations__={"pace": int})
    define("a-second", player_counts=lambda self: [3])
    define("a-third", validate=lambda self: 1 / 0)
    combination("a-union", "a-first+a-second", summary="Both.")
    combination("a-void", "a-first+nothing")
    entries = [entry for entry in catalogue() if entry.game == "test-race"][:5]
    assert [(e.name, e.summary, e.aliases, e.players) for e in entries] == [
        ("test-race", "Step or roll to the goal.", ("test-dash",), (2, 3, 4)),
        ("a-first", "Short.", (), (2, 3, 4)),
        ("a-second", "", (), (3,)),
        ("a-third", "", (), ()),
        ("a-union", "Both.", (), (3,)),
    ]
    options = [[(o.name, o.default, o.about) for o in entry.options] for entry in entries]
    assert options == [
        [("players", 2, "How many seats there are"), ("goal", 10, "The winning place")],
        [("pace", 1, "")],
        [],
        [],
        [("pace", 1, "")],
    ]
    assert "a-void" not in [entry.name for entry in catalogue()]
    games = [entry.game for entry in catalogue()]
    assert games == sorted(games)


class EntryPoint:
    def __init__(self, name, load):
        self.name, self.value, self.load = name, f"{name}_module", load


@pytest.fixture
def install(monkeypatch):
    monkeypatch.setattr(registry, "_searched", set())
    monkeypatch.setattr(registry, "_contested", {})

    def install(**loaders):
        found = [EntryPoint(*item) for item in loaders.items()]
        monkeypatch.setattr(
            "importlib.metadata.entry_points", lambda group: found * (group == "kingdoms.rulesets")
        )

    return install


def test_plug_ins_load_once_and_only_for_an_unknown_name(install):
    loaded = []
    install(mine=lambda: loaded.append(define("test-mine")))
    ruleset("test-race+test-dash")
    assert loaded == []
    assert isinstance(ruleset("test-mine"), loaded[0])
    catalogue()
    assert len(loaded) == 1


def test_a_name_that_two_plug_ins_claim_means_neither(install):
    install(
        ann=lambda: define("test-mine", "ann"),
        ben=lambda: define("test-mine", "ben"),
        thief=lambda: define("test-dash", "thief"),
        quitter=lambda: exit("Bye"),
    )
    with pytest.warns(RuntimeWarning) as warned:
        names = [entry.name for entry in catalogue()]
    assert len(warned) == 3
    assert (
        str(warned[2].message)
        == "The kingdoms plug-in 'quitter' (quitter_module) did not load: Bye"
    )
    assert "test-mine" not in names
    assert error(RulesetError, new_game, "test-mine") == (
        "Both ann.Mine and ben.Mine claim the name 'test-mine'."
    )
    assert ruleset("test-dash") == ruleset(Race)


@pytest.mark.parametrize(
    ("program", "printed"),
    [
        ("print(kingdoms.ruleset('harmony'))", "kingdomino+no-discard"),
        ("print('islands' in [entry.name for entry in kingdoms.catalogue()])", "True"),
        ("kingdoms.combination('conquest', 'passing')", "claim the name 'conquest'."),
    ],
)
def test_shipped_names_are_known_before_anything_has_loaded_them(program, printed):
    command = [sys.executable, "-c", f"import kingdoms; {program}"]
    output = subprocess.run(command, capture_output=True, text=True)
    assert (output.stdout + output.stderr).strip().endswith(printed)


def test_stray_files_among_the_games_are_passed_over(tmp_path, monkeypatch):
    (tmp_path / "a").mkdir()
    for name in "b.py", "a/__init__.py", "README", ".DS_Store", "b.py~", "__pycache__":
        (tmp_path / name).touch()
    monkeypatch.setattr("kingdoms.games.__path__", [str(tmp_path)])
    assert registry._modules_in() == ["a", "b"]


def test_a_class_may_be_declared_again_under_its_name():
    mine = variant("test-mine")(define("test-mine", pace=1, __annotations__={"pace": int}))
    assert ruleset(mine).pace == 1


LATER = "kingdoms.games.later"


@pytest.mark.parametrize("order", [(LATER, "ann"), ("ann", LATER)])
def test_a_users_name_wins_over_one_that_was_shipped_later(order):
    classes = {}
    for module in order:
        classes[module] = define("test-new", module, aliases=["test-ours"] * (module == LATER))
        game = new_game("test-new", seed=1)
    assert game.rules == ruleset(classes["ann"]) != ruleset(classes[LATER])
    assert kingdoms.loads(kingdoms.dumps(game)) == game
    assert [entry.name for entry in catalogue()].count("test-new") == 1
    assert error(RulesetError, ruleset, "test-ours").startswith("No game or variant is called")
    assert "Both ann.Mine and ben.Mine" in error(RulesetError, define, "test-new", "ben")


def test_a_later_alias_gives_way_alone():
    ours = define("test-new", LATER, aliases=["test-a", "test-b"])
    mine = define("test-mine", "ann", aliases=["test-a"])
    assert [ruleset(name) for name in ("test-new", "test-a", "test-b")] == [
        ruleset(cls) for cls in (ours, mine, ours)
    ]
    assert [entry.aliases for entry in catalogue() if entry.name == "test-new"] == [("test-b",)]


def test_a_plug_in_wins_over_a_later_name_unless_two_claim_it(install):
    define("test-new", LATER), define("test-other", LATER)
    install(
        ann=lambda: (define("test-new", "ann"), define("test-other", "ann")),
        ben=lambda: define("test-other", "ben"),
    )
    with pytest.warns(RuntimeWarning, match="'ben'"):
        assert ruleset("test-new").makeup.parts[-1].__module__ == "ann"
    assert "Both ann.Mine and ben.Mine" in error(RulesetError, ruleset, "test-other")


def test_a_shipped_combination_never_takes_in_a_users_variant():
    define("test-new", LATER)
    exec("combination('test-all', 'test-new')", {"__name__": LATER, "combination": combination})
    assert ruleset("test-all") == ruleset("test-new")
    define("test-new", "ann")
    assert "but ann.Mine has that name here" in error(RulesetError, ruleset, "test-all")


def test_the_games_names_stay_taken():
    for name in registry.RESERVED:
        assert error(RulesetError, define, name, "ann").startswith("Both kingdoms.games.")


@pytest.mark.parametrize("member", [lambda self: 3, property(lambda self: 3), classmethod(len)])
def test_a_method_named_like_an_option_gets_advice_that_works(member):
    assert error(RulesetError, define, "test-mine", goal=member) == (
        "Mine.goal is an option, not a hook. To change its default, write `goal: int = 10` "
        "with your value. If it is a helper, call it _goal."
    )


@pytest.mark.slow
def test_the_library_works_from_a_zip(tmp_path):
    source = Path(kingdoms.__file__).parents[1]
    archive = shutil.make_archive(tmp_path / "library", "zip", source, "kingdoms")
    program = f"""
import random, sys
sys.path.insert(0, {archive!r})
import kingdoms, kingdoms.bots, kingdoms.cli
assert ".zip" in kingdoms.__file__
for name in "harmony", "ruthless", "islands":
    game = kingdoms.new_game(name, seed=1)
    game = game.play(kingdoms.bots.bot("strong")(game.view(game.to_move), random.Random(0)))
    kingdoms.save(game, "game.json")
    assert kingdoms.cli.main(["replay", "game.json", "--html", "game.html"]) == 0
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=tmp_path)
