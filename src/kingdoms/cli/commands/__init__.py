"""One module a subcommand. Each has a Typer function `command`, whose docstring is its help."""
