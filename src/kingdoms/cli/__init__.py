"""The `kingdoms` command. Each module of `commands` is a subcommand of the same name."""

import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from inspect import getdoc
from pkgutil import iter_modules
from typing import Annotated

import typer

import kingdoms
from kingdoms.cli import commands
from kingdoms.cli.console import complain, is_closed_pipe, prepare_streams
from kingdoms.cli.faults import fault_in_files

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    arguments = list(sys.argv[1:] if arguments is None else arguments) or ["--help"]
    prepare_streams()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: complain(f"Warning: {message}")
            status = _app(arguments[0])(arguments, prog_name="kingdoms", standalone_mode=False)
        sys.stdout.flush()
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except Exception as error:
        return _report(error)
    return status if isinstance(status, int) else 0


def _report(error: Exception) -> int:
    """Say in one line what went wrong, unless it is a fault of ours, and give the exit status."""
    if is_closed_pipe(error):
        with suppress(OSError):  # or Python complains when it flushes on the way out
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    # Click's usage errors, whose class some versions of Typer keep private.
    if hasattr(error, "format_message"):
        complain(f"Error: {error.format_message()}")
        return 2
    fault = None if isinstance(error, kingdoms.KingdomsError) else fault_in_files(error)
    if not (fault or isinstance(error, kingdoms.KingdomsError | ImportError | OSError)):
        raise error
    complain(f"Error: {fault or error}")
    return 1


def _app(wanted: str) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(epilog="Example: kingdoms play kingdomino --seats human,greedy")(_kingdoms)
    names = [module.name for module in iter_modules(commands.__path__)]
    for name in [wanted] if wanted in names else names:
        command = import_module(f"{commands.__name__}.{name}").command
        # Under `python -OO` there are no docstrings.
        about, heading, examples = (getdoc(command) or "").partition("\n\nExample")
        # Click leaves a paragraph that starts with \b unwrapped.
        epilog = f"\b\nExample{examples}" if heading else None
        app.command(name, help=about, epilog=epilog)(command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        print(f"kingdoms {kingdoms.__version__}")
        raise typer.Exit


def _kingdoms(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play, score, replay and study Kingdomino, Game of Kingdoms, Conquest and your variants."""
