"""`parlour.shut_the_box.rules`, under the name that earlier programs import."""

from app.text import count as count  # programs could import this from here too
from parlour.shut_the_box.rules import *  # noqa: F403
