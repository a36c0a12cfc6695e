"""Pages that belong to no table and to no one game."""
