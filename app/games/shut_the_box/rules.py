"""`parlour.shut_the_box.rules`, under the name that earlier programs import."""

from parlour.shut_the_box.rules import *  # noqa: F403
