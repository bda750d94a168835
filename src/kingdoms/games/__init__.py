"""The shipped games. The registry finds each package here, and each file in its `variants`."""
