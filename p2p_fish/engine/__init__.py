"""Cards, what a game is, and the engine that runs one: pure, with no cryptography and no I/O."""
