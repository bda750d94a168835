"""Worker processes. A job takes any that is free, so one that hangs holds up no other."""

import asyncio
import pickle
import sys
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from time import monotonic
from typing import Any, Concatenate, ParamSpec, TypeVar

from kingdoms.server.dealer import Dealer, Table
from kingdoms.server.limits import Fault, Refused
from kingdoms.server.worker import HEAD, framed

P = ParamSpec("P")
T = TypeVar("T")

STALLED_SECONDS = 1  # after which a worker's place is given to a new one
SPARES = 8  # for so many stalled ones at once
START_SECONDS = 120
RETIRE_SECONDS = 120
# Ctrl-C is the server's to act on. With -P, no file in the working folder is taken for a module.
PROGRAM = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    "from kingdoms.server.worker import main; main()"
)


class Tasks:
    """Tasks that run to their end, whoever stops waiting for them."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def cancel(self) -> None:
        while running := [*self._running]:
            for task in running:
                task.cancel()
            await asyncio.gather(*running, return_exceptions=True)


class Worker:
    def __init__(self) -> None:
        self.process: asyncio.subprocess.Process | None = None
        self.is_ready = self.is_busy = False
        self.since = monotonic()  # when it last took a job, or became free
        self.tables: set[str] = set()  # whose games it may keep
        self.finished: set[str] = set()  # which of those to forget

    async def ask(self, question: object, seconds: float) -> Any:
        if self.process is None:
            pipe = asyncio.subprocess.PIPE
            command = sys.executable, "-P", "-c", PROGRAM, *sys.path
            self.process = await asyncio.create_subprocess_exec(
                *command, stdin=pipe, stdout=pipe, limit=2**20
            )
        jobs, answers = self.process.stdin, self.process.stdout
        assert jobs
        assert answers
        async with asyncio.timeout(seconds):
            jobs.write(framed(question))
            size = int.from_bytes(await answers.readexactly(HEAD))
            return pickle.loads(await answers.readexactly(size))

    async def end(self) -> None:
        if self.process:
            with suppress(ProcessLookupError):
                self.process.kill()
            await self.process.communicate()


class Pool:
    """So many workers, started as they are needed. Patient ones give way to all the others."""

    def __init__(self, menu: bytes, width: int, megabytes: int, *, is_patient: bool) -> None:
        self._greeting, self._width, self._is_patient = (menu, megabytes), width, is_patient
        self._workers: set[Worker] = set()
        self._free: list[Worker] = []
        self._waiting: deque[asyncio.Future[Worker]] = deque()
        self._tasks = Tasks()
        self._is_tended = False

    async def run(
        self,
        seconds: float,
        job: Callable[Concatenate[Dealer, P], T],
        *arguments: P.args,
        **_: P.kwargs,
    ) -> T:
        """What a job gives. It raises the job's refusal, or a `Fault` if the rules fail or hang."""
        task = self._tasks.start(self._run(seconds, pickle.dumps(job), arguments))
        answer: T = await asyncio.shield(task)
        if isinstance(answer, Refused):
            raise answer
        return answer

    def warm_up(self) -> None:
        """Start all the workers now, so that no move waits for one."""
        while len(self._workers) < self._width:
            self._add()

    def forget(self, id: str) -> None:
        """Have the workers let go of a table's game."""
        for worker in self._workers:
            if id in worker.tables:
                worker.tables.remove(id)
                worker.finished.add(id)

    async def close(self) -> None:
        await self._tasks.cancel()
        for worker in [*self._workers]:
            await self._end(worker)

    async def _run(self, seconds: float, job: bytes, arguments: tuple[Any, ...]) -> Any:
        try:
            worker = await self._take()
        except Refused as refusal:
            return refusal
        worker.is_busy, worker.since = True, monotonic()
        finished, worker.finished = worker.finished, set()
        worker.tables.update(each.id for each in arguments if isinstance(each, Table))
        try:
            answer = await worker.ask((job, arguments, seconds, finished), seconds + 2)
        except (OSError, EOFError):  # of which a time-out is one
            has_hung = monotonic() - worker.since >= seconds
            await self._end(worker)
            what = f"took more than {seconds:g} s" if has_hung else "crashed their process"
            return Fault("rules-hung", f"The rules {what}.", "The terminal may show where.")
        self._give(worker)
        return answer

    async def _take(self) -> Worker:
        while self._free:
            worker = self._free.pop()
            if worker.process and worker.process.returncode is None:
                return worker
            await self._end(worker)
        turn: asyncio.Future[Worker] = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        self._grow()
        return await turn

    def _give(self, worker: Worker) -> None:
        worker.is_busy, worker.since = False, monotonic()
        if self._waiting:
            self._waiting.popleft().set_result(worker)
        else:
            self._free.append(worker)

    def _grow(self) -> None:
        """Start a worker for each job that waits, as far as there is room."""
        long_ago, workers = monotonic() - STALLED_SECONDS, self._workers
        stalled = 0 if self._is_patient else sum(w.is_busy and w.since < long_ago for w in workers)
        room = self._width + min(stalled, SPARES) - len(workers)
        for _ in range(min(room, len(self._waiting) - sum(not w.is_ready for w in workers))):
            self._add()

    def _add(self) -> None:
        self._workers.add(worker := Worker())
        self._tasks.start(self._start(worker))
        if not self._is_tended:
            self._is_tended = True
            self._tasks.start(self._tend())

    async def _start(self, worker: Worker) -> None:
        try:
            await worker.ask((*self._greeting, self._is_patient), START_SECONDS)
        except (OSError, EOFError):
            await self._end(worker)
            if self._waiting:
                words = "The server could not start a worker. Its terminal may say why."
                self._waiting.popleft().set_exception(Refused("no-worker", words, 503))
        else:
            worker.is_ready = True
            self._give(worker)

    async def _tend(self) -> None:
        """Make up for workers that have stalled or died, and retire those that are to spare."""
        kept = 1 if self._is_patient else self._width
        while True:
            await asyncio.sleep(0.25)
            self._grow()
            is_spare = len(self._workers) > kept and self._free
            if is_spare and self._free[0].since < monotonic() - RETIRE_SECONDS:
                await self._end(self._free.pop(0))

    async def _end(self, worker: Worker) -> None:
        await worker.end()
        self._workers.discard(worker)
