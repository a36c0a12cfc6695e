"""Exact answers about Shut the Box: the solver, the simulator and the review."""
