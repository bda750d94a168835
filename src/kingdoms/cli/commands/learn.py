"""`kingdoms learn`."""

import sys
from itertools import count
from pathlib import Path
from random import SystemRandom
from typing import Annotated

import typer

from kingdoms.bots.learning.study import study
from kingdoms.bots.named import is_path
from kingdoms.cli import runs
from kingdoms.cli.files import write_file
from kingdoms.cli.flags import BoxFile, Load, MapFile, Options, Overwrite, Seed, Spec
from kingdoms.cli.options import build_rules, with_files
from kingdoms.cli.outputs import check_output
from kingdoms.core.chance import SEEDS
from kingdoms.core.makeup import one_game
from kingdoms.core.support.words import plural


def command(
    spec: Spec,
    out: Annotated[
        Path, typer.Option("--out", metavar="FILE", help="Save the bot here.", show_default=False)
    ],
    seconds: Annotated[
        float | None,
        typer.Option("--seconds", metavar="N", help="How long, test included. By default, 120."),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option("--games", metavar="N", help="Practise so many games, to repeat a run."),
    ] = None,
    seed: Seed = None,
    option: Options = None,
    map_file: MapFile = None,
    box_file: BoxFile = None,
    load: Load = None,
    workers: runs.Workers = None,
    scheduler: runs.Scheduler = None,
    overwrite: Overwrite = False,
) -> None:
    """Let a bot study some rules by playing itself, and save it.

    It makes its teacher's moves unless it beats that teacher in a test, and says which. Its file
    then takes a seat in any command. Ctrl-C tests and saves what it has learned so far, but never
    in place of another file.

    Example:
      kingdoms learn corner --load mine.py --out corner.json
      kingdoms simulate corner --load mine.py --seats corner.json,strong
    """
    rules = build_rules(spec, with_files(option, map=map_file, dominoes=box_file))
    check_output(out, "saved bot", overwrite=overwrite)
    seed = SystemRandom().randrange(SEEDS) if seed is None else seed
    with runs.cluster(scheduler) as executor:
        bot, was_stopped = study(
            rules, seconds=seconds, games=games, seed=seed, workers=workers, executor=executor
        )
    text = bot.file_text
    said = f"Studied {one_game(rules)} for {plural(bot.games, 'game')}, with seed {seed}."
    said = f"{said} {bot.verdict}"
    if was_stopped:
        said = f"The study was stopped. {said}"
    if str(out) == "-":
        write_file(out, text)
        print(said, file=sys.stderr)
        return
    # The file may have come during the study. And --overwrite was given for a whole study.
    is_whole = bot.games and not was_stopped
    if out.is_file() and out.stat().st_size and not (overwrite and is_whole):
        said, out = f"{said} {out} is left as it is.", _beside(out)
    write_file(out, text)
    print(f"{said} Name {out if is_path(str(out)) else f'./{out}'} in --seats to play it.")


def _beside(path: Path) -> Path:
    """The first of `corner-2.json`, `corner-3.json`… that is free."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(name for name in names if not name.exists())
