"""The agreed log of signed messages, and the votes that drop a seat from it."""
