"""Pontoon at a table: its options, its board, hints and the review."""
