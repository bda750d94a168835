"""`kingdoms tune`."""

from collections.abc import Sequence
from inspect import isroutine
from typing import Annotated

import typer

from kingdoms.cli import runs
from kingdoms.cli.flags import BoxFile, Load, MapFile, Options, Spec
from kingdoms.cli.loading import loaded_names
from kingdoms.cli.options import build_rules, parse_options, with_files
from kingdoms.core.declaring.options import Scalar
from kingdoms.core.errors import KingdomsError, missing_extra
from kingdoms.core.support.words import quote


def command(
    spec: Spec,
    ranges: Annotated[
        list[str],
        typer.Option(
            "--range",
            metavar="NAME=LOW..HIGH",
            help="An option to search: between two ends, among A,B,C, or with its name alone "
            "over all that it allows. May be repeated.",
            show_default=False,
        ),
    ],
    aims: Annotated[
        list[str],
        typer.Option(
            "--aim",
            metavar="AIM",
            help="fair-seats, length=60, draws=5%, bonus:NAME=1/3, action:NAME=1/2, or NAME=TARGET "
            "for a function of a finished game in a --load file. A target may be min or max. "
            "May be repeated.",
            show_default=False,
        ),
    ],
    seats: Annotated[
        str | None,
        typer.Option(
            "--seats", metavar="A,B,...", help="One bot a seat. By default, greedy or else mcts."
        ),
    ] = None,
    minutes: runs.Minutes = None,
    games: Annotated[
        int | None,
        typer.Option(
            "--games", metavar="N", help="Give each setting so many games, with no clock."
        ),
    ] = None,
    trials: Annotated[
        int, typer.Option("--trials", metavar="N", help="The most settings to try.")
    ] = 40,
    seed: runs.RunSeed = None,
    option: Options = None,
    map_file: MapFile = None,
    box_file: BoxFile = None,
    load: Load = None,
    workers: runs.Workers = None,
    scheduler: runs.Scheduler = None,
    as_json: runs.Json = False,
) -> None:
    """Search some options for an aim, and confirm the best on fresh seeds.

    Example:
      kingdoms tune game-of-kingdoms --range hand_size=3..8 --aim length=60
      kingdoms tune lake --load mine.py --range squares --aim bonus:lake=1/3
    """
    try:
        from kingdoms.simulation import tune
    except ImportError:
        raise missing_extra("tuning") from None

    option = with_files(option, map=map_file, dominoes=box_file)
    (rules,), bots = (
        runs.seated([(spec, option)], seats) if seats else ([build_rules(spec, option)], None)
    )
    searched = dict(_range(spec, each) for each in ranges)
    if len(searched) < len(ranges):
        raise KingdomsError("Give each option one --range.")
    wanted = {aim.partition("=")[0].strip().lower().replace("-", "_") for aim in aims}
    own = {n: f for n, f in loaded_names.items() if n.lower() in wanted and isroutine(f)}
    with runs.cluster(scheduler) as executor:
        found = tune(
            rules,
            searched,
            aims,
            bots=bots,
            measures=own,
            minutes=minutes,
            games=games,
            trials=trials,
            seed=seed,
            workers=workers,
            executor=executor,
        )
    print(found.to_json().rstrip() if as_json else found)


def _range(spec: str, written: str) -> tuple[str, Sequence[Scalar] | None]:
    given, equals, values = written.partition("=")
    name, is_span = given.strip().lower().replace("-", "_"), ".." in values
    if not equals:
        return name, None
    texts = values.split(".." if is_span else ",")
    read = [parse_options(spec, [f"{name}={text}"])[name] for text in texts]
    if is_span and not (len(read) == 2 and {*map(type, read)} <= {int, float}):
        raise KingdomsError(f"Write a range as name=1..9 or name=a,b,c, not {quote(written)}.")
    return name, tuple(read) if is_span else read
