"""The programs behind the figures in the docs. They are run by hand, from the top of a checkout:

    pip install -e ".[dev,benchmarks]"
    python -m docs.benchmarks.speed

Each begins with its arguments, and one that has targets fails if it misses any.

| Program        | Measures                                             | Page in `docs/`          |
|----------------|------------------------------------------------------|--------------------------|
| `speed`        | Moves a second, views and samples                    | reference/performance.md |
| `costs`        | Start-up, memory and long games                      | reference/performance.md |
| `scaling`      | A simulation with more workers and more games        | reference/performance.md |
| `environments` | Steps a second with observations                     | reference/performance.md |
| `greedy`       | The speed of Kingdomino's `greedy`                   | reference/performance.md |
| `strength`     | `strong` against `greedy`                            | reference/opponents.md   |
| `duels`        | `strong` against another effort or other weights     | reference/opponents.md   |
| `paper`        | Kingdomino's baselines against the published figures | reference/opponents.md   |
| `server`       | Many tables at one server: delay, CPU and memory     | reference/server.md      |
| `limits`       | Input past each limit                                | reference/limits.md      |
| `fuzz`         | Damaged files and links                              | reference/limits.md      |
| `conquest`     | Conquest's balance                                   | games/conquest.md        |
| `maps`         | The cost of a large map                              | guides/maps.md           |
| `learning`     | `learn`, under the rules in `house_rules`            | guides/learning.md       |
| `ismcts`       | OpenSpiel's search, through the adapter              | guides/training.md       |
| `soak`         | Random games under every mix of variants             | design.md                |
"""
