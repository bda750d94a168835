"""`kingdoms simulate`."""

from kingdoms.cli import runs
from kingdoms.cli.flags import BoxFile, Load, MapFile, Options, Overwrite, Spec
from kingdoms.cli.options import with_files


def command(
    spec: Spec,
    seats: runs.Bots = None,
    games: runs.Games = 1000,
    seed: runs.RunSeed = None,
    option: Options = None,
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
    """Play many games between bots, and report how each bot and seat did.

    Ctrl-C ends the run early, with the report so far.

    Example:
      kingdoms simulate kingdomino --seats greedy,random --games 10000 --plot wins.png
    """
    from kingdoms.simulation import simulate
    from kingdoms.simulation.seeds import seed_for

    option = with_files(option, map=map_file, dominoes=box_file)
    (rules,), bots = runs.seated([(spec, option)], seats, log)
    outputs = runs.outputs(log, plot, csv, as_json=as_json, overwrite=overwrite)
    with outputs as show, runs.cluster(scheduler) as executor:
        seed = seed_for(seed, log)
        show(
            simulate(
                rules, bots, games=games, seed=seed, workers=workers, executor=executor, log=log
            )
        )
