"""Plumbing for every feature's pages: identity, forms, languages, limits, following changes."""
