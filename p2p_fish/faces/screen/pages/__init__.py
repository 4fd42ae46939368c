"""What opens over the lobby or the table: help, a lesson, a replay and the code for phones."""
