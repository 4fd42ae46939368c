"""The screens before a seat is taken: the lobby, the list of games, the set-up and past games."""
