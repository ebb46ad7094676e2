"""A real package index on loopback."""

import socket
import subprocess
import sys
import time
from base64 import b64encode
from contextlib import contextmanager
from hashlib import sha1

CREDENTIALS = {"ONTOC_INDEX_USERNAME": "publisher", "ONTOC_INDEX_PASSWORD": "for-tests-only"}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def package_index(folder, guarded="update"):
    """The address of a pypiserver that holds `folder`, and never refers to another index."""
    user, password = CREDENTIALS.values()
    users = folder.with_suffix(".htpasswd")
    users.write_text(f"{user}:{{SHA}}{b64encode(sha1(password.encode()).digest()).decode()}\n")
    folder.mkdir(exist_ok=True)
    port = free_port()
    options = ["-i", "127.0.0.1", "-p", port, "-P", users, "-a", guarded, "--disable-fallback"]
    command = [sys.executable, "-m", "pypiserver", "run", *map(str, options), str(folder)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if server.poll() is not None or not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.05)
            assert server.poll() is None, "pypiserver did not start"
            yield f"http://127.0.0.1:{port}/simple/"
        finally:
            server.terminate()
