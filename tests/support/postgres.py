"""A throwaway PostgreSQL server, and PgBouncer in front of it."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from tests.support.programs import free_port, is_listening, require, wait_until


class Postgres:
    """Listens on loopback until its `with` block ends."""

    def __init__(self, durable=False):
        installed = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.bin = Path(require("pg_ctl", "postgresql", installed)).resolve().parent
        self.port, self._numbers, self._durable = free_port(), count(), durable
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="parlour-postgres-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        with (self._folder / "data/postgresql.conf").open("a") as settings:
            settings.write(
                f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n"
                f"unix_socket_directories = ''\nfsync = {self._durable}\n"
            )
            if not self._durable:  # so that a new database is not written twice
                settings.write("wal_level = minimal\nmax_wal_senders = 0\nshared_buffers = 32MB\n")
        self.start()
        return self

    def __exit__(self, *_):
        try:
            self.stop()
        finally:
            shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log")

    def stop(self):
        """Stop as in a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode", "immediate")

    @contextmanager
    def frozen(self):
        """Pause the server's processes: its sockets stay open, and nothing answers on them."""
        backends = self.execute(self.url("postgres"), "SELECT pid FROM pg_stat_activity")
        leader = int((self._folder / "data/postmaster.pid").read_text().split()[0])

        def tell_all(what):
            for pid in (leader, *(pid for (pid,) in backends)):
                with suppress(ProcessLookupError):
                    os.kill(pid, what)

        tell_all(signal.SIGSTOP)
        try:
            yield
        finally:
            tell_all(signal.SIGCONT)

    @contextmanager
    def behind_pgbouncer(self):
        """The URL of an empty database, through PgBouncer in transaction mode with two sessions."""
        program, port = require("pgbouncer", "pgbouncer"), free_port()
        settings = self._folder / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n"
            "server_round_robin = 1\n"
        )
        with subprocess.Popen([program, "--quiet", settings], user=self._user) as bouncer:
            try:
                wait_until(lambda: is_listening(port), "PgBouncer")
                yield self.new_database().replace(f":{self.port}/", f":{port}/")
            finally:
                bouncer.kill()

    def new_database(self, options="", **defaults):
        """The URL of an empty database. `defaults` are settings that its sessions start with."""
        name = f"parlour_{next(self._numbers)}"
        self.execute(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        for setting, value in defaults.items():
            self.execute(self.url("postgres"), f"ALTER DATABASE {name} SET {setting} = '{value}'")
        return self.url(name)

    def url(self, name):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"

    def execute(self, url, statement):
        import psycopg

        with psycopg.connect(url, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def _run(self, program, *arguments):
        command = [self.bin / program, "-D", self._folder / "data", *arguments]
        done = subprocess.run(
            command, user=self._user, cwd=self._folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
