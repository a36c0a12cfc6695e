"""Unguessable strings."""

import secrets


def new_token() -> str:
    """For a person's id, a private link or a form's ticket."""
    return secrets.token_hex(16)
