"""`kingdoms score`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from kingdoms.cli.console import Screen, complain
from kingdoms.cli.flags import BoxFile, Load, Options, Overwrite, PlayerNames
from kingdoms.cli.options import parse_options, with_files
from kingdoms.cli.outputs import check_output, write_output
from kingdoms.cli.score_input import from_files, typed_sheet
from kingdoms.cli.seats import parse_names
from kingdoms.core.errors import KingdomsError
from kingdoms.scoring import scorer_for

PICTURE = "picture of scores"


def command(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE]...",
            help="One grid for each player; - reads standard input. With none, type the grids.",
            show_default=False,
        ),
    ] = None,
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
    overwrite: Overwrite = False,
    player_names: PlayerNames = None,
    box_file: BoxFile = None,
    load: Load = None,
) -> None:
    """Score Kingdomino kingdoms from a real table, and name the winner.

    A grid has a row to a line. C is the castle, . is a gap, and W F L G S M are wheat, forest,
    lake, grass, swamp and mine, each with any crowns after it, as in: C W1 G G2 .
    A token follows a plus, as in W2+giant, and quests have a line: quests: harmony, bleak-king

    Examples:
      kingdoms score ann.txt ben.txt --rules centre-castle+no-discard
      kingdoms score ann.csv -o size=7 --svg ann.svg
    """
    prints_picture = str(svg) == "-"
    if prints_picture and as_json:
        raise KingdomsError("--json and --svg - cannot both be printed: give the picture a file.")
    if svg:
        check_output(svg, PICTURE, overwrite=overwrite)
    options = parse_options(rules, with_files(option, dominoes=box_file))
    if not files or ([*map(str, files)] == ["-"] and sys.stdin.isatty()):
        sheet = typed_sheet(scorer_for(rules, options))
    else:
        grids = from_files(files)
        sheet = scorer_for(rules, options).sheet(grids)
    if player_names is not None:
        given = parse_names(player_names, len(sheet.names)).as_given()
        sheet = sheet.renamed([new or old for new, old in zip(given, sheet.names, strict=True)])
    if svg:
        write_output(svg, PICTURE, sheet.svg() + "\n", overwrite=overwrite)
    if as_json:
        print(json.dumps(sheet.to_dict(), indent=2))
    elif not prints_picture:
        with Screen() as screen:
            screen.show(*sheet.lines())
    for warning in sheet.warnings:
        complain(f"Warning: {warning}")
