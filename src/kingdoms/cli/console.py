"""Writing to whatever the output is: a terminal, a pipe, or a file in any encoding."""

import codecs
import io
import sys
import unicodedata
from contextlib import suppress

from kingdoms.core.drawing.text import printable

LOOKALIKES = {"×": "x", "−": "-", "–": "-", "—": "-", "’": "'", "±": "+/-", "…": "...", "·": "."}


def prepare_streams() -> None:
    """See that no character, read or written, can stop a command."""
    codecs.register_error("kingdoms", _lookalike)
    for stream, errors in (
        (sys.stdin, "replace"),
        (sys.stdout, "kingdoms"),
        (sys.stderr, "kingdoms"),
    ):
        if isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):
                stream.reconfigure(errors=errors)


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return LOOKALIKES.get(letter, bare or "?"), error.start + 1


def complain(message: str) -> None:
    """One line on standard error."""
    with suppress(OSError):
        print(printable(" ".join(message.splitlines())), file=sys.stderr)
