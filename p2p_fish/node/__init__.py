"""One running player: joins table, store and net, and obeys the local control channel."""
