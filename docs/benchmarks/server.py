"""Many tables at one `kingdoms serve`: python -m docs.benchmarks.server [TABLES] [SECONDS] [PACE]

Each table has two people, on a socket each, who make a random move every PACE seconds on average.
A move's delay runs from its sending until the other seat has the new position. After the timed
part, short games are played as fast as they go, to see what memory does as tables finish.
"""

import asyncio
import json
import random
import re
import statistics
import subprocess
import sys
import time
from contextlib import AsyncExitStack, suppress
from http.client import HTTPConnection
from itertools import count
from tempfile import TemporaryDirectory

import psutil
from websockets.asyncio.client import connect

GAMES = "kingdomino", "game-of-kingdoms", "conquest"
MOST_MILLISECONDS = 100
MOST_GROWTH = 1.05
ROUNDS, TABLES_A_ROUND, AT_ONCE = 4, 60, 4


class Person:
    def __init__(self, socket):
        self.socket = socket

    async def hear(self, is_wanted):
        while True:
            message = json.loads(await self.socket.recv())
            assert message["type"] not in ("refused", "closed"), message
            if message["type"] == "position":
                self.position = message
            if is_wanted(message):
                return time.perf_counter()

    async def say(self, **message):
        await self.socket.send(json.dumps(message))

    async def do(self, **message):
        await self.say(**message)
        await self.hear(lambda answer: answer["type"] == "done")


class Site:
    def __init__(self, process):
        self.address, self.key = re.search(
            r"//(\S+)/#key=(\S+)", process.stdout.readline()
        ).groups()
        self.process, self.rng, self.numbers = (
            psutil.Process(process.pid),
            random.Random(1),
            count(),
        )

    def _create(self, rules):
        connection = HTTPConnection(self.address)
        order = json.dumps({"rules": rules, "seats": ["human", "human"]})
        headers = {"Authorization": f"Bearer {self.key}"} | self._from_afar()
        connection.request("POST", "/host/tables", order, headers)
        with connection.getresponse() as response:
            return json.load(response)["id"]

    def _from_afar(self):
        """As a tunnel says it, so that all the people do not share one sender's allowance."""
        return {"X-Forwarded-For": f"192.0.2.{next(self.numbers) % 250}"}

    async def seat(self, stack):
        id = await asyncio.to_thread(self._create, self.rng.choice(GAMES))
        url, people = f"ws://{self.address}/tables/{id}/socket", []
        for name in "Ann", "Bo":
            socket = connect(url, proxy=None, additional_headers=self._from_afar())
            people.append(person := Person(await stack.enter_async_context(socket)))
            await person.say(do="hello")
            await person.do(do="sit", name=name)
        await people[0].hear(lambda message: message.get("seat") == 0)
        return people

    async def move(self, people):
        """The seconds until the other seat has it."""
        mover, other = people if people[0].position["moves"] else people[::-1]
        step, move = mover.position["step"], self.rng.choice(mover.position["moves"])["notation"]
        sent = time.perf_counter()
        arrival = other.hear(lambda message: message.get("step") == step + 1)
        _, arrived = await asyncio.gather(mover.do(do="play", move=move, step=step), arrival)
        return arrived - sent

    def _each(self, measure):
        found = []
        for process in self.process, *self.process.children():
            with suppress(psutil.NoSuchProcess):
                found.append(measure(process))
        return found

    def cpu(self):
        own, *workers = self._each(lambda process: sum(process.cpu_times()[:2]))
        return own, sum(workers)

    def megabytes(self):
        """The server's, its largest worker's, and that of all together."""
        own, *workers = self._each(lambda process: process.memory_info().rss / 2**20)
        return own, max(workers), own + sum(workers)


async def timed(site, tables, seconds, pace):
    delays = []

    async def play(people, until):
        while time.monotonic() + (wait := site.rng.expovariate(1 / pace)) < until:
            await asyncio.sleep(wait)
            if people[0].position["outcome"]:
                people = await site.seat(stack)
            delays.append(1000 * await site.move(people))

    async with AsyncExitStack() as stack:
        seated = [await site.seat(stack) for _ in range(tables)]
        before, until = site.cpu(), time.monotonic() + seconds
        await asyncio.gather(*(play(people, until) for people in seated))
        own, workers = (
            1000 * (b - a) / len(delays) for a, b in zip(before, site.cpu(), strict=True)
        )
        memory = site.megabytes()[-1]
    cuts = statistics.quantiles(delays, n=100)
    print(f"{tables} tables, {len(delays)} moves in {seconds} s, {memory:.0f} MB in all")
    print(
        f"To the other seat: median {cuts[49]:.0f} ms, p95 {cuts[94]:.0f} ms, p99 {cuts[98]:.0f} ms"
    )
    print(f"CPU a move: {own:.1f} ms in the server, {workers:.1f} ms in its workers")
    return cuts[94] <= MOST_MILLISECONDS


async def finishing(site):
    async def play(tables):
        for _ in range(tables):
            async with AsyncExitStack() as stack:
                people = await site.seat(stack)
                await site.move(people)
                await people[0].do(do="leave")

    sizes = []
    for done in range(1, ROUNDS + 1):
        await asyncio.gather(*(play(TABLES_A_ROUND // AT_ONCE) for _ in range(AT_ONCE)))
        sizes.append(site.megabytes()[:2])
        words = "After {} finished tables: the server has {:.1f} MB, its largest worker {:.1f} MB"
        print(words.format(done * TABLES_A_ROUND, *sizes[-1]))
    return all(last <= MOST_GROWTH * first for first, last in zip(sizes[1], sizes[-1], strict=True))


async def measure(site, tables=200, seconds=20, pace=5):
    return all([await timed(site, int(tables), seconds, pace), await finishing(site)])


def main():
    command = [sys.executable, "-m", "kingdoms", "serve", "--port", "0"]
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process,
    ):
        try:
            is_met = asyncio.run(measure(Site(process), *map(float, sys.argv[1:])))
        finally:
            process.terminate()
    sys.exit(0 if is_met else "A target was missed.")


if __name__ == "__main__":
    main()
