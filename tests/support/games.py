"""The games that Parlour ships."""

from app.factory import GAMES

KINDS = {game.kind.slug: game.kind for game in GAMES}
PONTOON, SHUT_THE_BOX = KINDS["pontoon"], KINDS["shut-the-box"]
