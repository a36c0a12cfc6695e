"""The languages that pages can be written in: English, and one for each `.po` file."""

import io
import math
from collections.abc import Callable
from datetime import date
from functools import cached_property
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Any

from babel import Locale, dates, lists, numbers
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

import app
from app.common.text import DayAndMonth, TimeAgo
from parlour.messages import Message, Writer

CATALOGUES = Path(app.__file__).parent / "translations"


class Language(Writer):
    """Takes its sentences from a catalogue, and its numbers, dates and lists from Babel."""

    def __init__(self, locale: str, catalogue: Path | None = None, code: str = "") -> None:
        self.code = code or locale.replace("_", "-")
        """As in `?lang=` and `<html lang>`: "de", or "pt-BR"."""
        self._locale = Locale.parse(locale)
        self._catalogue = catalogue

    @cached_property
    def name(self) -> str:
        """What the language calls itself."""
        name = str(Locale.parse(self.code, sep="-").display_name)
        return name[0].upper() + name[1:]

    @cached_property
    def direction(self) -> str:
        """Either "ltr" or "rtl"."""
        return self._locale.text_direction

    @cached_property
    def comma(self) -> str:
        """What goes between the items of a list that has no "and", with any spaces."""
        return str(self._locale.list_patterns["standard"]["middle"]).format("", "")

    def load(self) -> None:
        """Read the catalogue and Babel's data now, and not for the first reader."""
        _ = self._translations, self.name

    def wording(self, message: Message) -> str:
        """The translation, or the English if the catalogue lacks one."""
        if message.plural is None:
            return self._translations.gettext(message.text)
        count = dict(message.blanks)["count"]
        return self._translations.ngettext(message.text, message.plural, count)

    def number(self, in_english: str) -> str:
        """Only the marks change. The digits are always 0 to 9, as they are on the boards."""
        written = in_english.translate(self._marks)
        return self._isolated(written) if written[0] in "+-" else written

    def series(self, items: list[str]) -> str:
        """A list, with this language's commas and its word for "and"."""
        return lists.format_list(items, locale=self._locale)

    def other(self, value: Any, as_text: Callable[[Any], str]) -> str:
        """A date, or text that is not ours to translate, such as a name, a code or a sum."""
        if isinstance(value, date):
            return dates.format_date(value, "long", self._locale)
        if isinstance(value, DayAndMonth):
            return dates.format_skeleton("MMMd", value.day, locale=self._locale)
        if isinstance(value, TimeAgo):
            return dates.format_timedelta(
                -value.length, value.unit, math.inf, add_direction=True, locale=self._locale
            )
        return self._isolated(as_text(value))

    def _isolated(self, text: str) -> str:
        # These two invisible marks let it keep its own direction, so 3 + 4 is not turned round.
        return f"\u2068{text}\u2069" if self.direction == "rtl" else text

    @cached_property
    def _marks(self) -> dict[int, str]:
        return {
            ord(","): numbers.get_group_symbol(self._locale),
            ord("."): numbers.get_decimal_symbol(self._locale),
        }

    @cached_property
    def _translations(self) -> NullTranslations:
        """Compiled when it is first needed, so that there is no `.mo` file to go stale."""
        if self._catalogue is None:
            return NullTranslations()
        compiled = io.BytesIO()
        with self._catalogue.open("rb") as source:
            write_mo(compiled, read_po(source))
        compiled.seek(0)
        return GNUTranslations(compiled)


ENGLISH = Language("en_GB", code="en")


def languages_in(folder: Path) -> dict[str, Language]:
    """English and the folder's languages, by their codes in lower case."""
    translated = [Language(file.stem, file) for file in sorted(folder.glob("*.po"))]
    return {language.code.lower(): language for language in (ENGLISH, *translated)}
