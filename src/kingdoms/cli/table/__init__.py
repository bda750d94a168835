"""Playing any game at a terminal."""
