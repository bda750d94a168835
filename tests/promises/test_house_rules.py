"""A record of a user's variant opens with its old result, even where a fault is mended since."""

import json
import pickle
from pathlib import Path
from random import Random

import pytest

import kingdoms
from tests.promises.house_rules import mended, pieces, variants
from tests.promises.test_records import standing

pytestmark = pytest.mark.filterwarnings("error")

FOLDER = Path(variants.__file__).parent
LINES = [
    line
    for name in ("records.jsonl", "mended.jsonl", "format-2.jsonl", "pieces.jsonl")
    for line in (FOLDER / name).read_text(encoding="utf-8").splitlines()
]


def kept(*names, finished=True):
    """The first record of these variants."""
    for record in map(json.loads, LINES):
        if record["variants"] == [*names] and bool(record["expected"]["ranks"]) == finished:
            return record
    raise LookupError(names)


@pytest.mark.parametrize("line", LINES, ids=range(len(LINES)))
def test_it_opens_whole_and_saves_again(line):
    game, record = kingdoms.loads(line), json.loads(line)
    assert standing(game).items() >= record["expected"].items()
    assert json.loads(kingdoms.dumps(game))["actions"] == record["actions"]
    assert kingdoms.loads(kingdoms.dumps(game)) == game == pickle.loads(pickle.dumps(game))


@pytest.mark.parametrize("names", [("kept-first-seat", "kept-second-seat"), ("kept-goal",)])
def test_it_can_be_shown_sampled_and_played_on(names):
    game = kingdoms.loads(json.dumps(kept(*names, finished=False)))
    assert str(game)
    assert game.view(0).sample(Random(0)).to_move == game.to_move
    while not game.is_over:
        game = game.play(game.legal_actions[0])
    assert game.events(0)[-1].outcome == kingdoms.loads(kingdoms.dumps(game)).outcome


def test_what_the_seats_knew_of_a_lasting_deck_is_kept():
    kept = [json.loads(line) for line in LINES if '"hands-seen"' in line]
    for record in kept:
        game = kingdoms.loads(json.dumps(record))
        views = [game.view(seat) for seat in range(3)]
        seen = [[[*view.get(pieces.Stall.HAND[n])] for n in range(3)] for view in views]
        assert seen == record["hands-seen"]
    assert any("lasting" in record["setup"] for record in kept)


def test_the_old_rules_are_kept_only_where_they_matter():
    sound = kingdoms.loads(json.dumps(kept("kept-first-seat", "no-discard")))
    assert sound.rules == kingdoms.ruleset(mended.FirstSeat, "no-discard")
    assert "old_rules" not in json.loads(kingdoms.dumps(sound))

    faulty = kingdoms.loads(json.dumps(kept("kept-first-seat", "kept-lone-bonus")))
    today = kingdoms.ruleset(mended.FirstSeat, mended.LoneBonus)
    assert faulty.rules != today == faulty.rematch().rules
    assert today.scores(faulty.state)[0] == faulty.outcome.scores[0] + 100


def test_one_opens_whose_scores_todays_rules_cannot_even_tell():
    assert kingdoms.loads(json.dumps(kept("kept-goal") | {"actions": []})).view(0).scores


def test_opening_one_excuses_no_new_game():
    kingdoms.loads(json.dumps(kept("kept-first-seat", "kept-second-seat")))
    with pytest.raises(kingdoms.RulesetError, match="both define `_points`"):
        kingdoms.new_game("kept-first-seat+kept-second-seat")
    kingdoms.loads(json.dumps(kept("kept-goal")))
    with pytest.raises(kingdoms.RulesetError, match=r"'kept\.last' belongs to no class"):
        kingdoms.new_game("kept-goal").view(0).to_dict()


def test_a_record_that_was_never_legal_is_still_refused():
    record = json.loads(LINES[0]) | {"actions": ["take"]}
    with pytest.raises(kingdoms.RecordError, match="action 1, 'take'"):
        kingdoms.loads(json.dumps(record))
