from app.warming import warm_up
from app.web import languages
from tests.support.classes import make_class
from tests.support.visitors import InProcess


def test_a_warmed_app_compiles_no_template_and_no_catalogue(app, monkeypatch):
    warm_up(app)
    monkeypatch.setattr(app.jinja_env.loader, "get_source", None)
    monkeypatch.setattr(languages, "read_po", None)
    visitor = InProcess(app, HTTP_ACCEPT_LANGUAGE="uk")

    pages = [visitor.get(path) for path in ("", "daily", "better", make_class(visitor))]
    pages.append(visitor.start("shut-the-box"))

    assert [(page.code, page.find("html")["lang"]) for page in pages] == [(200, "uk")] * 5
