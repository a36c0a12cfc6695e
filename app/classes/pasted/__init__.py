"""From text that a teacher has pasted to the names of her pupils. Nothing here stores anything.

`cells` splits the text, `sheet` guesses which rows and columns are names, and `naming` writes them
as pupils will see them. `matching` finds those who are in the class already, and `mending` guesses
at names that were saved with more in them. `shortening` cuts surnames, and `style` makes the guess
follow a class's names. `headings` and `notes` know the words.
"""
