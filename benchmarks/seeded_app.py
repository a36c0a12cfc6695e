"""Parlour as gunicorn serves it, but with dice that are the same in every run."""

from random import Random

from app.wsgi import app
from benchmarks.scale import SEED

app.extensions["parlour.service"].rng = Random(SEED)
