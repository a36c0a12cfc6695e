"""The baseline for requests: a Flask app that does nothing but answer."""

from flask import Flask, redirect
from flask.typing import ResponseReturnValue

app = Flask(__name__)
_PAGE = "x" * 6000


@app.get("/<path:_path>")
def page(_path: str) -> str:
    """6 KB."""
    return _PAGE


@app.post("/<path:_path>")
def move(_path: str) -> ResponseReturnValue:
    """A 303 to the page."""
    return redirect("/page", 303)
