"""The screen of a seat: its keys, clicks and menu, which become commands."""
