"""Which move some words mean, whether they were typed or clicked."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from kingdoms.core.action import Action, tidy
from kingdoms.core.errors import IllegalAction, KingdomsError
from kingdoms.core.game import By, Game
from kingdoms.core.support.words import printable, quote
from kingdoms.pieces.clicking import Word, words_of

# These leave no doubt about what else is being asked for.
WAIVERS = ("decline", "done", "pass")
# In `attack C2 from C1` and `beat R7 with R9`, people reach for their own piece first.
OWN_PIECE_LAST = ("from", "with")


@attrs.frozen
class Picked:
    """What [`pick`][kingdoms.pick] makes of some words.

    Attributes:
        settled: The move to play, if the words leave no doubt.
        fitting: The legal moves to offer: those that begin with the words, or else that use them.
        next: Each word that may come next, with the moves that it leads to.
        refusal: Why the words lead to no move. After a wrong first click, it may take the second
            to tell, and until then both this and `next` are empty.
    """

    settled: Action | None
    fitting: tuple[Action, ...]
    next: dict[str, tuple[Action, ...]]
    refusal: IllegalAction | None


def pick(
    game: Game[Any, Any],
    words: str | Iterable[str],
    *,
    clickable: Iterable[str] | None = None,
    by: By = ...,
) -> Picked:
    """The legal moves that fit some words, the one that they settle, and what may come next.

    Typed words settle the move that they spell, with or without its verb, or else the only one
    that uses them. Clicks settle a move once all of its clickable words are picked and no other
    move begins so. One click never chooses between verbs, as between `beat R7 with R9` and `take`.
    Words keep their order, unless the rules read both orders as one move. Only the two ends of a
    move with `from` or `with` may be clicked either way round, and a declared card at any time.
    Slots may be clicked in any order that is not another move's.

    Args:
        game: The game as it stands. The answer holds nothing that the seat may not know.
        words: Text, or a list of words, in any letter case.
        clickable: If they were clicked, the words that can be: the picture's `data-pick`.
        by: The seat that asks, as in `Game.play`.

    Raises:
        IllegalAction: The game is over, or that seat may not act.
    """
    turn, given = game.turned_to(by), _texts(words)
    things = None if clickable is None else _texts(clickable)
    # A card may be written with spaces, and is still one click.
    whole = (
        {
            word.click
            for action in turn.legal_actions
            for word in words_of(turn.rules, action)
            if word.is_card
        }
        if things
        else set()
    )
    said = _tidied(given, whole)
    drawn = (
        None if things is None else {w for t in things for w in ([t] if t in whole else t.split())}
    )
    moves = [_Move(turn, action, drawn) for action in turn.legal_actions]
    orders = {tuple(move.parts) for move in moves}
    for move in moves:
        move.orders = orders
    begun = [move for move in moves if move.begins_with(said)]
    fitting = begun or [move for move in moves if move.uses(said)]
    following: dict[str, list[Action]] = {}
    for move in fitting:
        for word in move.next_words(said):
            following.setdefault(word, []).append(move.action)
    if not said:
        verdict = None
    elif drawn is None:
        verdict = _typed(turn, said, moves)
        if fitting and not isinstance(verdict, Action):
            verdict = None
    elif begun:
        verdict = _clicked(said, begun, moves)
    else:
        verdict = _misclicked(turn, given, said, moves)
    return Picked(
        settled=verdict if isinstance(verdict, Action) else None,
        fitting=tuple(move.action for move in fitting),
        next={word: tuple(actions) for word, actions in following.items()},
        refusal=verdict if isinstance(verdict, IllegalAction) else None,
    )


def _texts(words: str | Iterable[str]) -> list[str]:
    given = [*words] if isinstance(words, Iterable) and not isinstance(words, str) else [words]
    texts = [text for text in given if isinstance(text, str)]
    if len(texts) < len(given):
        raise KingdomsError(f"Words are text, or a list of texts, not {quote(words)}.")
    return texts


def _tidied(texts: list[str], whole: set[str]) -> list[str]:
    kept = {*map(tidy, whole)}
    return [
        word for text in map(tidy, texts) for word in ([text] if text in kept else text.split())
    ]


class _Move:
    """A legal action, and its `parts` to pick: all of its words when typing, else those drawn."""

    def __init__(self, game: Game[Any, Any], action: Action, drawn: set[str] | None) -> None:
        self.game, self.action, self.is_typed = game, action, drawn is None
        # Typed text is tidied as a whole, so `0, 1` is one word there.
        typed = [Word(word, word) for word in tidy(str(action)).split()]
        self.own = typed if drawn is None else words_of(game.rules, action)
        self.words = [tidy(word.written) for word in self.own]
        self.verb = self.words[0] if self.words else ""
        self.places = [n for n, word in enumerate(self.own) if drawn is None or word.click in drawn]
        self.parts = [tidy(self.own[n].click) for n in self.places]
        self.orders: set[tuple[str, ...]] = set()  # the parts of every legal move
        self.link = self.words[-2] if len(self.parts) == 2 else ""

    def begins_with(self, said: list[str]) -> bool:
        if self.parts[: len(said)] == said:
            return True
        if self.is_typed or (rest := _without(self.parts, said)) is None:
            return False
        if self.link in OWN_PIECE_LAST or self._keeps_order([*said, *rest]):
            return True
        if all(self.own[n].is_slot for n in self.places):
            return (*said, *rest) not in self.orders
        try:
            read = self.game.rules.read(self.game.state, self.written_with([*said, *rest]))
        except KingdomsError:
            return False
        return bool(read == self.action)

    def _keeps_order(self, parts: list[str]) -> bool:
        """Whether only a card has moved past what is no card, or past another in its field."""
        own = [self.own[n] for n in self.places]
        fields = {tidy(word.click): word.field for word in own if word.is_card}

        def sorted_out(parts: list[str]) -> tuple[list[str], list[str]]:
            return [fields[p] for p in parts if p in fields], [p for p in parts if p not in fields]

        return sorted_out(parts) == sorted_out(self.parts)

    def uses(self, said: list[str]) -> bool:
        if self.is_typed:
            return _after(self.parts, said) is not None
        return _without(self.parts, said) is not None

    def next_words(self, said: list[str]) -> list[str]:
        """The words that may be picked after these, as the move writes them."""
        if self.is_typed:
            found = (_after(self.parts, said) or [])[:1]
        else:
            rest = dict.fromkeys(_without(self.parts, said) or [])
            found = [word for word in rest if self.begins_with([*said, word])]
        written = str(self.action).split() if self.is_typed else [word.click for word in self.own]
        spelling = {tidy(word): word for word in written}
        return [spelling.get(word, word) for word in found]

    def written_with(self, parts: list[str]) -> str:
        """Its notation with other parts in place of its own, and any to spare at the end."""
        others = (re.sub(r"^(seat=|slot\d*=(\d+:)?)", "", part) for part in parts)
        words = [next(others) if n in self.places else word for n, word in enumerate(self.words)]
        return " ".join([*words, *others])


def _after(parts: list[str], said: list[str]) -> list[str] | None:
    """The parts after the last of these words, or `None` unless it has them in this order."""
    rest = iter(parts)
    return [*rest] if all(word in rest for word in said) else None


def _without(parts: list[str], said: list[str]) -> list[str] | None:
    """The parts less one of each word, or `None` if a word is not among them."""
    rest = [*parts]
    for word in said:
        if word not in rest:
            return None
        rest.remove(word)
    return rest


def _typed(game: Game[Any, Any], said: list[str], moves: Sequence[_Move]) -> Action | IllegalAction:
    """Enter says that no more words will come, so they need only fit one move."""
    text, verbs = " ".join(said), dict.fromkeys(move.verb for move in moves)
    refusal = game.why_not(text)
    if not refusal:
        return game.judge(text)
    # After a verb, each word has its place: `attack B` is not `attack A from B`.
    if refusal.rule != "unreadable" or said[0] in verbs:
        return refusal
    users = [move for move in moves if move.uses(said)]
    reasons = {verb: game.why_not(f"{verb} {text}") for verb in verbs}
    completing = [verb for verb, reason in reasons.items() if reason is None]
    if len(completing) == 1 and all(move.verb in completing for move in users):
        return game.judge(f"{completing[0]} {text}")
    if len(users) == 1 and not completing:
        return users[0].action
    told = [reason for reason in reasons.values() if reason and reason.rule != "unreadable"]
    # A word of letters may be a mistyped verb, so it is not explained as a piece.
    return told[0] if told and not completing and not said[0].isalpha() else refusal


def _clicked(said: list[str], begun: Sequence[_Move], moves: Sequence[_Move]) -> Action | None:
    """Nothing says that a click is the last, so the move has to be whole and alone."""
    move, *others = begun
    if others or len(said) < len(move.parts):
        return None
    # A card or a territory alone does not say what is to be done with it.
    has_rival = any(m.verb != move.verb and " ".join(m.words) not in WAIVERS for m in moves)
    return None if has_rival and len(said) == 1 else move.action


def _misclicked(
    game: Game[Any, Any], clicked: list[str], said: list[str], moves: Sequence[_Move]
) -> IllegalAction | None:
    """Why clicks lead nowhere, found by writing them like the nearest legal move.

    It is `None` while that takes another click.
    """

    def distance(move: _Move) -> tuple[int, int]:
        return sum(word not in move.parts for word in said), abs(len(move.parts) - len(said))

    sentence = f"No legal move uses {printable(' and then '.join(clicked))} now."
    unused = IllegalAction(
        "unreadable", sentence, typed=" ".join(said), example=str(moves[0].action)
    )
    alike = [move for move in moves if {*map(_sort, said)} <= {*map(_sort, move.parts)}]
    if not (model := min(alike, key=distance, default=None)):
        return unused
    if model.link == "with" and len(said) == 1:
        return game.why_not(" ".join([*model.words[:-1], *said])) or unused
    if len(said) < len(model.parts):
        return None
    if model.link in OWN_PIECE_LAST and (said[0] == model.parts[1] or said[1] == model.parts[0]):
        said = said[::-1]
    return game.why_not(model.written_with(said)) or unused


def _sort(word: str) -> tuple[bool, bool]:
    """What tells a name, a number and a pair of numbers apart."""
    return word[0].isalpha(), "," in word
