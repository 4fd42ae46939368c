"""The games in a home, with no seat running."""
