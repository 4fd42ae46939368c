"""What every screen is built of: the program, its terminal, its widgets and its dialogs."""
