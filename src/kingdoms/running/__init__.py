"""What long work shares, be it a simulation, a play-test, a study or a check.

Start at `runner`, which plays numbered games. `schedule` says which batch of them is next, `pools`
where it is played, and `batches` how it gets there.
"""
