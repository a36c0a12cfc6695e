"""`parlour.pontoon.rules`, under the name that earlier programs import."""

from parlour.pontoon.rules import *  # noqa: F403
