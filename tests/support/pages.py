"""Reading a page as a browser without JavaScript does."""

from html.parser import HTMLParser

from lxml import etree

_VOID = {"input", "meta", "link", "br", "img"}


class Element:
    def __init__(self, node):
        self._node, self.tag, self.attrs = node, node.tag, dict(node.items())

    def __repr__(self):
        return f"<{self.tag} {self.attrs}>"

    def __getitem__(self, name):
        return self.attrs[name]

    def __iter__(self):
        """Every element inside this one, in the page's order."""
        return map(Element, self._node.iterdescendants())

    @property
    def children(self):
        """The elements and the pieces of text that are directly inside this one."""
        parts = [self._node.text]
        for node in self._node:
            parts += [Element(node), node.tail]
        return [part for part in parts if part]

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
        return self if self.tag == "form" else Element(self._node.getparent()).form

    def all(self, tag=None, **attrs):
        return list(self._matching(tag, attrs))

    def find(self, tag=None, **attrs):
        return next(self._matching(tag, attrs), None)

    def _matching(self, tag, attrs):
        tests = "".join(f"[@{name}=${name}]" for name in attrs)
        values = {name: str(value) for name, value in attrs.items()}
        return map(Element, self._node.xpath(f"descendant::{tag or '*'}{tests}", **values))

    def values(self):
        """What this form would send, as lists by name."""
        sent = {}
        for control in map(Element, self._node.iter("input", "select")):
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


class Page(Element):
    """A response, parsed."""

    def __init__(self, url, status, headers, html):
        super().__init__(etree.Element("document"))
        self.url, self.code, self.headers, self.html = url, status, headers, html
        parser = etree.HTMLParser(remove_comments=True)
        if (root := etree.fromstring(html, parser)) is not None:
            self._node.append(root)
        assert not parser.error_log, parser.error_log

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


class StrictParser(HTMLParser):
    """Fails unless every tag is closed, in order. It is too slow to be fed every page."""

    def __init__(self):
        super().__init__()
        self._open = []

    def handle_starttag(self, tag, _attrs):
        if tag not in _VOID:
            self._open.append(tag)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            assert tag == self._open.pop(), self.getpos()
