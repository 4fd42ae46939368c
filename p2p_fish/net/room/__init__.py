"""The waiting room: who may come in, as the host and a guest each see it."""
