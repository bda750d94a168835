"""`kingdoms playtest`."""

import os
import sys
from pathlib import Path
from time import monotonic
from typing import Annotated

import typer

from kingdoms.cli import INTERRUPTED, runs
from kingdoms.cli.console import complain
from kingdoms.cli.flags import BoxFile, Load, MapFile, Options, Overwrite, Spec
from kingdoms.cli.options import with_files
from kingdoms.cli.outputs import check_output, write_output
from kingdoms.core.errors import KingdomsError, missing_extra
from kingdoms.running.outputs import check_writable

PAGE = "play-test page"  # as `Playtest.to_html` has it, so that either may replace the other's


def command(
    spec: Spec,
    against: Annotated[
        str | None,
        typer.Option(
            "--against",
            metavar="SPEC",
            help="The old rules. By default, the same without the last variant.",
        ),
    ] = None,
    minutes: runs.Minutes = None,
    games: Annotated[
        int | None,
        typer.Option(
            "--games", metavar="N", help="Give each question so many deals, with no clock."
        ),
    ] = None,
    seed: runs.RunSeed = None,
    option: Options = None,
    option_a: Annotated[
        list[str] | None,
        typer.Option("-a", metavar="NAME=VALUE", help="Set an option of the old rules alone."),
    ] = None,
    map_file: MapFile = None,
    box_file: BoxFile = None,
    load: Load = None,
    skip: Annotated[
        list[str] | None,
        typer.Option("--skip", metavar="LAW", help="Leave a law out of the check."),
    ] = None,
    workers: runs.Workers = None,
    scheduler: runs.Scheduler = None,
    log: runs.LogFile = None,
    html: Annotated[
        Path | None,
        typer.Option("--html", metavar="FILE", help="Save a page with plots and telling games."),
    ] = None,
    overwrite: Overwrite = False,
    as_json: runs.Json = False,
) -> None:
    """Check a rule, have bots play it, and say what it does and what to change.

    A game with no variant is tested as a whole. Ctrl-C ends the run early, with what is known.

    Example:
      kingdoms playtest my-rule --load house_rules.py --html my-rule.html
      kingdoms playtest conquest -o players=3 --minutes 20 --log three.jsonl
    """
    began = monotonic()
    try:
        from kingdoms.simulation import SimulationError, playtest
    except ImportError:
        raise missing_extra("playtest") from None
    from kingdoms.simulation.playtesting.against import without_last
    from kingdoms.simulation.playtesting.run import MINUTES, seconds_for
    from kingdoms.simulation.reports.page import seconds_to_draw

    option = with_files(option, map=map_file, dominoes=box_file)
    for_new, for_old = runs.share_options([spec, against], option) if against else (option, [])
    rules = runs.rules_for(spec, for_new, None, log, side=-1)
    old = None if against else without_last(rules, spec)
    if against or option_a:
        name = against or (old or rules).name
        for_old = for_old if against else runs.share_options([spec, name], option)[1]
        old = runs.rules_for(name, for_old + (option_a or []), rules.players, log, side=0)
    _check_files(log, html, as_json)
    if html:
        check_output(html, PAGE, overwrite=overwrite)
    try:
        with runs.cluster(scheduler) as executor:
            if seconds_for(minutes, games, MINUTES):
                # On a slow machine, starting up and drawing are much of the time.
                given, drawing = minutes or MINUTES, seconds_to_draw() if html else 0
                minutes = max(given / 2, given - (monotonic() - began + drawing) / 60)
            found = playtest(
                rules,
                against=old,
                minutes=minutes,
                games=games,
                seed=seed,
                skip=skip or (),
                workers=workers,
                executor=executor,
                log=log,
            )
    except SimulationError as fault:
        complain(f"Error: {fault}")
        if fault.record:
            print(fault.record, file=sys.stderr)
        raise typer.Exit(1) from fault
    try:
        if str(html) != "-":
            print(found.to_json().rstrip() if as_json else found)
    finally:  # a closed pipe must not cost the page
        if html:
            write_output(html, PAGE, found.to_html(), overwrite=overwrite)
    if not found.is_complete or found.findings["keeps_laws"] is False:
        raise typer.Exit(1 if found.is_complete else INTERRUPTED)


def _check_files(log: Path | None, html: Path | None, as_json: bool) -> None:
    if as_json and str(html) == "-":
        raise KingdomsError("--json is printed, so give --html a file.")
    if log and (str(log) == "-" or (html and os.path.realpath(log) == os.path.realpath(html))):
        raise KingdomsError("--log needs a file of its own.")
    if log and not log.is_file():  # a log that is finished may be read-only
        check_writable(log)
