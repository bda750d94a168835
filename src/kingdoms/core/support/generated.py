"""The one place where the library writes Python at run time.

Such code is harder to follow than plain code, so each caller says what speed it buys.
"""

import linecache
import weakref
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

_numbers = count(1)


def function(
    title: str, parameters: Iterable[str], body: Iterable[str], /, **scope: object
) -> Callable[..., Any]:
    """A function made from lines of source, which tracebacks and debuggers can show.

    Args:
        title: Its qualified name, such as `State.replace`.
        parameters: Each as it is written in a `def`.
        body: The lines, indented only as far as they are nested.
        scope: The globals that they use.
    """
    name = title.rpartition(".")[2]
    lines = [f"def {name}({', '.join(parameters)}):\n", *(f"    {line}\n" for line in body)]
    source, file = "".join(lines), f"<generated {title} {next(_numbers)}>"
    defined: dict[str, Callable[..., Any]] = {}
    exec(compile(source, file, "exec"), {"__name__": __name__, **scope}, defined)
    made = defined[name]
    made.__qualname__ = title
    linecache.cache[file] = len(source), None, lines, file
    weakref.finalize(made, linecache.cache.pop, file, None)
    return made
