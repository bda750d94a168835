"""What the commands that play many games share."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kingdoms.cli import INTERRUPTED
from kingdoms.cli.console import complain
from kingdoms.cli.options import build_rules, named, parse_options
from kingdoms.cli.outputs import check_output, write_output
from kingdoms.cli.seats import make_bot, split_seats
from kingdoms.core.declaring.own_pieces import readers
from kingdoms.core.errors import KingdomsError, RulesetError, missing_extra
from kingdoms.core.protocol import AnyRuleset, Bot
from kingdoms.core.stacking.building import options_of, resolve
from kingdoms.core.support.words import quote, suggestion
from kingdoms.running.outputs import check_writable

if TYPE_CHECKING:
    from kingdoms.simulation.reports.report import RunReport

CONNECT_SECONDS = 10

Bots = Annotated[
    str | None,
    typer.Option(
        "--seats",
        metavar="A,B,...",
        help="One bot a seat, with options as in mcts:iterations=200. They take turns in every "
        "seat. By default all are greedy, or random if the game has no such bot.",
    ),
]
Games = Annotated[int, typer.Option("--games", metavar="N", help="How many games to play.")]
RunSeed = Annotated[
    int | None,
    typer.Option(
        "--seed", metavar="N", help="Repeat a run. By default it is the log's, or a fresh one."
    ),
]
Minutes = Annotated[
    float | None,
    typer.Option("--minutes", metavar="N", help="The most time to take. By default, 4.75."),
]
Workers = Annotated[
    int | None,
    typer.Option("--workers", metavar="N", help="How many processes. By default, one a core."),
]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."),
]
LogFile = Annotated[
    Path | None,
    typer.Option("--log", metavar="FILE", help="Keep each result here, and resume from it."),
]
PlotFile = Annotated[
    Path | None,
    typer.Option("--plot", metavar="FILE", help="Save a picture: .png, .svg or .pdf."),
]
CsvFile = Annotated[
    Path | None,
    typer.Option("--csv", metavar="FILE", help="Save the figures as CSV; - prints them."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON in place of the text.")]


def seated(
    sides: Sequence[tuple[str, list[str] | None]], seats: str | None, log: Path | None = None
) -> tuple[list[AnyRuleset], list[Bot]]:
    """The ruleset for each SPEC with its options, and the bots."""
    names = None if seats is None else split_seats(seats)
    players = len(names) if names else None
    rulesets = [
        rules_for(spec, options, players, log, side) for side, (spec, options) in enumerate(sides)
    ]
    if len({rules.players for rules in rulesets}) > 1:
        raise KingdomsError("Both sides of a comparison need the same number of players.")
    if names is None:
        is_greedy = all("greedy" in rules.bots() for rules in rulesets)
        names = ["greedy" if is_greedy else "random"] * rulesets[0].players
    return rulesets, [*map(make_bot, names)]


def rules_for(
    spec: str, options: list[str] | None, players: int | None, log: Path | None, side: int
) -> AnyRuleset:
    """One side's ruleset. A stack that is refused is built as it was, if the log is of it."""
    try:
        return build_rules(spec, options, players)
    except RulesetError:
        if log is None:
            raise
        from kingdoms.simulation.logs.old_stacks import refused_stack

        if logged := refused_stack(spec, log, side, parse_options(spec, options)):
            return logged
        raise


@contextmanager
def outputs(
    log: Path | None, plot: Path | None, csv: Path | None, *, as_json: bool, overwrite: bool
) -> Iterator[Callable[["RunReport"], None]]:
    """Yields what shows and saves a run's figures. Those of a run that fails are shown too."""
    from kingdoms.simulation import SimulationError
    from kingdoms.simulation.reports.exports import PLOT, TABLE

    def show(report: "RunReport") -> None:
        try:
            if str(csv) != "-":
                print(report.to_json().rstrip() if as_json else report)
            else:
                for warning in report.cautions():
                    complain(warning)
                complain(f"The seed is {report.seed}.")
        finally:  # a closed pipe must not cost the files
            if csv:
                write_output(csv, TABLE, report.to_csv(), overwrite=overwrite)
            if plot:
                from kingdoms.simulation.reports.plots import format_of, render

                picture = render(report.plot(), format_of(str(plot)))
                write_output(plot, PLOT, picture, overwrite=overwrite)

    def finish(report: "RunReport") -> None:
        show(report)
        if not report.is_complete:
            raise typer.Exit(INTERRUPTED if report.was_interrupted else 1)

    if as_json and str(csv) == "-":
        raise KingdomsError("--json is printed, so give --csv a file.")
    _check_files(log, plot, csv, overwrite)
    try:
        yield finish
    except SimulationError as fault:
        complain(f"Error: {fault}")
        if fault.record:
            print(fault.record, file=sys.stderr)
        if fault.report:
            show(fault.report)
        raise typer.Exit(1) from fault


def _check_files(log: Path | None, plot: Path | None, csv: Path | None, overwrite: bool) -> None:
    """Find out now, rather than after an hour's play, that a file cannot be written."""
    from kingdoms.running.extras import require
    from kingdoms.simulation.reports.exports import PLOT, TABLE

    paths = [path for path in (log, plot, csv) if path and str(path) != "-"]
    if str(log) == "-" or len({os.path.realpath(path) for path in paths}) < len(paths):
        raise KingdomsError("--log, --plot and --csv each need a file of their own.")
    if plot:
        require("simulation", "matplotlib")
        from kingdoms.simulation.reports.plots import format_of

        format_of(str(plot))
        check_output(plot, PLOT, overwrite=overwrite)
    if csv:
        check_output(csv, TABLE, overwrite=overwrite)
    if log and not log.is_file():  # a log that is finished may be read-only
        check_writable(log)


@contextmanager
def cluster(scheduler: str | None) -> Iterator[Any]:
    """A client of the Dask scheduler at that address, if there is one."""
    if scheduler is None:
        yield None
        return
    if not scheduler.strip():
        raise KingdomsError("--scheduler needs an address, such as tcp://127.0.0.1:8786.")
    try:
        import distributed
    except ImportError:
        raise missing_extra("dask") from None
    connect: Any = distributed.Client
    try:
        client = connect(scheduler.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, OverflowError) as error:
        raise KingdomsError(f"No Dask scheduler answers at {quote(scheduler)}: {error}") from error
    try:
        if not client.nthreads():
            complain("The cluster has no workers yet. Waiting for one.")
        yield client
    finally:
        client.close()


def share_options(specs: list[str], written: list[str]) -> list[list[str]]:
    """The options that belong to each side."""
    declared = [{*options_of(spec), *readers(resolve([spec]))} for spec in specs]
    known = {name for options in declared for name in options}
    names = [next(iter(named([pair]))) for pair in written]
    for name in names:
        if name not in known:
            raise RulesetError(
                f"Neither side has an option {quote(name)}. {suggestion(name, known)}"
            )
    return [
        [pair for name, pair in zip(names, written, strict=True) if name in options]
        for options in declared
    ]
