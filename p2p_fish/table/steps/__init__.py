"""The steps of a round: what each seat says, and how the others check it."""
