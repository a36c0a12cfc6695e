"""Tables: who sits where, who may act, and the tally of wins. No input or output.

An action is a function from a table and a `Press` to the changed table. It raises a `Refusal` if
the press is not allowed, and `play.settle` finishes what it starts.
"""
