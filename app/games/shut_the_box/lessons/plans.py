"""A plan for each of the Shut the Box lessons."""

from app.classes.model.activity import Plan
from parlour.messages import _

ADDING = Plan(
    _("For ages 5 to 7: ways to make a number."),
    (
        (
            5,
            _(
                "Roll two real dice. Ask for one box that makes the total, then two, then three. "
                "Draw a wrong answer in ten-frames, and ask whether it is too many or too few."
            ),
        ),
        (
            20,
            _(
                "Pupils play. Sit with whoever needs help, with counters and a ten-frame. "
                "Move those who have it to Sums."
            ),
        ),
        (5, _("End the lesson. Choose a total, and list every way to make it together.")),
    ),
)

SUMS = Plan(
    _("For ages 6 to 9: add, check, and know when you can't go."),
    (
        (
            5,
            _(
                "Count on from the larger die. Write 1, 5 and 9 on the board, roll a 4, "
                "and ask how we can be sure that we can't go."
            ),
        ),
        (
            20,
            _(
                "Pupils play. Sit with whoever needs help, "
                "and move them to Adding if counting the dice is the trouble."
            ),
        ),
        (
            5,
            _(
                "End the lesson, and ask which totals came up most. With an older class, open the "
                "dice chart on the projector's page, and count the 36 ways for two dice to fall."
            ),
        ),
    ),
)
