"""The games that Parlour ships."""

from app.factory import GAMES

KINDS = {game.adapter.kind.slug: game.adapter.kind for game in GAMES}
PONTOON, SHUT_THE_BOX = KINDS["pontoon"], KINDS["shut-the-box"]
