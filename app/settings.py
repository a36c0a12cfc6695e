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

from app.errors import CannotStart, Malformed
from app.text import read_number, split_list


@dataclass(frozen=True)
class Settings:
    """See "Settings" in docs/deployment.md."""

    data_dir: Path
    database_url: str | None = field(default=None, repr=False)
    secret_key: str | None = field(default=None, repr=False)
    public_url: str | None = None
    proxies: int = 0
    trusted_hosts: tuple[str, ...] = ()
    limit_factor: int = 1
    wait_for_disk: bool = True

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> "Settings":
        """Read the PARLOUR_ variables. An empty one counts as unset."""

        def text(name: str) -> str:
            return environ.get(f"PARLOUR_{name}", "").strip()

        def number(name: str, lowest: int, highest: int, usual: int) -> int:
            try:
                return read_number(text(name) or str(usual), f"PARLOUR_{name}", lowest, highest)
            except Malformed as problem:
                raise CannotStart(str(problem)) from None

        data_dir = text("DATA_DIR") or user_data_path("parlour", appauthor=False)
        return cls(
            data_dir=Path(data_dir).expanduser().absolute(),
            database_url=text("DATABASE_URL") or None,
            secret_key=text("SECRET_KEY") or None,
            public_url=_public_url(text("PUBLIC_URL")),
            proxies=number("PROXIES", 0, 10, usual=0),
            trusted_hosts=tuple(split_list(text("TRUSTED_HOSTS").lower())),
            limit_factor=number("LIMIT_FACTOR", 1, 1_000_000, usual=1),
            wait_for_disk=bool(number("WAIT_FOR_DISK", 0, 1, usual=1)),
        )

    def database(self) -> str:
        """The database's URL: the one that was set, or a SQLite file in the data directory."""
        return self.database_url or f"sqlite:///{self._writable_data_dir() / 'parlour.sqlite3'}"

    def key(self) -> str:
        """The secret key: the one that was set, or one made once and kept."""
        if self.secret_key:
            return self.secret_key
        path = self.data_dir / "secret_key"
        try:
            if not path.exists():
                _write_once(self._writable_data_dir() / path.name, secrets.token_hex(32))
            key = path.read_text("ascii", "replace").strip()
        except OSError as problem:
            raise self._unusable(problem) from None
        if not key:
            raise CannotStart(f"{path} is empty. Restore it, or delete it to make a new key.")
        return key

    def _writable_data_dir(self) -> Path:
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.data_dir).close()
        except OSError as problem:
            raise self._unusable(problem) from None
        return self.data_dir

    def _unusable(self, problem: OSError) -> CannotStart:
        return CannotStart(
            f"Cannot write to the data directory {self.data_dir} ({problem.strerror}). "
            "Set PARLOUR_DATA_DIR to a folder that you can write to."
        )


def _write_once(path: Path, text: str) -> None:
    # Workers that start together all get here. A link appears whole or not at all, and only the
    # first one succeeds, so none of them can read a half-written key or replace another's.
    descriptor, draft = tempfile.mkstemp(dir=path.parent)  # readable by its owner alone
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        with suppress(FileExistsError):
            os.link(draft, path)
    finally:
        Path(draft).unlink()


def _public_url(typed: str) -> str | None:
    if not typed:
        return None
    with suppress(ValueError):
        parts = urlsplit(typed)
        if parts.scheme in ("http", "https") and parts.hostname:
            return typed.rstrip("/")
    raise CannotStart("PARLOUR_PUBLIC_URL must be a whole address, like https://example.org/games.")
