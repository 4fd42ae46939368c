"""What the serving computer's user can do: from a terminal, and from the host's page."""
