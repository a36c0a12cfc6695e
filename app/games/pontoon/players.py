"""`parlour.pontoon.players`, under the name that earlier programs import."""

from parlour.pontoon.players import *  # noqa: F403
from parlour.pontoon.rules import LIMIT as LIMIT
