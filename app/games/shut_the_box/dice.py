"""`parlour.shut_the_box.dice`, under the name that earlier programs import."""

from parlour.shut_the_box.dice import *  # noqa: F403
