"""`kingdoms score`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from kingdoms.cli.common import Load, Options, check_output, write_file
from kingdoms.cli.console import Screen
from kingdoms.core.drawing.text import BOLD, paint, paragraph
from kingdoms.core.errors import KingdomsError


def command(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="One grid for each player; - reads standard input."),
    ],
    rules: Annotated[
        str,
        typer.Option(
            "--rules",
            metavar="SPEC",
            help="The bonuses and other variants that count, joined by +.",
        ),
    ] = "kingdomino",
    option: Options = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON in place of text.")] = False,
    svg: Annotated[
        Path | None,
        typer.Option(
            "--svg", metavar="FILE", help="Write a picture to this file, or - to print it."
        ),
    ] = None,
    load: Load = None,
) -> None:
    """Score Kingdomino kingdoms from a real table, and name the winner.

    A grid has a row to a line. C is the castle, . is a gap, and W F L G S M are wheat, forest,
    lake, grass, swamp and mine, each with any crowns after it, as in: C W1 G G2 .

    Examples:
      kingdoms score ann.txt ben.txt --rules centre-castle+no-discard
      kingdoms score ann.csv -o size=7 --svg ann.svg
    """
    from kingdoms.cli.score_sheet import ScoreSheet
    from kingdoms.games.kingdomino.drawing import scores_svg, scores_text

    prints_picture = str(svg) == "-"
    if prints_picture and as_json:
        raise KingdomsError("--json and --svg - cannot both be printed: give the picture a file.")
    if svg:
        check_output(svg, ".svg")
    sheet = ScoreSheet.read(files, rules, option)
    scored = [(entry.name, entry.kingdom, entry.score) for entry in sheet.entries]
    if svg:
        write_file(svg, scores_svg(sheet.rules.name, sheet.result(), scored) + "\n")
    if as_json:
        print(json.dumps(sheet.to_dict(), indent=2))
    elif not prints_picture:
        size = sheet.rules.size
        with Screen() as screen:
            screen.show(f"{sheet.rules}, {size}x{size}. An area scores squares x crowns.", "")
            screen.show(*scores_text(scored), "")
            screen.show(*(paint(line, BOLD) for line in paragraph(sheet.result())))
