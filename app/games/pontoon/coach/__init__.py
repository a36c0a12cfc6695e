"""Getting better at Pontoon: reviews, puzzles and How to win."""
