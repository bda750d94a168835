"""What long work shares, be it a simulation, a play-test, a study or a check."""
