"""What a server sends over HTTP."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from kingdoms.server.database import Row
from kingdoms.server.limits import Refused

LOCKED = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
HEADERS = {
    "content-security-policy": (
        f"{LOCKED}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",  # a table's address is its invitation
    "cross-origin-resource-policy": "same-origin",
    "x-robots-tag": "noindex",
    "cache-control": "no-store",
}
KINDS = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


def source(folder: str, name: str) -> str:
    """One of the package's files."""
    return (files(__package__) / folder / name).read_text(encoding="utf-8")


def static_files() -> dict[str, tuple[str, str]]:
    """The text and type of each script, style and icon, by its path. No request names a file."""
    return {
        f"{folder}/{file.name}": (source(folder, file.name), KINDS[kind])
        for folder in ("pages", "table")
        for file in files(__package__).joinpath(folder).iterdir()
        if (kind := file.name.rpartition(".")[2]) in KINDS
    }


def as_json(value: object, status: int = 200) -> Response:
    # Starlette's own would fail on a lone surrogate.
    return Response(json.dumps(value), status, media_type="application/json")


def as_record(row: Row) -> Response:
    """The record, with the players' names where the command line reads them."""
    record = json.loads(row.record) | {"names": row.names}
    name = re.sub(r"[^\w-]", "", f"{record['game']}-{row.id[:4]}", flags=re.ASCII)
    headers = {"content-disposition": f'attachment; filename="{name}.json"'}
    return Response(json.dumps(record) + "\n", headers=headers, media_type="application/json")


def as_replay(page: str) -> Response:
    """The page may run its own script and style alone, and cannot read the site's storage."""

    template = files("kingdoms.drawing").joinpath("story.html").read_text(encoding="utf-8")

    def allowed(tag: str) -> str:
        (code,) = re.findall(f"(?s)<{tag}>(.*?)</{tag}>", template)
        return f"{tag}-src 'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'"

    policy = f"{LOCKED}; {allowed('script')}; {allowed('style')}; sandbox allow-scripts"
    return HTMLResponse(page.encode(errors="replace"), headers={"content-security-policy": policy})


def as_refusal(request: HTTPConnection, refusal: Refused) -> Response:
    """A page for a person who has followed a link, and JSON for a program."""
    if "text/html" not in request.headers.get("accept", ""):
        return as_json(refusal.to_dict(), refusal.status)
    page = Template(source("pages", "refusal.html")).substitute(text=escape(str(refusal)))
    return HTMLResponse(page.encode(errors="replace"), refusal.status)
