"""Making sure that a command destroys nothing that cannot be made again, unless it is told to."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from kingdoms.cli.files import write_file
from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.files import PAUSES
from kingdoms.running.outputs import check_replaceable, save

MAX_READ = 64_000_000
FLAG = "--overwrite"


def check_output(path: Path, what: str, *, overwrite: bool) -> None:
    """Refuse, before any work is done, a file that cannot be written or should not be replaced.

    Args:
        path: The file. One that is new or empty passes, as do `-`, a pipe, a device, and a file
            that is just as `write_output` left it.
        what: What the command writes, such as "replay page".
        overwrite: Whether `--overwrite` was given.
    """
    if str(path) != "-":
        check_replaceable(path, what, overwrite=overwrite, how=FLAG)


def write_output(path: Path, what: str, data: str | bytes, *, overwrite: bool) -> None:
    """Write what can be made again, so that a later run may replace it until it is edited.

    What cannot, such as a record or a bot, is for `write_file`, and then stays until `--overwrite`.
    """
    data = data.encode(errors="replace") if isinstance(data, str) else data
    if str(path) == "-":
        write_file(path, data.decode())
    else:
        save(path, data, what, overwrite=overwrite, how=FLAG)


def contents(path: Path) -> bytes:
    """What writing to this path would destroy, or the start of it."""
    if not os.path.isfile(path):
        return b""
    try:
        with path.open("rb") as file:
            return file.read(min(os.fstat(file.fileno()).st_size + 1, MAX_READ))
    except OSError as error:
        raise KingdomsError(f"Cannot read {str(path)!r}: {error.strerror}.") from error


@contextmanager
def alone_at(path: Path) -> Iterator[None]:
    """Keep other commands from writing between a look at a file and its replacement.

    The lock is on the folder, since the file is replaced. Where none is to be had, as on Windows,
    the look alone must do.
    """
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                folder = os.open(os.path.dirname(os.path.realpath(path)), os.O_RDONLY)
                stack.callback(os.close, folder)
                for pause in PAUSES:
                    with suppress(BlockingIOError):
                        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        break
                    time.sleep(pause)
        yield
