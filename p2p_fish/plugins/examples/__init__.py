"""Files for `new-game` and `new-bot` to copy. They are not in the catalog."""
