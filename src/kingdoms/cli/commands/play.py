"""`kingdoms play`."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from kingdoms.cli.console import Screen, complain, is_closed_pipe
from kingdoms.cli.files import read_file
from kingdoms.cli.flags import BoxFile, Load, MapFile, Options, Overwrite, PlayerNames, Seats, Seed
from kingdoms.cli.options import build_rules, parse_options, with_files
from kingdoms.cli.seats import parse_names, split_names, split_seats
from kingdoms.cli.table.saving import AnyGame, Saver, parse_record
from kingdoms.cli.table.seats import default_seats, seated
from kingdoms.cli.table.session import Quit, Session
from kingdoms.core.errors import KingdomsError
from kingdoms.core.game import new_game
from kingdoms.core.records import MAX_BYTES
from kingdoms.core.stacking.building import playable, resolve
from kingdoms.core.support.words import plural
from kingdoms.drawing.text import printable


def command(
    spec: Annotated[
        str | None, typer.Argument(metavar="SPEC", help="A game and its variants, joined by +.")
    ] = None,
    seats: Seats = None,
    player_names: PlayerNames = None,
    seed: Seed = None,
    option: Options = None,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="FILE", help="Keep the game's record here.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option("--resume", metavar="FILE", help="Carry on with a saved game.")
    ] = None,
    overwrite: Overwrite = False,
    map_file: MapFile = None,
    box_file: BoxFile = None,
    load: Load = None,
) -> None:
    """Play a game, against bots or other people, or watch bots play.

    A seat is human or a bot: random, greedy, mcts or strong. The seats give the number of players,
    and are human against strong unless you name them. However you leave, the game is saved.

    Examples:
      kingdoms play kingdomino --seats human,greedy
      kingdoms play game-of-kingdoms+ruthless --seats human,human --names Ann,Bo
      kingdoms play conquest --seats random,random --seed 7 --save game.json
      kingdoms play --resume game.json
    """
    if "-" in (str(save), str(resume)):
        raise KingdomsError("--save and --resume need a file's name, not -.")
    option = with_files(option, map=map_file, dominoes=box_file)
    players = None if seats is None else split_seats(seats)
    others: dict[str, Any] = {}
    data = b""
    if resume:
        data = read_file(resume, MAX_BYTES)
        game, others = parse_record(data, resume)
        _check_same(game, spec, option)
        players, seed = _last_table(game, others.pop("play", None), players, seed)
    elif spec is None:
        raise KingdomsError("Name a game, as in: kingdoms play kingdomino. Or see: kingdoms list.")
    elif players:
        game = new_game(build_rules(spec, option, len(players)), seed=seed)
    else:
        counts = playable(spec, parse_options(spec, option))
        # Names alone say how many play.
        wanted = len(split_names(player_names)) if player_names else 0
        game = new_game(next((r for r in counts if r.players == wanted), counts[0]), seed=seed)
    players = players or default_seats(game.rules)
    bots = [seated(name, game.rules) for name in players]
    names = parse_names(player_names, game.rules.players, others.get("names"))
    if player_names is not None:
        others["names"] = [*names.as_given()]
    finished = game if resume and game.is_over and not overwrite else None
    saver = Saver(resume, {"seats": players, "seed": seed}, load or (), others, data, finished)
    with Screen() as screen:
        if save and (aside := saver.begin(game, save, overwrite=overwrite)):
            screen.say(f"The game that was in {save} is now in {aside}.")
        _sit(Session(game, bots, names, seed, saver, screen))


def _check_same(game: AnyGame, spec: str | None, option: list[str] | None) -> None:
    rules = game.rules
    asked = parse_options(rules.name, option)
    if (spec and {*resolve([spec])} != {*rules.makeup.parts}) or rules.replace(**asked) != rules:
        raise KingdomsError(f"The saved game keeps its own rules, {rules}: leave out SPEC and -o.")


def _last_table(
    game: AnyGame, saved: Any, players: list[str] | None, seed: int | None
) -> tuple[list[str] | None, int | None]:
    """The seats and seed that were asked for, or else those that the game was saved with."""
    saved = saved if isinstance(saved, dict) else {}
    if players is None and isinstance(saved.get("seats"), list):
        players = [str(name) for name in saved["seats"]]
    if seed is None and type(saved.get("seed")) is int:
        seed = saved["seed"]
    if players is not None and len(players) != game.rules.players:
        count = plural(game.rules.players, "player")
        raise KingdomsError(f"The saved game has {count}, so --seats must name as many.")
    return players, seed


def _sit(session: Session) -> None:
    is_wanted = True
    try:
        with _signals(signal.default_int_handler):
            session.run()
    except (Quit, EOFError) as reason:
        if str(reason):
            raise KingdomsError(str(reason)) from None
    except OSError as error:
        if is_closed_pipe(error):
            is_wanted = bool(session.people or session.saver.path)  # not bots, cut short by `head`
        raise
    finally:
        with _signals(signal.SIG_IGN):
            if is_wanted:
                _leave(session)


def _leave(session: Session) -> None:
    game, saver = session.game, session.saver
    if game.is_over:
        saver.tidy()
        if saver.path is None:
            return
    path = printable(saver.rescue(game))
    lines = ["", f"Saved in {path}."]
    if not game.is_over:
        lines = ["", f"Saved in {path}. To carry on:", f"  {printable(saver.resume_command())}"]
    try:
        session.hide()
        session.screen.show(*lines)
    except OSError:
        complain(" ".join(line.strip() for line in lines[1:]))


@contextmanager
def _signals(handler: Any) -> Iterator[None]:
    """Treat Ctrl-C, a closed terminal and a request to stop all alike."""
    names = ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"]
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in names if is_main and hasattr(signal, name)]
    # One that is ignored already, as under nohup, stays so.
    before = {
        n: signal.signal(n, handler) for n in numbers if signal.getsignal(n) != signal.SIG_IGN
    }
    try:
        yield
    finally:
        for number, old in before.items():
            signal.signal(number, old)
