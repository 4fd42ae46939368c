"""The players who belong to this computer, their seats, and the browsers that hold their keys."""
