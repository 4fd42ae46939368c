"""One TLS connection, and the frames that cross it."""
