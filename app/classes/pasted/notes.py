"""Telling a name from what is written beside it: its number, a note, or an address."""

import regex

ADDRESS = r"(?<![\w.+'-])[\w.+'-]++@[\w.-]++"

# "1. Ann", "(2) Ben", "3 - Cy", "4 Dee" and "• Eve". A bare number is left: it may be the name.
_NUMBERING = regex.compile(
    r"""^(?:
        [#(\[]?\d{1,3} (?: \s*[-\u2013\u2014.):\],;\uff0e]+ | \s+(?=\S) )
        | [-\u2013\u2014*\u2022\u00b7\u25cf\u25e6\u25aa\uf0b7]+
    )\s*""",
    regex.VERBOSE,
)
# No list of these can be whole. It only improves the guess, where nothing else marks a note.
_SENSITIVE = regex.compile(
    r"""\b(?:
        (?: SEND? | EHCP | FSM | EAL | ADHD | ASD | IEP | TDAH? | NEAE | PAI | ADHS | LRS | РДУГ )\b
        | (?i: d[yi]sle[xk] | d[yi]s[ck]alc?k?ul | d[yi]sprax | asthm | asma(?:tic) | all?[eé]rg
            | diab[eéè]t | epipen | [eé]pilep | auti[sz] | anaphyla | c[oe]+l[ií]a[cq] | legasthen
            | inhaler | medica | дислекс | астм | алерг | діабет | епілеп | аутизм
            | (?:ال)? (?: حساسية | ربو | سكري | توحد | صرع | عسر )\b )
    )""",
    regex.VERBOSE,
)
_PARTICLES = (
    "al|ap|ben|bin|bint|binti|da|das|de|del|della|den|der|des|di|do|dos|du|e|el|i|ibn|la|las|le"
    "|los|te|ten|ter|van|von|y|zu|zur"
)
_NOTE = regex.compile(
    rf"""
    [\t(\[{{<:;|=*!?/\uff08] | \s[-\u2013\u2014] | -\s | [\u2013\u2014]  # punctuation
    | \s{ADDRESS} | \s\d{{1,4}}[-./]\d | \s\+?\d{{4}}                  # an address, date or number
    | (?<=\S\ \S+) (?: \n | \ \ )                                      # a gap after a whole name
    | (?<=^\p{{Lu}}.*) \s (?!(?:{_PARTICLES})\b) \p{{Ll}}{{2,}} (?![\w'\u2019-])  # "Ada is shy"
    | {_SENSITIVE.pattern}
    """,
    regex.VERBOSE,
)
_CODE = regex.compile(r"\d-?\p{L}|\b\p{L}\d")
_NAME = regex.compile(r"(?!\p{Lu}$)\P{N}*\p{L}\P{N}*")


def unnumbered(cell: str) -> str:
    """A cell without the number or the bullet in front of it."""
    return _NUMBERING.sub("", cell)


def split(cell: str) -> tuple[str, str]:
    """The name that a cell begins with, and the note after it. Either may be empty."""
    at = found.start() if (found := _NOTE.search(cell)) else len(cell)
    return cell[:at].rstrip(", \n"), cell[at:].strip()


def has_code(cell: str) -> bool:
    """Whether this has a word like the "4B" of a class's title."""
    return bool(_CODE.search(cell))


def is_address(cell: str) -> bool:
    """Whether this is an e-mail address and nothing else."""
    return bool(regex.fullmatch(ADDRESS, cell))


def is_sensitive(text: str) -> bool:
    """Whether this holds an address, or a word that is clearly about a pupil's health or needs."""
    return bool(regex.search(ADDRESS, text) or _SENSITIVE.search(text))


def could_be_name(cell: str) -> bool:
    """Whether this begins with what looks like a name: not a code, a Y or an address."""
    name = split(unnumbered(cell))[0]
    return bool(_NAME.fullmatch(name)) and not is_address(name)
