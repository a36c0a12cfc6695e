"""The baseline for requests: a Flask app that does nothing but answer."""

from flask import Flask

app = Flask(__name__)
_PAGE = "x" * 6000


@app.route("/<path:_path>", methods=["GET", "POST"])
def page(_path: str) -> str:
    """6 KB."""
    return _PAGE
