"""One number as a row."""

from functools import lru_cache

from kingdoms.core.errors import RulesetError


@lru_cache(maxsize=1024)
def one_hot(place: int | None, length: int) -> bytes:
    """A row for `encode`: zeros, with a one at that place unless it is `None`."""
    return bytes(length) if place is None else (1 << 8 * place).to_bytes(length, "little")


@lru_cache(maxsize=4096)
def digits(number: int, most: int) -> bytes:
    """A count in base 256, high digit first, in as many digits as `most` needs. It stops there."""
    if number < 0:
        raise RulesetError(
            f"No row can hold the count {number}: override encode() to pass on a view with 0 in "
            "its place, and add a row of your own."
        )
    length = (most.bit_length() + 7) // 8 or 1
    return min(number, 256**length - 1).to_bytes(length)
