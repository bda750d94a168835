"""Running a site on Uvicorn, and finding the addresses at which it can be reached."""

import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

import psutil
import uvicorn
from starlette.types import ASGIApp

from kingdoms.core.errors import KingdomsError

MOST_FILES = 10_000
MOST_FRAME_BYTES = 2**17  # well above a message's limit, so that a long one gets a refusal in words


def listen(host: str, port: int) -> socket.socket:
    """The socket comes first, so that a port in use is found before any file is made."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        words = f"Cannot listen on {host}, port {port}: {cause}. Try another --host or --port."
        raise KingdomsError(words) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def own_url(listener: socket.socket) -> str:
    """Where this machine's browser finds it."""
    address, port = listener.getsockname()[:2]
    return _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address), port)


def network_urls(listener: socket.socket, host: str) -> list[str]:
    """Where other machines on its networks find it, the likeliest first."""
    address, port = listener.getsockname()[:2]
    if not ip_address(address).is_unspecified:
        return [] if ip_address(address).is_loopback else [_url(host, port)]
    cards, states = psutil.net_if_addrs(), psutil.net_if_stats()
    found = [
        each.address
        for card, addresses in cards.items()
        for each in addresses
        if each.family == listener.family and card in states and states[card].isup
        if not ((ip := ip_address(each.address)).is_loopback or ip.is_link_local)
    ]
    # Home networks are mostly 192.168, and those of containers 172.
    found.sort(key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
    name = socket.gethostname().partition(".")[0]
    names = [f"{name}.local", name] if name.isascii() and name else []
    return [_url(each, port) for each in (*found, *names)]


def run(app: ASGIApp, listener: socket.socket) -> None:
    """Serve until Ctrl-C. There is no log of requests, since a table's address is a secret."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
    uvicorn.Server(configured(app)).run([listener])


def configured(app: ASGIApp) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=MOST_FRAME_BYTES,
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )


def _url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"
