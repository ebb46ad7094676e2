"""A PostgreSQL server of the tests' own, on loopback, in a temporary folder."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

USER, PASSWORD = "clerk", "s3cret-of-the-tests"


def programs():
    """The folder of PostgreSQL's programs. Debian keeps them off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb") or next(reversed(debian), None)
    return found and Path(found).resolve().parent


class Server:
    def __init__(self, folder):
        self._folder = folder
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        (folder / "password").write_text(PASSWORD)
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
            shutil.chown(folder / "password", "nobody")
        how = ("--auth=password", "--pwfile=password", "--no-sync", "--locale=C", "--encoding=UTF8")
        self._run("initdb", "data", f"--username={USER}", *how)

    def _run(self, program, *arguments):
        user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        command = [programs() / program, *arguments]
        done = subprocess.run(
            command, cwd=self._folder, user=user, capture_output=True, check=False
        )
        assert not done.returncode, done.stderr.decode()

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -F"
        self._run("pg_ctl", "start", "--wait", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "-D", "data", "-m", "fast")

    def emptied(self):
        """The URL of its database, with nothing in it. A new one would be hundreds of files."""
        import psycopg

        url = f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return url


@contextmanager
def running():
    with TemporaryDirectory(prefix="ontoc-postgres-") as folder:
        server = Server(Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.stop()


@pytest.fixture(scope="session")
def postgres():
    if not programs():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    with running() as server:
        yield server
