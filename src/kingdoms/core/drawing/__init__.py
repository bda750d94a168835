"""The plain picture of a view whose game draws none of its own."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kingdoms.core.view import View


def plain_text(view: View) -> str:
    return "\n".join(f"{name}: {value}" for name, value in view.to_dict().items())


def plain_svg(view: View) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg"><text>{escape(plain_text(view))}</text></svg>'
