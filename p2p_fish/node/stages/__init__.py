"""A node is in one stage at a time: Hosting, Joining, Seated or Watching."""
