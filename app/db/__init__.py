"""Tables and games at rest, in SQLite or PostgreSQL."""
