"""`parlour.shut_the_box.players`, under the name that earlier programs import."""

from parlour.shut_the_box.players import *  # noqa: F403
