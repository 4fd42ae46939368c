"""All that a face may use: it starts seats, talks to them, and reads past games."""
