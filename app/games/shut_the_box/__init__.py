"""All that the app knows about Shut the Box. Start at `offering.py`."""
