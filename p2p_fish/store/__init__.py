"""What a player keeps on disk: an identity and games, in SQLite, under a home folder."""
