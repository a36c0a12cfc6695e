"""Codes for tables, classes and private links.

Each has 50 bits, in Crockford's base 32, which has no letters that pass for digits.
"""

import hashlib
import re

from app.common.text import plain

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH = 10
# What people type by mistake, or from a keyboard for another script, and what they meant.
_LOOK_ALIKES = str.maketrans(
    "OIL|U"
    "\u0410\u0412\u0415\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0423\u0425"  # Cyrillic
    "\u0391\u0392\u0395\u0396\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4\u03a5\u03a7",  # Greek
    "0111V" + "ABEKMH0PCTYX" + "ABEZH1KMN0PTYX",
)


def derive(secret: str) -> str:
    """Make a code from an unguessable string. The same string always gives the same code."""
    digest = hashlib.sha256(secret.encode()).digest()
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:_LENGTH])


def read(typed: str) -> str | None:
    """The code that someone meant, in any case and spacing, or None if it cannot be one."""
    folded = plain(typed).upper().translate(_LOOK_ALIKES)
    code = "".join(str(int(c)) if c.isdecimal() else c for c in folded if c.isalnum())
    return code if len(code) == _LENGTH and set(code).issubset(_ALPHABET) else None


def find(pasted: str) -> str | None:
    """The code in a pasted link, or after a label such as "Code:"."""
    if link := re.search(r"/t/([^/?#\s]+)", pasted, re.IGNORECASE):
        return read(link[1])
    words = re.split(r"[\s:\uff1a]+", pasted.strip())
    return next(filter(None, (read("".join(words[-n:])) for n in range(1, _LENGTH + 1))), None)


def spoken(code: str) -> str:
    """A code in short groups, for reading aloud."""
    return f"{code[:3]}-{code[3:6]}-{code[6:]}"
