"""Settings, from the environment. None is needed to start."""

import os
import secrets
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

from app.common.errors import CannotStart, Malformed
from app.common.text import must_be_a_number, read_number, split_list

_KEY_FILE = "secret_key"


@dataclass(frozen=True)
class Settings:
    """Each field is a PARLOUR_ variable, described in docs/settings.md."""

    data_dir: Path
    database_url: str | None = field(default=None, repr=False)
    secret_key: str | None = field(default=None, repr=False)
    public_url: str | None = None
    proxies: int = 0
    trusted_hosts: tuple[str, ...] = ()
    lan_only: bool = False
    limit_factor: int = 1
    wait_for_disk: bool = True

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> "Settings":
        """Read the PARLOUR_ variables. An empty one counts as unset."""

        def text(name: str) -> str:
            value = environ.get(f"PARLOUR_{name}", "").strip()
            try:
                value.encode()
            except UnicodeEncodeError:
                raise CannotStart(f"PARLOUR_{name} must be text in UTF-8.") from None
            return value

        def number(name: str, lowest: int, highest: int, default: int) -> int:
            try:
                return read_number(
                    text(name) or str(default), must_be_a_number(f"PARLOUR_{name}"), lowest, highest
                )
            except Malformed as problem:
                raise CannotStart(str(problem)) from None

        return cls(
            data_dir=_data_dir(environ.get("PARLOUR_DATA_DIR", "").strip()),
            database_url=text("DATABASE_URL") or None,
            secret_key=text("SECRET_KEY") or None,
            public_url=_public_url(text("PUBLIC_URL")),
            proxies=number("PROXIES", 0, 10, default=0),
            trusted_hosts=tuple(split_list(text("TRUSTED_HOSTS").lower())),
            lan_only=bool(number("LAN_ONLY", 0, 1, default=0)),
            limit_factor=number("LIMIT_FACTOR", 1, 1_000_000, default=1),
            wait_for_disk=bool(number("WAIT_FOR_DISK", 0, 1, default=1)),
        )

    def database(self) -> str | Path:
        """The database's URL if one was set, or else a SQLite file in the data directory."""
        return self.database_url or self.data_dir / "parlour.sqlite3"

    def writable_database(self) -> str | Path:
        """The same, but first make the data directory if the database is to be kept there."""
        if not self.database_url:
            self._make_data_dir()
        return self.database()

    def has_key_file(self) -> bool:
        """Whether an earlier start has left a secret key in the data directory."""
        try:
            return (self.data_dir / _KEY_FILE).exists()
        except OSError:  # with the key and the database set, the folder need not be readable
            return False

    def key(self) -> str:
        """Flask's secret key: the one that was set, or else one kept in the data directory.

        The first call makes that file, so processes that start together must call this in turn.
        """
        if self.secret_key:
            return self.secret_key
        path = self.data_dir / _KEY_FILE
        try:
            if not path.exists():
                self._make_data_dir()
                _write_atomically(path, secrets.token_hex(32))
            key = path.read_text("ascii", "replace").strip()
        except OSError as problem:
            raise self._cannot_write(problem) from None
        if not key:
            raise CannotStart(f"{path} is empty. Restore it, or delete it to make a new key.")
        return key

    def _make_data_dir(self) -> None:
        """Make it if it is missing, and prove that we can write there."""
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.data_dir).close()
        except OSError as problem:
            raise self._cannot_write(problem) from None

    def _cannot_write(self, problem: OSError) -> CannotStart:
        return CannotStart(
            f"Cannot write to the data directory {self.data_dir} ({problem.strerror}). "
            "Set PARLOUR_DATA_DIR to a folder that you can write to."
        )


def _data_dir(typed: str) -> Path:
    try:
        return Path(typed or user_data_path("parlour", appauthor=False)).expanduser().absolute()
    except RuntimeError:
        raise CannotStart(
            f"Cannot find the home folder in {typed or '~'}. Set PARLOUR_DATA_DIR to a whole path."
        ) from None


def _write_atomically(path: Path, text: str) -> None:
    # Write another file and rename it, so that a crash cannot leave half a key.
    descriptor, draft = tempfile.mkstemp(dir=path.parent)  # readable by its owner alone
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _public_url(typed: str) -> str | None:
    if not typed:
        return None
    with suppress(ValueError):
        parts = urlsplit(typed)
        if parts.scheme in ("http", "https") and parts.hostname:
            return typed.rstrip("/")
    raise CannotStart("PARLOUR_PUBLIC_URL must be a whole address, like https://example.org/games.")
