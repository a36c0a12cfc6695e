"""The games: rules, computer players and solvers, with no input or output."""
