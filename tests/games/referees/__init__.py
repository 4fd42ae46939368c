"""A referee for each game, written from its rules alone. None imports anything of p2p-fish."""
