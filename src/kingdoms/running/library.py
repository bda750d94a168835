"""Telling one version of this library from another, in a worker or in a log."""

import hashlib
from collections.abc import Iterator
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable


@cache
def library_mark() -> str:
    """A digest of this library's own files."""

    def files(folder: Traversable) -> Iterator[bytes]:
        for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
            if entry.name.startswith((".", "__pycache__")):
                continue
            if entry.is_file():
                yield entry.read_bytes().replace(b"\r\n", b"\n")  # as Git may check them out
            else:
                yield from files(entry)

    return hashlib.sha256(b"\0".join(files(resources.files("kingdoms")))).hexdigest()[:16]
