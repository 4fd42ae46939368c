"""Finding tables, TLS links between machines, the lobby and the mesh. Knows no game."""
