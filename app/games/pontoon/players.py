"""`parlour.pontoon.players`, under the name that earlier programs import."""

from parlour.pontoon.players import *  # noqa: F403
