"""How a table agrees on its next round."""
