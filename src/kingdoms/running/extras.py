"""The check that an extra is installed."""

from importlib.util import find_spec

from kingdoms.core.errors import missing_extra


def require(extra: str, *modules: str) -> None:
    """Say at once that an extra is missing, without the cost of importing it."""
    try:
        found = all(map(find_spec, modules))
    except ImportError:
        found = False
    if not found:
        raise missing_extra(extra)
