"""Pontoon on the page."""
