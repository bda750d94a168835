"""`kingdoms compare`."""

from typing import Annotated

import typer

from kingdoms.cli import runs
from kingdoms.cli.flags import BoxFile, Load, MapFile, Overwrite
from kingdoms.cli.options import with_files

PAIR = "NAME=VALUE"


def command(
    spec_a: Annotated[str, typer.Argument(metavar="SPEC_A", help="The rules to start from.")],
    spec_b: Annotated[str, typer.Argument(metavar="SPEC_B", help="The changed rules.")],
    seats: runs.Bots = None,
    games: runs.Games = 1000,
    seed: runs.RunSeed = None,
    option: Annotated[
        list[str] | None,
        typer.Option(
            "--option", "-o", metavar=PAIR, help="Set an option on each side that has it."
        ),
    ] = None,
    option_a: Annotated[
        list[str] | None, typer.Option("-a", metavar=PAIR, help="Set an option of A alone.")
    ] = None,
    option_b: Annotated[
        list[str] | None, typer.Option("-b", metavar=PAIR, help="Set an option of B alone.")
    ] = None,
    map_file: MapFile = None,
    box_file: BoxFile = None,
    load: Load = None,
    workers: runs.Workers = None,
    scheduler: runs.Scheduler = None,
    log: runs.LogFile = None,
    plot: runs.PlotFile = None,
    csv: runs.CsvFile = None,
    overwrite: Overwrite = False,
    as_json: runs.Json = False,
) -> None:
    """Play the same seeds under two rulesets, and report what changes.

    Warnings come first, such as that no bot played the new action.
    Ctrl-C ends the run early, with the comparison so far.

    Example:
      kingdoms compare game-of-kingdoms ruthless --seats greedy,greedy,greedy
      kingdoms compare game-of-kingdoms game-of-kingdoms -b hand_size=8 --plot hands.png
    """
    from kingdoms.simulation import compare
    from kingdoms.simulation.seeds import seed_for

    option = with_files(option, map=map_file, dominoes=box_file)
    for_a, for_b = runs.share_options([spec_a, spec_b], option)
    sides = [(spec_a, for_a + (option_a or [])), (spec_b, for_b + (option_b or []))]
    (a, b), bots = runs.seated(sides, seats, log)
    outputs = runs.outputs(log, plot, csv, as_json=as_json, overwrite=overwrite)
    with outputs as show, runs.cluster(scheduler) as executor:
        seed = seed_for(seed, log)
        show(
            compare(a, b, bots, games=games, seed=seed, workers=workers, executor=executor, log=log)
        )
