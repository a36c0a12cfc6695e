"""Getting better: puzzles, the daily five, mistakes and progress."""
