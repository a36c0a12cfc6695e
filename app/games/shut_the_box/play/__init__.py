"""Shut the Box at a table: its options, its board, help with the sums, hints and the review."""
