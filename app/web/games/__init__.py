"""Each game's adapter, and the pages that only that game has."""
