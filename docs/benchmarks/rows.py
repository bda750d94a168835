"""Results that take long: each is written as it comes, and is not made again."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path


def rows(path: Path, names: Iterable[str], make: Callable[[str], dict]) -> Iterator[dict]:
    """The row of each name, from the file if it is there. A line that was cut short is dropped."""
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True) if path.exists() else []
    path.parent.mkdir(parents=True, exist_ok=True)
    if lines and not lines[-1].endswith("\n"):
        lines.pop()
        path.write_text("".join(lines), encoding="utf-8")
    held = {row["name"]: row for row in map(json.loads, lines)}
    for name in names:
        if name not in held:
            held[name] = {"name": name, **make(name)}
            with path.open("a", encoding="utf-8") as file:
                file.write(json.dumps(held[name]) + "\n")
        yield held[name]
