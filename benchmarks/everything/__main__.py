"""Run the parts that are named, or else all of them."""

import sys

from benchmarks.everything import commands, library, pages, serving, table

PARTS = {part.__name__: serving.timing(part) for part in pages.PARTS} | {
    "commands": commands.rows,
    "library": library.rows,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no part named {min(unknown)}. Choose from: {', '.join(PARTS)}.")
table.print_all((name, PARTS[name]()) for name in sys.argv[1:] or PARTS)
