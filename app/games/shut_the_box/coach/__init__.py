"""Getting better at Shut the Box: puzzles, progress, the advisor, the lab. `play` has reviews."""
