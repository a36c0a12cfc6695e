"""The games that Parlour ships."""

from app.factory import GAMES

KINDS = {game.adapter.slug: game.adapter for game in GAMES}
PONTOON, SHUT_THE_BOX = KINDS["pontoon"], KINDS["shut-the-box"]
