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
from kingdoms.cli.score_input import from_files
from kingdoms.cli.seats import parse_names
from kingdoms.core.errors import KingdomsError
from kingdoms.drawing.text import BOLD, paint, paragraph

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
    from kingdoms.cli.score_sheet import ScoreSheet
    from kingdoms.games.kingdomino.drawing import scores_svg, scores_text

    prints_picture = str(svg) == "-"
    if prints_picture and as_json:
        raise KingdomsError("--json and --svg - cannot both be printed: give the picture a file.")
    if svg:
        check_output(svg, PICTURE, overwrite=overwrite)
    options = parse_options(rules, with_files(option, dominoes=box_file))
    if not files or ([*map(str, files)] == ["-"] and sys.stdin.isatty()):
        sheet = ScoreSheet.typed(rules, options)
    else:
        sheet = ScoreSheet.read(from_files(files), rules, options)
    if player_names is not None:
        names = parse_names(player_names, len(sheet.entries))._names
        entries = (e._replace(name=n or e.name) for e, n in zip(sheet.entries, names, strict=True))
        sheet = sheet._replace(entries=[*entries])
    scored = [(entry.name, entry.kingdom, entry.score) for entry in sheet.entries]
    pieces = sheet.pieces
    if svg:
        picture = scores_svg(sheet.rules.name, sheet.result(), scored, castle=pieces.castle)
        write_output(svg, PICTURE, picture + "\n", overwrite=overwrite)
    if as_json:
        print(json.dumps(sheet.to_dict(), indent=2))
    elif not prints_picture:
        size = sheet.rules.size
        with Screen() as screen:
            screen.show(f"{sheet.rules}, {size}x{size}. An area scores squares x crowns.", "")
            screen.show(*scores_text(scored, pieces.tokens), "")
            screen.show(*(paint(line, BOLD) for line in paragraph(sheet.result())))
    for warning in sheet.warnings:
        complain(f"Warning: {warning}")
