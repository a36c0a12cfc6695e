"""`python -m app` is the `parlour` command, without installing it."""

from app.cli import main

main(prog_name="parlour")
