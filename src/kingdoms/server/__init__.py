"""A site at which people play any ruleset. Needs the `server` extra."""

# Start at `site`, which joins the routes. The `guard` judges each request. The `lobby` keeps a
# `room` for each table that is in use, and the `database` keeps them all. No rule runs in this
# process: a `pool` of `worker` processes does that, with the `dealer`'s jobs and the `figures`.
# The Playground imports `table` without the extra, so nothing here may import that at the top.

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from kingdoms.core.protocol import Bot
from kingdoms.running.extras import require
from kingdoms.server.limits import Limits

if TYPE_CHECKING:
    from kingdoms.server.site import Site

__all__ = ["Limits", "create_app"]


def create_app(
    rules: str | None = None,
    *,
    database: str | os.PathLike[str] = "kingdoms.db",
    options: Mapping[str, Any] | None = None,
    bots: Mapping[str, Bot] | None = None,
    urls: Iterable[str] = (),
    host_key: str | None = None,
    limits: Limits | None = None,
) -> Site:
    """The site of `kingdoms serve`, as an ASGI app to run or to mount under any path.

    It offers the games and variants that are defined when it is made. Its `host_key` opens the
    host's page, at `/#key=KEY`. `await app.aclose()` ends its workers and lets go of the database.

    Args:
        rules: What the host's form has chosen at first; by default, your latest game or variant.
        database: The SQLite file that keeps the tables. It is made if there is none.
        options: The options that the form has at first, and any piece of your own, such as `map`.
        bots: Your own bots, by the names that seat them.
        urls: The addresses at which friends reach the site, such as `https://games.example.org`.
            Requests for any other name are refused, except `localhost` and IP addresses.
            Invitations use the first.
        host_key: A secret of 20 characters or more. By default, it is new at each start.
        limits: Other limits than the usual ones.

    Raises:
        KingdomsError: An argument is wrong, or the file is in use, newer, or no such database.
    """
    require_extra()
    from kingdoms.server.menu import Menu
    from kingdoms.server.site import Site

    menu = Menu.of(rules, options or {}, bots or {})
    return Site(menu, os.fspath(database), urls, host_key, limits or Limits())


def require_extra() -> None:
    require("server", "starlette", "uvicorn", "websockets", "cloudpickle", "loky", "psutil")
