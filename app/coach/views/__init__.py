"""The Get better pages. `coach.py` says what they ask of a game."""
