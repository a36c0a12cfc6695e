"""Messages, and the way that the source and the templates mark them."""

import ast
import re

import pytest
from markupsafe import Markup

from app.web.wording import as_html
from parlour.messages import Figure, _, listing, ngettext, paragraph
from tests.support.programs import ROOT
from tests.support.sentences import blanks_in, marked_calls, modules


def test_blanks_are_filled_by_name():
    assert str(_("{name} took a {value}.", value=4, name="Ada")) == "Ada took a 4."


def test_blanks_can_be_filled_later_without_changing_the_original():
    message = _("{name} took a {value}.").format(name="Ada")
    assert str(message.format(value=4)) == "Ada took a 4."
    assert str(message.format(value=5)) == "Ada took a 5."


def test_whole_numbers_get_commas():
    assert str(_("{games} games", games=20_000)) == "20,000 games"


def test_a_figure_has_just_its_decimals():
    assert str(_("{mean} on average", mean=Figure(1234.56, 1))) == "1,234.6 on average"


def test_braces_in_a_name_are_not_blanks():
    inner = _("{name} wins!", name="{count}")
    assert str(_("{result} Play again?", result=inner)) == "{count} wins! Play again?"


@pytest.mark.parametrize(("count", "said"), [(0, "0 wins"), (1, "1 win"), (1000, "1,000 wins")])
def test_only_one_is_singular(count, said):
    assert str(ngettext("{count} win", "{count} wins", count)) == said


@pytest.mark.parametrize(
    ("items", "said"),
    [([], ""), ([9], "9"), ([9, "Ada"], "9 and Ada"), ([9, 5, _("you")], "9, 5 and you")],
)
def test_a_list_has_and_before_its_last_item(items, said):
    assert str(listing(items)) == said


def test_a_paragraph_leaves_out_missing_sentences():
    assert str(paragraph(_("One."), None, paragraph(), _("Two."))) == "One. Two."


@pytest.mark.parametrize("empty", [paragraph(None), listing([])])
def test_what_has_nothing_in_it_is_false(empty):
    assert not empty


@pytest.mark.parametrize(
    ("message", "html"),
    [
        (_("{name} wins!", name="<i>"), "&lt;i&gt; wins!"),
        (_("{name} wins!", name=Markup("<b>Ada</b>")), "<b>Ada</b> wins!"),
        (_("So {result}", result=_("{name} wins!", name="A&B")), "So A&amp;B wins!"),
        (ngettext("{name} won", "{name} won {count}", 2, name="<i>"), "&lt;i&gt; won 2"),
        (listing(["<i>", "&", Markup("<b>Cy</b>")]), "&lt;i&gt;, &amp; and <b>Cy</b>"),
        (listing(["<i>"]), "&lt;i&gt;"),
        (paragraph(_("Hello."), _("{name} wins!", name="<i>")), "Hello. &lt;i&gt; wins!"),
        ("<i>", "&lt;i&gt;"),
        (None, ""),
    ],
)
def test_html_escapes_each_blank_once_unless_it_is_markup(app, message, html):
    with app.test_request_context():
        assert Markup.escape(as_html(message)) == html


def has_literal_text(call):
    return bool(call.texts) and all(isinstance(text, str) for text in call.texts)


def test_marked_text_is_a_literal_that_gettext_can_extract():
    assert [call.where for call in marked_calls() if not has_literal_text(call)] == []


def test_the_blanks_of_each_message_match_its_keywords():
    mismatched = []
    for call in filter(has_literal_text, marked_calls()):
        if not call.keywords or None in call.keywords:
            continue  # its blanks are filled later with `.format`, or from a dictionary
        blanks = set().union(*map(blanks_in, call.texts))
        if call.function == "ngettext":
            blanks.discard("count")
        if blanks != call.keywords:
            mismatched.append(f"{call.where}: {sorted(blanks ^ call.keywords)}")
    assert mismatched == []


def imports_underscore(tree):
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    return any(alias.name == "_" for node in imports for alias in node.names)


def binds_underscore(node):
    match node:
        case ast.Name(id="_", ctx=ast.Store()) | ast.arg(arg="_") | ast.FunctionDef(name="_"):
            return True
    return False


def test_no_module_that_imports_the_underscore_uses_it_as_a_throwaway():
    bindings = []
    for name, tree in modules().items():
        if imports_underscore(tree):
            bindings += [f"{name}:{n.lineno}" for n in ast.walk(tree) if binds_underscore(n)]
    assert bindings == []


def test_no_template_has_words_outside_a_message():
    jinja = re.compile(r"\{#.*?#\}|\{%.*?%\}|\{\{.*?\}\}", re.DOTALL)
    spoken = re.compile(r'(?:aria-label|alt|placeholder|title)="([^"]*)"')
    # Besides tags: attributes and addresses that macros make, a page's class, and our own name.
    not_words = re.compile(
        r'<code>.*?</code>|<[^>]*>|&\w+;|[\w-]+=("[^"]*")?|#\w+|at-table|Parlour|ABC-123-WXYZ'
    )
    found = {}
    for path in ROOT.glob("templates/**/*.html"):
        html = jinja.sub("", path.read_text())
        text = not_words.sub(" ", " ".join([html, *spoken.findall(html)]))
        if words := re.findall(r"[A-Za-z]{2,}", text):
            found[path.name] = words
    assert found == {}


@pytest.mark.parametrize("name", ["Arjun P.", "\u2068Arjun P.\u2069", "<span>Arjun P.</span>"])
def test_a_name_that_ends_in_a_full_stop_ends_its_sentence(name):
    assert str(_("{name}, you are {name}. Go.", name=name)) == f"{name}, you are {name} Go."
    assert str(_("You are {name}.", name="A. Patel")) == "You are A. Patel."
