"""The web app and the commands. The games' rules are in `parlour`. Start at `factory.py`."""
