"""Pontoon at a table."""
