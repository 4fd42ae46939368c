"""Shows what the seat reports one thing at a time, and knows how far the showing has come."""
