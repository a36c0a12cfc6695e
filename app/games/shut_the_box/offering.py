"""Shut the Box is played, coached and taught."""

from app.games.offering import Offering
from app.games.shut_the_box.adapter import SHUT_THE_BOX
from app.games.shut_the_box.coach.coach import BoxCoach
from app.games.shut_the_box.lessons.activities import LESSONS

OFFERING = Offering(SHUT_THE_BOX, BoxCoach(), LESSONS)
