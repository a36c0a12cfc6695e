"""Classes: a register, its lessons, and what they show. Start at `model/classroom.py`."""
