"""A race: everyone at a table plays at once, each on a board of their own.

`boards`, `together` and `privacy` are pure, and the table's model is built with them. `view`,
`banner` and `page` work out what `templates/tables/race/` draws.
"""
