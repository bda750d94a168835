"""The log of a simulation, a comparison or a play-test, from which it can go on.

`log` is the format and `logfile` the file beneath it. `identity` and `fingerprint` say whose log it
is, and `resume` checks a simulation's games. What only earlier releases' logs need is in
`old_formats` and `old_stacks`.
"""
