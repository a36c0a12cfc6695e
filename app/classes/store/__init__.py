"""Classes, lessons and desks, as rows of the database."""
