"""Shut the Box at a table."""
