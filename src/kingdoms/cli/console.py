"""Writing to whatever the output is: a terminal, a pipe, or a file in any encoding."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from contextlib import ExitStack, suppress
from shutil import get_terminal_size
from typing import Self

from kingdoms.drawing.text import WIDTH, in_colour, paragraph, printable

MAX_LINE = 10_000
LOOKALIKES = {"×": "x", "−": "-", "–": "-", "—": "-", "’": "'", "±": "+/-", "…": "...", "·": "."}


def prepare_streams() -> None:
    """See that no character, read or written, can stop a command, and no closed stream either."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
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


def is_closed_pipe(error: BaseException) -> bool:
    """Whether the reader of our output has gone, which Windows calls an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.filename is None:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


def complain(message: str) -> None:
    """One line on standard error."""
    with suppress(OSError):
        print(printable(" ".join(message.splitlines())), file=sys.stderr)


class Screen(ExitStack):
    """The terminal, or the pipes in its place. Pictures drawn inside `with` get its colours."""

    def __enter__(self) -> Self:
        from rich.console import Console

        self._console = Console(highlight=False)
        self._is_coloured = bool(self._console.color_system) and not os.environ.get("NO_COLOR")
        self.has_keyboard = bool(sys.stdin) and sys.stdin.isatty()
        self._unread = ""
        self.enter_context(in_colour(self._is_coloured))
        return self

    @property
    def height(self) -> int:
        """How many lines show at once."""
        return get_terminal_size().lines

    @property
    def width(self) -> int:
        """How long a line may be."""
        return min(max(get_terminal_size().columns - 1, 40), WIDTH + 40)

    def show(self, *lines: str) -> None:
        """Print lines that are laid out already."""
        text = "\n".join(lines)
        if self._is_coloured and "\x1b" in text:
            from rich.text import Text

            # Rich brings the colours down to those that this terminal has.
            self._console.print(Text.from_ansi(text), soft_wrap=True)
        elif lines:
            print(text, flush=True)

    def say(self, words: object) -> None:
        """Print any text as a paragraph."""
        self.show(*paragraph(str(words), self.width, indent=""))

    def ask(self, prompt: str) -> str:
        """A line of input. Raises `EOFError` when there is no more."""
        if self.has_keyboard and sys.stdout.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (gives `input` its arrow keys)
            return input(prompt).strip()
        print(prompt, end="", flush=True)
        line, self._unread = self._unread or (sys.stdin.readline(MAX_LINE) if sys.stdin else ""), ""
        if not line:
            raise EOFError
        if len(line) == MAX_LINE and not line.endswith("\n"):
            raise EOFError(f"A line of input is {MAX_LINE:,} characters at most.")
        line = line.strip().removeprefix("\ufeff")
        print(printable(line[:200]))  # what a terminal would have echoed
        return line

    def put_back(self, line: str) -> None:
        """Let the next `ask` have a line from a pipe again."""
        self._unread = line

    def drop_typing(self) -> None:
        """Forget the keys that were pressed before they were asked for."""
        if not self.has_keyboard:
            return
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            with suppress(termios.error):
                termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def wipe(self) -> None:
        """Leave nothing of what was shown or typed for the next person to find."""
        if readline := sys.modules.get("readline"):
            readline.clear_history()
        if sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
            self._console.clear()
            if not self._console.legacy_windows:
                print("\x1b[3J", end="", flush=True)  # and the lines that have scrolled away
        elif self.has_keyboard:
            print("\n" * 2 * self.height)
