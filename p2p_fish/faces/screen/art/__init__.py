"""Drawing on a grid of cells: colours, cards, fans and buttons, and what can be picked there."""
