"""The family shelf: the names that have played on a person's devices, and what each has done."""
