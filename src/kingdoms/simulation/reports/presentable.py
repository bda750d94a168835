"""The ways to show a result, which all come of its one document."""

import json
from abc import ABC, abstractmethod
from typing import Any

from kingdoms.core.support.files import Path
from kingdoms.simulation.reports.document import Document
from kingdoms.simulation.reports.exports import JSON, as_data, saved
from kingdoms.simulation.reports.page import as_html, as_page
from kingdoms.simulation.reports.terminal import as_text


class Presentable(ABC):
    """A result that prints, shows in a notebook, and is saved as a page or as JSON."""

    __slots__ = ()

    @abstractmethod
    def _document(self) -> Document: ...

    def to_dict(self) -> dict[str, Any]:
        """Every attribute under its own name, JSON-ready, except a play-test's `examples`.

        An infinite bound is `None`.
        """
        data: dict[str, Any] = as_data(self._document().data)
        return data

    def to_json(self, path: Path | None = None, *, overwrite: bool = False) -> str:
        """`to_dict` as JSON text, which is also written to `path` if there is one.

        Raises:
            KingdomsError: The file cannot be written, or holds other work and `overwrite` is false.
        """
        return saved(json.dumps(self.to_dict(), indent=2) + "\n", path, JSON, overwrite)

    def to_html(self, path: Path | None = None, *, overwrite: bool = False) -> str:
        """A page that needs no other file, which is also written to `path` if there is one.

        A play-test's has plots, and its examples to step through.

        Raises:
            KingdomsError: The file cannot be written, or holds other work and `overwrite` is false.
        """
        document = self._document()
        return saved(as_page(document), path, f"{document.kind} page", overwrite)

    def __str__(self) -> str:
        return as_text(self._document())

    def _repr_html_(self) -> str:
        return as_html(self._document())
