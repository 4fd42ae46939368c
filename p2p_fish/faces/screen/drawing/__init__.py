"""Draws the table: its seats, its middle, the hand, the waiting room and the end of a round."""
