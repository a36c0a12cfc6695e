"""Getting better at Pontoon: puzzles, progress and How to win. Reviews are in `play`."""
