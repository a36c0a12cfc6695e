"""Tables: who sits where, who may act, and the tally of wins. Nothing here does input or output.

Start at `table.py`. Most other modules hold *actions*: functions that take a `Table` and a `Press`
and return the changed table, or raise a `Refusal`. `play.settle` then completes the change.

Three words are used throughout:

- A **person** is the random id that a browser's cookie leads to.
- A **seat** has a name and a tally, and lasts from game to game. A person may hold several.
- A **player** is a seat's number within one game: player 0, player 1, and so on.
"""
