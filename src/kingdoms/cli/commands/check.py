"""`kingdoms check`."""

from typing import Annotated

import typer

from kingdoms.cli.flags import BoxFile, Load, MapFile, Options, Seed, Spec
from kingdoms.cli.options import parse_options, with_files
from kingdoms.core.stacking.building import playable
from kingdoms.core.support.words import listing
from kingdoms.drawing.text import paragraph


def command(
    spec: Spec,
    map_file: MapFile = None,
    box_file: BoxFile = None,
    load: Load = None,
    option: Options = None,
    seed: Seed = None,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="Play 20 times as many games.")
    ] = False,
    skip: Annotated[
        list[str] | None,
        typer.Option("--skip", metavar="LAW", help="Leave out a law. May be repeated."),
    ] = None,
) -> None:
    """Hold a game and its variants to the laws of the test kit.

    It also names each action, question and bonus that its games never reached.

    Example:
      kingdoms check my-rule+no-discard --load house_rules.py
    """
    from kingdoms.testing.checking import checked

    option = with_files(option, map=map_file, dominoes=box_file)
    options = parse_options(spec, option)
    tables = playable(spec, options)
    try:
        # No bot is seated, so a known seed gives nothing away, and a verdict repeats.
        missed = checked(spec, options, seed=seed or 0, thorough=thorough, skip=skip or ())
    except AssertionError as failure:
        print(failure)
        raise typer.Exit(1) from None
    counts = listing([rules.players for rules in tables])
    print(f"{tables[0]} keeps every law{' checked' if skip else ''}, with {counts} players.")
    for sentence in missed:
        print(*paragraph(sentence), sep="\n")
