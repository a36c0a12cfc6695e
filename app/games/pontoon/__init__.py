"""All that the app knows about Pontoon. Start at `offering.py`."""
