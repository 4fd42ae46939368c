"""Messages, and the catalogs that put them into each viewer's language."""
