"""Laying out text."""


def printable(text: object) -> str:
    """A user's text on one line, with nothing that a terminal or XML would act on or refuse."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in str(text))
