"""Reading text as people's editors save it, and writing it without ever losing the old."""

import json
import os
import stat
import sys
import time
from contextlib import suppress

Path = str | os.PathLike[str]

PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)  # seconds, two in all


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or Windows-1252.

    Raises:
        UnicodeDecodeError: It is none of these.
    """
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        if error.encoding != "utf-8":
            raise
        return data.decode("cp1252")


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file so that a crash or a full disk leaves either the old contents or the new.

    Raises:
        OSError: It could not be written, and is as it was.
    """
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as stream:  # a pipe or a device is written to, never replaced
            stream.write(data)
        return
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".kingdoms-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            with suppress(FileNotFoundError):
                os.chmod(draft, os.stat(target).st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
    except BaseException:
        with suppress(OSError):
            os.chmod(draft, stat.S_IWRITE)  # Windows removes no read-only file
        with suppress(OSError):
            os.remove(draft)
        raise


def _replace(draft: str, target: str) -> None:
    """Windows replaces no file that a reader or a virus scanner has open, so wait for them."""
    for pause in PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(pause)
    return os.replace(draft, target)
