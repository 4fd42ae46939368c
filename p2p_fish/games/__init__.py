"""The built-in games, and nothing else."""
