"""A plan for the Pontoon lesson."""

from app.classes.model.activity import Plan
from parlour.messages import _

WORKING_BACKWARD = Plan(
    _("For ages 8 and up, or younger with a limit of 10: working backward."),
    (
        (5, _("Play the class on the board. Whoever takes the total over 21 loses.")),
        (
            10,
            _(
                "Pupils play. Stop them, and ask: which total wins for certain? (21.) "
                "From which total can you always reach that? (15.) And before that?"
            ),
        ),
        (
            10,
            _(
                "Pupils try 3, 9, 15, 21 against Expert Robot. "
                "It can fail, because a number can run out. Ask them to find out when."
            ),
        ),
        (5, _("Change the limit, and ask for the new totals.")),
    ),
)
