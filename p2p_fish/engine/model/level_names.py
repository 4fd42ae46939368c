"""How well a computer player can be asked to play. Every face lists these, so nothing is imported here."""

LEVELS = ("easy", "normal", "hard")
