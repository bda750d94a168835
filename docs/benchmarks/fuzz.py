"""Damaged maps, boxes, saved bots and shared links: `python -m docs.benchmarks.fuzz [FILES]`.

Each reader gets that many damaged files, 2,000 by default. It must refuse each with our own error
or give something that works, within a second. On Linux it has 512 MB to do so. Links need Node.js.
"""

import json
import re
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from random import Random
from time import process_time

import kingdoms
from kingdoms.bots import bot, learn
from kingdoms.games.conquest import Map
from tests.games.conquest.test_map_files import CONQUEST, DOMINATION, TABLE
from tests.games.kingdomino.test_boxes import CLEAN

MEGABYTES = 512
SCRAPS = [*b',;"[]{}=\n\r\t 0-\0\xff\xfe'.decode("latin-1"), "\xef\xbb\xbf", "\\ud800"]
VALUES = ["-1", "0", "1e999", "NaN", "9" * 5000, "999999999", "null", "true", "[]", "{}", '""']


def damaged(data, rng):
    """The file with a few stretches cut, repeated or replaced, or with odd values in it."""
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(data))
        end = start + rng.choice([0, 1, 2, 10, 100])
        match rng.randrange(5):
            case 0:
                put = b""
            case 1:
                put = data[start:end] * rng.choice([2, 2, 100, 10_000])
            case 2:
                put = rng.choice(SCRAPS).encode("latin-1") * rng.choice([1, 1, 1, 50_000])
            case _:
                words = [*re.finditer(rb'"[^"]*"|[\w.-]+', data[:50_000])]
                start, end = rng.choice(words).span() if words else (0, 0)
                put = rng.choice(VALUES).encode()
        data = data[:start] + put + data[end:]
    return data


def use(game, player=None):
    for _ in range(6):
        if not game.is_over:
            view = game.view(game.to_move)
            game = game.play(player(view, Random(0)) if player else game.legal_actions[0])
    assert str(game), game.view(None).svg()
    assert kingdoms.loads(kingdoms.dumps(game)) == game


def readers(folder):
    """Each kind of file, with sound ones of that kind and what a user does with one."""
    path = folder / "bot.json"
    learn(kingdoms.ruleset("kingdomino", size=3), games=200, seed=1, workers=1).save(path)

    def seat(data):
        path.write_bytes(data)
        use(kingdoms.new_game("kingdomino", size=3, seed=1), bot(str(path)))

    def play_on(data):
        use(kingdoms.new_game("conquest", map=Map.parse(data), seed=1))

    def play_with(data):
        use(kingdoms.new_game("kingdomino", dominoes=data, seed=1))

    copies = "halves;marks;copies\nW1 F;giant;9\nL L;;9\nS M2;;6\n"
    return [
        ("maps", [text.encode() for text in (CONQUEST, DOMINATION, TABLE)], play_on),
        ("boxes", [CLEAN.encode(), copies.encode()], play_with),
        ("saved bots", [path.read_bytes()], seat),
    ]


def cap_memory():
    if sys.platform == "linux":
        import resource

        used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + MEGABYTES * 2**20,) * 2)


def fuzz(sound, read, files):
    """How many damaged files were accepted, and the longest that any took."""
    accepted = slowest = 0
    for data in sound:
        read(data)
    for seed in range(files):
        data, start = damaged(sound[seed % len(sound)], Random(seed)), process_time()
        try:
            read(data)
            accepted += 1
        except kingdoms.KingdomsError:
            pass
        except Exception as error:
            error.add_note(f"In file {seed}: {data[:300]!r}")
            raise
        slowest = max(slowest, process_time() - start)
    return accepted, slowest


def fuzz_links(files):
    shared = {"code": "x = 1", "rules": "conquest", "options": {"a": 1}, "seats": [""], "seed": 1}
    sound = json.dumps(shared).encode()
    texts = [damaged(sound, Random(seed)).decode("latin-1") for seed in range(files)]
    node = ["node", f"--max-old-space-size={MEGABYTES}", Path(__file__).with_name("fuzz_links.mjs")]
    return json.loads(subprocess.check_output(node, input=json.dumps(texts).encode()))


def main(files=2000):
    warnings.simplefilter("ignore")
    found = {"shared links": fuzz_links(int(files))}
    with tempfile.TemporaryDirectory() as folder:
        kinds = readers(Path(folder))
        cap_memory()
        found |= {name: fuzz(sound, read, int(files)) for name, sound, read in kinds}
    for name, (accepted, slowest) in found.items():
        print(f"{name:14}{accepted:6} accepted, and the slowest took {slowest:.2f} s")
    return any(slowest >= 1 for _, slowest in found.values())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
