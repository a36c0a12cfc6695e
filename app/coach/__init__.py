"""Getting better: puzzles, the daily five, mistakes and progress. Start at `views/coach.py`."""
