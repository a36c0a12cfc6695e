"""The pages of a class. `routes.py` lists them, and `access.py` says who may see which."""
