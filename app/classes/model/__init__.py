"""Classes: a register, its lessons, and what they show. Nothing here does input or output.

A class is not a table. In a lesson each pupil has a **desk**, where they play ordinary games of
their own, one after another. A desk holds a `Table` that only this package ever sees, and a small
summary of the pupil's **work**. The teacher's screen and the report read only those summaries, and
make of them an **assessment** of each pupil.

Start at `classroom.py`. Each game offers its lessons as the **activities** of `activity.py`.
`assessment.py` has what is said of one pupil, and `report.py` what is said of the class.
"""
