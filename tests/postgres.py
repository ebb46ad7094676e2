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


def has_pgvector():
    shared = ("share/extension", "share/postgresql/extension")
    folder = programs()
    debian = folder and Path("/usr/share/postgresql", folder.parent.name, "extension")
    places = [debian, *(folder.parent / each for each in shared)] if folder else []
    return any((place / "vector.control").is_file() for place in places)


class Server:
    def __init__(self, folder, *, durable=False):
        self._folder = folder
        self._durable = durable
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        folder.chmod(0o755)  # Its socket is there.
        (folder / "password").write_text(PASSWORD)
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
            shutil.chown(folder / "password", "nobody")
        how = ("--auth=password", "--pwfile=password", "--no-sync", "--locale=C", "--encoding=UTF8")
        if not (folder / "data").exists():
            self._run("initdb", "data", f"--username={USER}", *how)

    def _run(self, program, *arguments):
        user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        command = [programs() / program, *arguments]
        done = subprocess.run(
            command, cwd=self._folder, user=user, capture_output=True, check=False
        )
        assert not done.returncode, done.stderr.decode()

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder} -N 400"
        options += "" if self._durable else " -F"
        self._run("pg_ctl", "start", "--wait", "-D", "data", "-l", "log", "-o", options)

    def stop(self, mode="fast"):
        """`immediate` is a crash: it writes nothing more, and has to recover when it starts."""
        self._run("pg_ctl", "stop", "--wait", "-D", "data", "-m", mode)

    def url(self, database="postgres", user=USER, password=PASSWORD):
        return f"postgresql://{user}:{password}@127.0.0.1:{self.port}/{database}"

    def socket_url(self):
        """For a process that has no network."""
        return f"postgresql://{USER}:{PASSWORD}@/postgres?host={self._folder}&port={self.port}"

    def run(self, sql, database="postgres"):
        import psycopg

        with psycopg.connect(self.url(database), autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def disconnect(self, database):
        sql = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{}'"
        self.run(sql.format(database))

    def emptied(self):
        """The URL of its database, with nothing in it. A new one would be hundreds of files."""
        self.run("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return self.url()


@contextmanager
def running(*, durable=False):
    # Each graph is dozens of files, and thousands take long to remove from a disk.
    memory = Path("/dev/shm")
    in_memory = not durable and memory.is_dir() and shutil.disk_usage(memory).free > 2**32
    with TemporaryDirectory(prefix="ontoc-postgres-", dir=memory if in_memory else None) as folder:
        server = Server(Path(folder), durable=durable)
        server.start()
        try:
            yield server
        finally:
            server.stop("immediate")


@contextmanager
def kept_in(folder):
    """A durable server whose data outlasts it."""
    folder.mkdir(exist_ok=True)
    server = Server(folder.absolute(), durable=True)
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
