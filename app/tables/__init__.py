"""Tables: where people and robots sit down to a game. Start at `model/table.py`."""
