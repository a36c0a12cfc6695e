"""Values as the JSON that a text column holds."""

import json

import msgspec

_IN_ASCII = json.JSONEncoder(separators=(",", ":"))


def as_json(value: object) -> str:
    """For a value that holds nothing that anyone typed."""
    return msgspec.json.encode(value).decode()


def as_ascii_json(value: object) -> str:
    """This is slower, but any name then suits a database of any encoding."""
    return _IN_ASCII.encode(msgspec.to_builtins(value))
