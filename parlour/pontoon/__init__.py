"""Pontoon: take squares in turn, and keep the total below 22."""
