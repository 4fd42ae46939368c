"""What a person is shown and may do, in one form for every face. It loads nothing heavy."""
