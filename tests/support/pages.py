"""Reading a page as a browser without JavaScript does."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

_VOID = {"input", "meta", "link", "br", "img"}


@dataclass(eq=False)
class Element:
    tag: str
    attrs: dict
    parent: "Element | None" = field(default=None, repr=False)
    children: list = field(default_factory=list, repr=False)

    def __getitem__(self, name):
        return self.attrs[name]

    def __iter__(self):
        """Every element inside this one, in the page's order."""
        to_visit = self.children[::-1]
        while to_visit:
            if isinstance(child := to_visit.pop(), Element):
                yield child
                to_visit += child.children[::-1]

    @property
    def text(self):
        parts = (
            c if isinstance(c, str) else c.text if c.is_name else f" {c.text} "
            for c in self.children
        )
        return " ".join("".join(parts).split())

    @property
    def is_name(self):
        return self.tag == "span" and "translate" in self.attrs

    @property
    def enabled(self):
        return not {"disabled", "aria-disabled"} & set(self.attrs)

    @property
    def form(self):
        return self if self.tag == "form" else self.parent.form

    def all(self, tag=None, **attrs):
        return list(self._matching(tag, attrs))

    def find(self, tag=None, **attrs):
        return next(self._matching(tag, attrs), None)

    def _matching(self, tag, attrs):
        wanted = {name: str(value) for name, value in attrs.items()}.items()
        return (e for e in self if tag in (None, e.tag) and wanted <= e.attrs.items())

    def values(self):
        """What this form would send, as lists by name."""
        sent = {}
        for control in self:
            name, kind = control.attrs.get("name"), control.attrs.get("type")
            if control.tag == "select":
                options = control.all("option")
                chosen = next((o for o in options if "selected" in o.attrs), options[0])
                sent.setdefault(name, []).append(chosen["value"])
            elif control.tag == "input" and name:
                if kind not in ("checkbox", "radio"):
                    sent.setdefault(name, []).append(control.attrs.get("value", ""))
                elif "checked" in control.attrs:
                    sent.setdefault(name, []).append(control.attrs.get("value", "on"))
        return sent


class _Parser(HTMLParser):
    def __init__(self, root):
        super().__init__()
        self._open = root

    def handle_starttag(self, tag, attrs):
        element = Element(tag, dict(attrs), self._open)
        self._open.children.append(element)
        if tag not in _VOID:
            self._open = element

    def handle_endtag(self, tag):
        if tag not in _VOID:
            assert self._open.tag == tag, f"</{tag}> closes <{self._open.tag}>"
            self._open = self._open.parent

    def handle_data(self, data):
        self._open.children.append(data)


class Page(Element):
    """A response, parsed."""

    def __init__(self, url, status, headers, html):
        super().__init__("document", {})
        self.url, self.code, self.headers, self.html = url, status, headers, html
        _Parser(self).feed(html)

    def __repr__(self):
        return f"<{self.code} {self.url}: {self.text[:600]}>"

    def state(self, name):
        return self.find(id="board")[f"data-{name}"]

    def numbers(self, name):
        return [int(number) for number in self.state(name).split()]

    def said(self, element_id):
        return self.find(id=element_id).text

    def pressable(self, name):
        return [int(b["value"]) for b in self.all("button", name=name) if b.enabled]

    @property
    def status(self):
        return self.state("status")

    @property
    def version(self):
        return int(self.state("version"))

    @property
    def message(self):
        return self.said("message")

    @property
    def players(self):
        return [name.text for name in self.find(id="players").all("bdi")]

    @property
    def my_turn(self):
        return self.find("title").text.startswith("Your turn")

    def next_move(self):
        """Some legal press, as a name and a value."""
        for name in ("square", "box"):
            for button in reversed(self.all("button", name=name)):
                if button.enabled and "flipped" not in button.attrs.get("class", ""):
                    return {name: button["value"]}
        return {"action": "roll"}
