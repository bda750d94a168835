"""The arguments and flags that commands share."""

from pathlib import Path
from typing import Annotated

import typer

from kingdoms.cli.loading import run_files

Spec = Annotated[
    str,
    typer.Argument(
        metavar="SPEC", help="A game and its variants, joined by +.", show_default=False
    ),
]
Load = Annotated[
    list[Path] | None,
    typer.Option(
        "--load",
        metavar="FILE.py",
        callback=run_files,
        help="First run this file of your own variants. May be repeated.",
    ),
]
Options = Annotated[
    list[str] | None,
    typer.Option(
        "--option", "-o", metavar="NAME=VALUE", help="Set an option of the rules. May be repeated."
    ),
]
MapFile = Annotated[
    Path | None,
    typer.Option("--map", metavar="FILE", help="Play Conquest on this map: .map or JSON."),
]
BoxFile = Annotated[
    Path | None,
    typer.Option("--dominoes", metavar="FILE", help="Play Kingdomino with this box: a CSV table."),
]
Seats = Annotated[
    str | None,
    typer.Option(
        "--seats",
        metavar="A,B,...",
        help="Who plays in each seat. A bot takes options as in mcts:iterations=200, "
        "and a learned one is named by its file.",
    ),
]
PlayerNames = Annotated[
    str | None,
    typer.Option("--names", metavar="A,B,...", help="What the players are called, in seat order."),
]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="Makes the run repeatable.")]
Overwrite = Annotated[
    bool,
    typer.Option("--overwrite", help="Replace the file that is to be written, whatever it holds."),
]
