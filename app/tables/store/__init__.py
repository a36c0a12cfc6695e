"""Tables and their games, as rows of the database."""
