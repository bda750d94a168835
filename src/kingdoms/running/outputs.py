"""Saving what can be made again, such as a table or a page, over nothing that cannot.

No look at a file can tell whether someone has edited it. So a checksum of each output is kept in
the user's cache, and only a file that still matches is replaced unasked.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.files import write_atomically


def check_replaceable(path: Path, what: str, *, overwrite: bool, how: str) -> None:
    """Refuse a file that cannot be written, or holds anything but an unedited output of this kind.

    Args:
        path: The file. One that is new or empty passes, as do a pipe and a device.
        what: The kind of output, such as "replay page".
        overwrite: Whether the user has said to replace whatever is there.
        how: The words in which they would say so.
    """
    check_writable(path)
    if overwrite or not os.path.isfile(path) or not path.stat().st_size:
        return
    with suppress(OSError), path.open("rb") as file:
        if _note(path, what).read_bytes() == hashlib.file_digest(file, "sha256").digest():
            return
    raise KingdomsError(
        f"{str(path)!r} exists and may hold work that cannot be made again, so it is left as it "
        f"is. Name another file for the {what}, or replace this one with {how}."
    )


def save(path: Path, data: bytes, what: str, *, overwrite: bool, how: str) -> None:
    """Write an output, whole or not at all, if `check_replaceable` lets it."""
    check_replaceable(path, what, overwrite=overwrite, how=how)
    try:
        write_atomically(path, data)
    except OSError as error:
        raise KingdomsError(f"Cannot write {str(path)!r}: {error.strerror}.") from error
    with suppress(OSError):  # without its note, the file is only the safer
        note = _note(path, what)
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_bytes(hashlib.sha256(data).digest())


def check_writable(path: Path) -> None:
    """Refuse a read-only file too, which replacing it in one step would not notice."""
    if os.path.isdir(path):
        cause = "it is a folder"
    elif not os.path.isdir(path.parent):
        cause = "there is no such folder"
    elif is_read_only(path):
        cause = "it is read-only"
    elif not os.path.exists(path) and not os.access(path.parent, os.W_OK):
        cause = "permission denied"
    else:
        return
    raise KingdomsError(f"Cannot write {str(path)!r}: {cause}.")


def is_read_only(path: Path) -> bool:
    """Whether the file is there and marked as not to be changed, even if we are root."""
    return os.path.isfile(path) and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def _note(path: Path, what: str) -> Path:
    """Where the checksum of this output is kept. A copy under another name has none."""
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    name = hashlib.sha256(os.fsencode(f"{what} {os.path.realpath(path)}")).hexdigest()
    return Path(cache, "kingdoms", "outputs", name)
