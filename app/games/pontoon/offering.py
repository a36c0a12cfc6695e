"""Pontoon is played, coached and taught."""

from app.games.offering import Offering
from app.games.pontoon.adapter import PONTOON
from app.games.pontoon.coach.coach import PontoonCoach
from app.games.pontoon.lessons.activities import LESSONS

OFFERING = Offering(PONTOON, PontoonCoach(), LESSONS)
