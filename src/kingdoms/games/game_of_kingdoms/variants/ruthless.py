"""The Ruthless Edition."""

import kingdoms

kingdoms.combination(
    "ruthless", "passing+joining", summary="The Ruthless Edition: passing and joining."
)
