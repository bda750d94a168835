"""A play-test: `stages` chooses the games, `trial` plays them, and `report` reads them."""
