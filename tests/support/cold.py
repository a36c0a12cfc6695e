"""An app for gunicorn to load, which starts in half the time that `wsgi:app` takes."""

from jinja2 import FileSystemBytecodeCache

from app.factory import create_app


def app_with(compiled_templates):
    """It has no warm-up, and shares a folder with the test run's other servers."""
    app = create_app()
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(compiled_templates)
    return app
