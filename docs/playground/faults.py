"""Finding the line of the editor's code that is to blame for an error, a warning or a long wait."""

import ast
import inspect
import re
import reprlib
import sys
import time
import traceback
import typing
from collections.abc import Iterable
from dis import opname
from types import UnionType

import kingdoms
from docs.playground.script import EDITOR

PATIENCE = 1.5  # seconds in one call of the user's code before the page is told


def explain(error, again):
    """The error in words, and its place in the editor. `again` repeats what raised it."""
    if isinstance(error, SyntaxError) and error.filename == EDITOR:
        place = _place(vars(sys.modules[EDITOR]), error.lineno or 1)
        return _fault(f"{type(error).__name__}: {error.msg}", place)
    # A play-test wraps whatever stopped one of its games.
    while isinstance(error, kingdoms.KingdomsError) and hasattr(error, "bot") and error.__cause__:
        error = error.__cause__
    is_law = isinstance(error, AssertionError) and not _places(error)
    is_plain = is_law or isinstance(error, kingdoms.KingdomsError)
    words = str(error) if is_plain else "".join(traceback.format_exception_only(error)).strip()
    cause = (error.__cause__ or error) if is_law else error
    if is_law and cause is error:
        return _fault(words)
    places = _places(cause)
    # The library refuses a method after it has returned, or as its class is declared.
    if isinstance(cause, kingdoms.RulesetError | TypeError) and (named := _definition(str(cause))):
        return _fault(words, named)
    # A wrong value fails in the library, or in a hook that is stacked on the one that gave it.
    is_theirs = places and traceback.extract_tb(cause.__traceback__)[-1].filename == EDITOR
    complaint, last = (None, None) if is_theirs else _watch_results(again)
    if complaint:
        return _fault(f"{complaint}\n{words}", last)
    if places or is_plain:
        return _fault(words, *places[-5:])
    if last:
        return _fault(f"This is the last of your code that ran before the error:\n{words}", last)
    return _fault("".join(traceback.format_tb(error.__traceback__)[-5:]) + words)


def warning(caught):
    """A warning in words, and its place in the editor."""
    is_theirs = caught.filename == EDITOR
    places = [_place(vars(sys.modules[EDITOR]), caught.lineno)] if is_theirs else []
    return _fault(f"Warning: {caught.message}", *places)


class Watch:
    """A signal handler that tells where the editor's code is, once one call of it lasts long."""

    def __init__(self, tell):
        self.tell, self.first_seen = tell, {}

    def __call__(self, _signal, innermost):
        now = time.monotonic()
        frames = [frame for frame, _ in traceback.walk_stack(innermost) if _is_theirs(frame)]
        ages = [now - self.first_seen.setdefault(frame, now) for frame in frames]
        if frames:
            # Of the calls that have lasted, the innermost is the one with the loop.
            stuck = [frame for frame, age in zip(frames, ages, strict=True) if age > PATIENCE]
            frame = (stuck or frames)[0]
            place = _place(frame.f_globals, frame.f_lineno or frame.f_code.co_firstlineno)
            self.tell(place | {"isLong": bool(stuck)})


def _fault(words, *places):
    lines = [f"At line {place['line']}: {place['code'].strip()}" for place in places]
    return {"text": "\n".join([*lines, words]), "words": words, **(places[-1] if places else {})}


def _place(names, line):
    lines = names.get("__source__", "").split("\n")
    return {"line": line, "code": lines[line - 1] if line <= len(lines) else ""}


def _definition(message):
    """The place of the editor's method with which a message begins, as `Class.method`, if any."""
    names = vars(sys.modules[EDITOR]) if EDITOR in sys.modules else {}
    first = re.match(r"[\w.]*", message)[0]
    for cls in ast.walk(names.get("__tree__", ast.Pass())):
        for method in cls.body if isinstance(cls, ast.ClassDef) else ():
            if isinstance(method, ast.FunctionDef) and first == f"{cls.name}.{method.name}":
                return _place(names, method.lineno)
    return None


def _is_theirs(frame):
    return frame.f_code.co_filename == EDITOR


def _places(error):
    frames = traceback.walk_tb(error.__traceback__)
    return [_place(frame.f_globals, line) for frame, line in frames if _is_theirs(frame)]


def _watch_results(again):
    """Repeat what failed, as far as the first hook to give what its annotation does not allow.

    Returns:
        What is wrong with that result, if there was one, and where the editor's code last was.
    """
    complaint = last = None

    def listen(frame, event, value):
        nonlocal complaint, last
        if event == "return" and _is_theirs(frame):
            last = frame.f_globals, frame.f_lineno or frame.f_code.co_firstlineno
            if complaint := _complaint(frame, value):
                raise SystemExit  # which also ends the listening

    if sys.modules.get(EDITOR) and sys.modules[EDITOR].__source__:
        sys.setprofile(listen)
        try:
            again()
            last = None  # it went otherwise this time
        except BaseException:
            pass
        sys.setprofile(None)
    return complaint, last and _place(*last)


def _complaint(frame, value):
    code, rules = frame.f_code, frame.f_locals.get("self")
    step = opname[code.co_code[frame.f_lasti]]
    if not isinstance(rules, kingdoms.Ruleset) or not step.startswith(
        ("RETURN", "YIELD", "RESUME")
    ):
        return None  # it is no hook, or an error is passing through it
    ours = [base for base in type(rules).__mro__ if base.__module__ != EDITOR]
    hook = next(filter(None, (vars(base).get(code.co_name) for base in ours)), None)
    written = getattr(hook, "__annotations__", {}).get("return", typing.Any)
    try:
        wanted = eval(written, hook.__globals__) if isinstance(written, str) else written
    except NameError:
        return None  # a name that only the type checker imports
    is_item = bool(code.co_flags & inspect.CO_GENERATOR)
    if (is_item and step.startswith("RETURN")) or _fits([value] if is_item else value, wanted):
        return None
    kind = re.sub(r"\b(\w+\.)+(?=\w)", "", inspect.formatannotation(wanted))
    summary = (inspect.getdoc(hook) or "").split("\n")[0].partition(" Called ")[0]
    words = (
        f"`{code.co_name}` {'yields' if is_item else 'returns'} {reprlib.repr(value)}, "
        f"but must give {kind.replace('~S', 'State').replace('~V', 'View')}. {summary}"
    )
    return words.strip()


def _fits(value, wanted):
    """Whether a value is roughly of a type. What cannot be told fits."""
    origin, arguments = typing.get_origin(wanted), typing.get_args(wanted)
    if origin in (UnionType, typing.Union):
        return any(_fits(value, each) for each in arguments)
    if isinstance(wanted, typing.TypeVar):
        return value is not None and _fits(value, wanted.__bound__)
    kind = origin or wanted
    if kind is typing.Any or not isinstance(kind, type):
        return True
    if origin and issubclass(kind, Iterable) and not issubclass(kind, dict):
        items = value if isinstance(value, list | tuple) else ()
        is_uniform = len(arguments) == 1 or arguments[-1] is ...
        fit = not is_uniform or all(_fits(item, arguments[0]) for item in items)
        return isinstance(value, Iterable) and fit
    return isinstance(value, int | float if kind is float else kind)
