"""What every request must pass: its `Host`, its `Origin` and its sender's rate."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kingdoms.core.errors import KingdomsError
from kingdoms.core.support.words import quote
from kingdoms.server.limits import Allowance, Refused
from kingdoms.server.responses import HEADERS, as_refusal

MOST_SENDERS = 10_000
USUAL_PORTS = {"http": 80, "https": 443}


def checked_urls(urls: Iterable[str]) -> list[str]:
    """Each as a browser writes it, with a slash at the end. One with no scheme is https."""
    checked = []
    for url in [urls] if isinstance(urls, str) else urls:
        try:
            parts = urlsplit(url.strip() if "://" in url else f"https://{url.strip()}")
            host = (parts.hostname or "").encode("idna").decode()
            if not host or {" ", "*"} & {*host} or parts.scheme not in USUAL_PORTS:
                raise ValueError
            port = "" if parts.port in (None, USUAL_PORTS[parts.scheme]) else f":{parts.port}"
        except ValueError:
            words = f"Write an address as https://games.example.org, not {quote(url)}."
            raise KingdomsError(words) from None
        host = f"[{host}]" if ":" in host else host
        checked.append(f"{parts.scheme}://{host}{port}{parts.path.rstrip('/')}/")
    return checked


class Guard:
    """It keeps out other sites' pages, and those that point a name of their own at this machine."""

    def __init__(self, app: ASGIApp, urls: list[str], requests_a_second: float) -> None:
        self._app, self._rate = app, requests_a_second
        self._names = {"localhost", *(urlsplit(url).hostname for url in urls)}
        self._origins = {"{}://{}".format(*urlsplit(url)) for url in urls}
        self._senders: dict[str, Allowance] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        try:
            if scope["type"] != "lifespan":
                self._check(HTTPConnection(scope))
        except Refused as refusal:
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})  # which is a 403
            else:
                await as_refusal(HTTPConnection(scope), refusal)(scope, receive, with_headers)
        else:
            await self._app(scope, receive, with_headers)

    def _check(self, request: HTTPConnection) -> None:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        advice = "If that is right, its host must start it with --url and that address."
        if not self._is_ours(host):
            raise Refused("wrong-host", f"This server is not called {quote(host)}. {advice}", 403)
        allowed = *self._origins, f"http://{host}", f"https://{host}"
        if origin is not None and origin.lower() not in allowed:
            words = f"This server takes no requests from pages at {quote(origin)}. {advice}"
            raise Refused("wrong-origin", words, 403)
        sender = request.client.host if request.client else ""
        allowance = self._senders.pop(sender, None) or Allowance(self._rate, 20)
        self._senders[sender] = allowance
        if len(self._senders) > MOST_SENDERS:
            del self._senders[next(iter(self._senders))]
        allowance.spend("requests")

    def _is_ours(self, host: str) -> bool:
        # Any IP address will do, since no other site can have its pages come from ours.
        with suppress(ValueError):
            parts = urlsplit(f"//{host}")
            is_plain = parts.netloc == host and "@" not in host
            return is_plain and (
                parts.hostname in self._names or bool(ip_address(parts.hostname or ""))
            )
        return False
