"""A private PostgreSQL server on loopback."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.servers.waiting import free_port, wait_until


def find_postgres():
    """The folder of the server's programs, which Debian keeps off PATH; None if there is none."""
    on_path = [Path(found).resolve()] if (found := shutil.which("initdb")) else []
    candidates = [*on_path, *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)]
    return next((initdb.parent for initdb in candidates if (initdb.parent / "postgres").exists()), None)


class Postgres:
    """`durable=False` turns fsync off: what is committed then survives a crash of the server but not of the machine."""

    def __init__(self, durable=False):
        self.programs = find_postgres()
        self.port = free_port()
        self.durable = durable
        self.numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="prival-postgres-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["-U", "prival", "-A", "trust", "-E", "UTF8", "--locale", "C.UTF-8", "--no-sync"]
        command = [self.programs / "initdb", "-D", self.folder / "data", *options]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-c", f"fsync={self.durable}"]
        command = [self.programs / "postgres", "-D", self.folder / "data", *options]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(command, user=self.user, cwd=self.folder, stdout=log, stderr=log)
        wait_until(self._answers, (self.folder / "log").read_text)

    def stop(self, crash=False):
        self.process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self.process.wait(60)

    def restart(self, crash=False):
        self.stop(crash)
        self.start()

    def url(self, name="postgres"):
        return f"postgres://prival@127.0.0.1:{self.port}/{name}"

    def create_database(self, template="template1"):
        """Return the URL of a new database."""
        name = f"prival{next(self.numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def _answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True
