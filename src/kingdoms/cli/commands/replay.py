"""`kingdoms replay`."""

from pathlib import Path
from typing import Annotated

import typer

from kingdoms.cli.console import Screen
from kingdoms.cli.flags import Load, Overwrite, PlayerNames
from kingdoms.cli.outputs import write_output
from kingdoms.cli.seats import parse_names
from kingdoms.cli.table.saving import read_record
from kingdoms.core.support.words import plural
from kingdoms.drawing.revealing import revealed
from kingdoms.drawing.story import replay_page, told
from kingdoms.drawing.text import paragraph


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A game's record; - reads standard input.")
    ],
    seat: Annotated[
        int | None,
        typer.Option("--seat", metavar="N", help="See it as this seat did, not as a spectator."),
    ] = None,
    html: Annotated[
        Path | None,
        typer.Option(
            "--html", metavar="FILE", help="Write one page to step through, or - to print it."
        ),
    ] = None,
    reveal: Annotated[
        bool, typer.Option("--reveal", help="Show everything that was hidden, if the game is over.")
    ] = False,
    overwrite: Overwrite = False,
    player_names: PlayerNames = None,
    load: Load = None,
) -> None:
    """Check a record, and tell its game move by move.

    Examples:
      kingdoms replay game.json --seat 0
      kingdoms replay game.json --html game.html --names Ann,Bo --reveal
    """
    game, others = read_record(file)
    names = parse_names(player_names, game.rules.players, others.get("names"))
    view = game.view(seat)
    moves = plural(len(game.history), "move")
    if html:
        page = replay_page(game, seat, names=names, reveal=reveal)
        write_output(html, "replay page", page, overwrite=overwrite)
    if str(html) == "-":
        return
    with Screen() as screen:
        if html:
            screen.say(f"Wrote {moves} to {html}.")
            return
        story = told(game, seat, names, reveal=reveal)
        screen.say(f"{game.rules}, {plural(game.rules.players, 'player')}, {moves}, all legal.")
        digits = len(str(len(game.history))) + 2
        for number, words in enumerate(story):
            lines = paragraph(words, screen.width - digits, indent="")
            lead = f"{number}. " if number else ""
            for line in lines:
                screen.show(f"{lead:>{digits}}{line}")
                lead = ""
        screen.show("", names.text(revealed(game, seat) if reveal else view))
