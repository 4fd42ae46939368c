"""The view in lines of text: for the line prompt, and for commands in a shell."""
