"""What a game is made of: decks, zones, moves, operations, rules and words."""
