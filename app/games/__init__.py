"""A folder for each game, which connects its rules in `parlour` to tables and pages.

No `__init__.py` here imports anything, so that `rules.py` and `players.py` load without Flask.
"""
