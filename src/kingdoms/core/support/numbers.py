"""Telling a whole number from what only looks like one."""

from typing import Any


def is_whole(value: Any, least: int | None = None, most: int | None = None) -> bool:
    """Whether it is an integer within these bounds. NumPy's integers count, and `True` does not."""
    if type(value) is not int and (isinstance(value, bool) or not hasattr(value, "__index__")):
        return False
    return (least is None or value >= least) and (most is None or value <= most)
