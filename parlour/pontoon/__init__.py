"""Pontoon: take squares in turn, and keep the total within a limit."""
