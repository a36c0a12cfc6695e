"""Writing messages into a page.

`{{ message }}` gives plain text, which suits an attribute too. `{{ message|html }}` also keeps any
HTML that fills its blanks, such as a link, or the tag that marks a person's name.
"""

from typing import Any

from markupsafe import Markup, escape

from parlour.messages import in_words


def as_html(message: Any) -> Markup:
    """A message as HTML. Whatever fills a blank is escaped, unless it is already HTML."""
    return Markup(in_words(message, escape)) if message else Markup()
