"""A process that runs rules and bots. It reads jobs from its input until the server has gone."""

import faulthandler
import os
import pickle
import sys
import sysconfig
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import kingdoms
from kingdoms.core.errors import IllegalAction
from kingdoms.drawing.names import Names
from kingdoms.running.checks import describe
from kingdoms.server.dealer import Dealer, Table
from kingdoms.server.limits import Fault, Refused

HEAD = 4  # the bytes that give a frame's length
NOT_THE_USERS = (f"{Path(kingdoms.__file__).parent}{os.sep}", sysconfig.get_path("stdlib"))


def framed(thing: object) -> bytes:
    data = pickle.dumps(thing)
    return len(data).to_bytes(HEAD) + data


def main() -> None:
    jobs, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    # A rule's `print` goes to the terminal, and its `input` gets nothing.
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    packed, megabytes, is_patient = _read(jobs)
    if is_patient and sys.platform != "win32":
        os.nice(10)
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if hard == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20, hard))
    menu = pickle.loads(packed)
    menu.install()
    dealer = Dealer(menu)
    answer: object = None
    while True:
        _write(answers, answer)
        job, arguments, seconds, finished = _read(jobs)
        # This prints where the job hangs and ends the process, even if the server has been killed.
        faulthandler.dump_traceback_later(seconds, exit=True, file=2)
        dealer.forget(finished)
        answer = _done(job, dealer, arguments)
        faulthandler.cancel_dump_traceback_later()


def _read(jobs: BinaryIO) -> Any:
    size = int.from_bytes(jobs.read(HEAD))
    if not size or len(data := jobs.read(size)) < size:
        os._exit(0)
    return pickle.loads(data)


def _write(answers: BinaryIO, answer: object) -> None:
    rest = memoryview(framed(answer))
    try:
        while rest:
            rest = rest[answers.write(rest) :]
    except OSError:
        os._exit(0)


def _done(job: bytes, dealer: Dealer, arguments: tuple[Any, ...]) -> object:
    """What a job gives, or the refusal that it comes to."""
    try:
        work: Callable[..., object] = pickle.loads(job)
        return work(dealer, *arguments)
    except Refused as refusal:
        return refusal
    except IllegalAction as refusal:
        table = arguments[0] if arguments else None
        words = Names(table.names).text(refusal) if isinstance(table, Table) else str(refusal)
        return Refused(refusal.rule, words)
    except BaseException as error:  # a user's code may raise anything, or exit
        # Code that was pickled has lost its file's name, but its module has not.
        frames = traceback.walk_tb(error.__traceback__)
        files = [(frame.f_globals.get("__file__"), line) for frame, line in frames]
        places = [
            f" at line {line} of {Path(file).name}"
            for file, line in files
            if file and not file.startswith(NOT_THE_USERS)
        ]
        what = f"The rules raised {type(error).__name__}{''.join(places[-1:])}"
        return Fault("rules-failed", f"{what}.", f"{describe(error)}.")
