"""The board, the players and the history of a table, whichever game it is for."""
