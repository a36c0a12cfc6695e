"""A folder for each game, which connects its rules in `parlour` to the app's features."""
