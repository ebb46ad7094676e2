"""Read-only SPARQL, over a copy of the graph in a process that can be stopped."""

import json
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import IO, NamedTuple

from ..checking.sparql import is_strict_iri
from ..errors import refusal
from ..store.interface import Entry
from ..values.terms import Triple
from ..vocabulary import vocabulary
from .exporting import pieces
from .outbox import changes
from .pipeline import Service

SECONDS, MAX_SECONDS = 10.0, 600.0
ROWS = 10_000
MAX_QUERY = 100_000


class Answer(NamedTuple):
    """The rows of a SELECT, the triples of a CONSTRUCT, or one row `{"answer": ...}` for an ASK.

    Each value is as SPARQL's JSON results have it: `type`, `value`, `datatype`, `xml:lang`.
    """

    variables: list[str]
    rows: list[dict[str, dict[str, str]]]
    truncated: bool


class Sparql:
    """The first query copies the graph. Later ones copy only what has changed."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._lock = Lock()
        self._worker: subprocess.Popen[bytes] | None = None
        self._last: list[Entry] = []
        """The latest entry of the log that the copy has had, if there is one."""

    def query(self, text: str, *, seconds: float = SECONDS, rows: int = ROWS) -> Answer:
        if not 0 < seconds <= MAX_SECONDS:
            raise refusal(
                "usage", "the time limit", f"it is above 0, and at most {MAX_SECONDS:g} s"
            )
        if len(text) > MAX_QUERY:
            raise refusal("too-large", "query", f"it has more than {MAX_QUERY:,} characters")
        if self._service.is_editing:
            raise RuntimeError("SPARQL sees only what is committed, so ask after the transaction")
        declared = vocabulary().tables["prefixes"].items()
        prefixes = {name: iri for name, iri in declared if is_strict_iri(iri)}
        request = json.dumps({"text": text, "prefixes": prefixes, "seconds": seconds, "rows": rows})
        with self._lock:
            line = b""
            try:
                with suppress(BrokenPipeError):
                    into, out = self._caught_up()
                    _send(into, b"?", request.encode())
                    into.flush()
                    line = out.readline()
            finally:
                status = None if line else self.close()
        if status == 1:
            fix = "make it narrower, or give it more time"
            raise refusal("timeout", "query", f"it ran for more than {seconds:g} seconds", fix)
        if not line:
            raise refusal("too-large", "query", "it nests too deeply, or needs too much memory")
        reply = json.loads(line)
        if "code" in reply:
            raise refusal(reply["code"], "query", reply["cause"])
        return Answer(**reply)

    def _caught_up(self) -> tuple[IO[bytes], IO[bytes]]:
        with self._service.reading():
            store, place = self._service.store, self._last[0].number if self._last else 0
            if self._last and list(store.entries(place - 1, 1)) != self._last:
                self.close()  # The store was restored, and has not had all that the copy has.
            is_new = self._worker is None
            self._worker = worker = self._worker or _start()
            into, out = worker.stdin, worker.stdout
            assert into and out

            def copy(sign: bytes, triples: Iterable[Triple]) -> None:
                for piece in pieces(triples):
                    _send(into, sign, piece)

            if is_new:
                copy(b"+", vocabulary().known_triples())
                copy(b"+", store.triples())
            for step in () if is_new else changes(store, place):
                copy(b"-", step.removed)
                copy(b"+", step.present)
            self._last = list(store.entries(store.last_number() - 1, 1))
        return into, out

    def close(self) -> int | None:
        """End the process, if there is one, and give its exit status."""
        worker, self._worker = self._worker, None
        if worker is None:
            return None
        with suppress(subprocess.TimeoutExpired, BrokenPipeError):
            worker.communicate(timeout=1)
        worker.kill()
        return worker.wait()


def _start() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("sparql_worker.py"))]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)


def _send(pipe: IO[bytes], kind: bytes, body: bytes) -> None:
    pipe.write(b"%s%d\n%s" % (kind, len(body), body))
