"""The pages of a table, for any game. Start at `board.py`, and then `view.py`."""
