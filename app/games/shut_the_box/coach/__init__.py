"""Getting better at Shut the Box: reviews, puzzles, the advisor and the lab."""
