"""Shut the Box on the page, with its advisor and its lab."""
