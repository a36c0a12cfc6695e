"""A race: everyone at a table plays at once, each on a board of their own."""
