"""The database, SQLite or PostgreSQL, and its schema. A feature's queries are in its own store."""
