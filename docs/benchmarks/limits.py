"""Input past each limit, and the dearest small records: `python -m docs.benchmarks.limits`.

It fails unless each takes under a second. On Linux the process is held to 512 MB.
"""

import json
import sys
from time import process_time

import kingdoms
from kingdoms.games.conquest import Map
from kingdoms.games.kingdomino import Kingdom

MEGABYTES = 512
FULL = 7_990_000  # bytes, so that the record's size is not what refuses it


def record(game="kingdomino", chosen=None, length=0, **changes):
    """A record in which each mover plays the last but one of their actions."""
    played = kingdoms.new_game(game, seed=1, **(chosen or {}))
    for _ in range(length):
        played = played if played.is_over else played.play(played.legal_actions[-2:][0])
    return json.dumps(json.loads(kingdoms.dumps(played)) | changes, separators=(",", ":"))


def padded(key, item, brackets="[]"):
    """A record in which that key holds as many of an item as fit."""
    items = ",".join(item.format(n) for n in range(FULL // (len(item.format(10**6)) + 1)))
    return record(**{key: "@"}).replace('"@"', brackets[0] + items + brackets[1])


def largest(game):
    """Each option at the top of its range, where the ones before it allow."""
    (entry,) = [entry for entry in kingdoms.catalogue() if entry.name == game]
    options = {}
    for option in 2 * [option for option in entry.options if option.between]:
        try:
            kingdoms.ruleset(game, **options | {option.name: option.between[1]})
        except kingdoms.RulesetError:
            continue
        options[option.name] = option.between[1]
    return options


def cases():
    loads, new_game = kingdoms.loads, kingdoms.new_game
    yield "a record of 100 MB", loads, b" " * 10**8
    yield "deep nesting", loads, "[" * 200_000
    yield "very deep nesting", loads, "[" * FULL
    yield "a huge number", loads, "9" * FULL
    yield "too many actions", loads, padded("actions", '"a"')
    yield "too many variants", loads, padded("variants", '"a"')
    yield "too many options", loads, padded("options", '"{}":0', "{}")
    yield "too large a set-up", loads, padded("setup", '"{}":0', "{}")
    yield "too many lists", loads, padded("actions", "[]")
    yield "a long name", loads, record(variants=["a" * FULL])
    yield "long notation", loads, record(actions=["place " + "1" * FULL])
    yield (
        "a long grid",
        loads,
        record(setup={"kings": [0, 0, 1, 1], "kingdoms": ["W " * 10**6] * 2}),
    )
    yield "a long stack", new_game, "no-discard+" * 10**6
    yield "a huge option", lambda size: new_game("kingdomino", size=size), 10**10**6
    yield (
        "an endless set-up",
        lambda deck: new_game("kingdomino", setup={"deck": deck}),
        range(10**18),
    )
    yield "a wide grid", Kingdom.parse, "W " * 49_000 + "C"
    yield "a tall grid", Kingdom.parse, "W\n" * 49_000 + "C"
    yield "a grid of separators", Kingdom.parse, "|,;\t " * 19_000
    yield "a large map", lambda names: Map(names, "0 1"), dict.fromkeys(map(str, range(10**6)), "")
    for game in "kingdomino", "game-of-kingdoms", "conquest":
        dear = json.loads(record(game, largest(game), 500))
        dear["actions"].append("nonsense")
        yield f"500 actions of {game} at its largest", loads, json.dumps(dear)


def main():
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEGABYTES * 2**20,) * 2)
    slowest = 0
    for name, read, given in cases():
        start = process_time()
        try:
            read(given)
        except kingdoms.KingdomsError as error:
            seconds = process_time() - start
            print(f"{name:48}{seconds:5.2f} s  {str(error)[:90]}")
            slowest = max(slowest, seconds)
        else:
            return f"{name} was accepted."
    return slowest >= 1


if __name__ == "__main__":
    sys.exit(main())
