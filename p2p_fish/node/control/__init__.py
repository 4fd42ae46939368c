"""The seat's end of the control channel."""
