"""What PostgreSQL's errors mean to a user."""

import psycopg
from psycopg import errors

from ...errors import InputError, refusal
from ..database import busy


def _said(error: psycopg.Error) -> str:
    """Only the first line: the others may quote data, or list each address that was tried."""
    line = error.diag.message_primary or str(error).strip().partition("\n")[0]
    return " ".join(line.rpartition("FATAL:")[2].removeprefix("connection failed:").split())


def unreachable(error: psycopg.Error, location: str) -> InputError:
    """An attempt to connect gives no error code, so the server's words are all there is."""
    said = _said(error)
    if said.startswith("database") and said.endswith("does not exist"):
        return refusal("no-store", location, said, "make it with `createdb`, or name another")
    if any(word in said for word in ("password", "role ", "pg_hba.conf", "permission denied")):
        fix = "check the user, and the password in the URL, in PGPASSWORD or in ~/.pgpass"
        return refusal("store-denied", location, said, fix)
    fix = "see that the server runs, and that the host and the port are right"
    return refusal("store-unreachable", location, said, fix)


def lost(error: psycopg.Error, location: str, *, in_doubt: bool) -> InputError:
    cause = f"the connection was lost ({_said(error)})"
    fix = "nothing was written: try again"
    if in_doubt:
        fix = "the write may have been kept: send it again, with the same idempotency key or id"
    return refusal("store-unreachable", location, cause, fix)


def failure(error: psycopg.Error, location: str) -> InputError:
    match error:
        case errors.LockNotAvailable():
            return busy(location)
        case errors.DeadlockDetected() | errors.SerializationFailure() | errors.QueryCanceled():
            code, fix = "store-busy", "nothing was written: try again"
        case errors.InsufficientPrivilege():
            code = "store-denied"
            fix = "connect as a role that has this right, or have the database's owner grant it"
        case errors.ReadOnlySqlTransaction():
            code, fix = "read-only", "connect to the primary server, as a role that may write"
        case errors.DiskFull() | errors.IoError() | errors.OutOfMemory():
            code, fix = "store-full", "make room and try again; all that was acknowledged is kept"
        case errors.DataCorrupted() | errors.IndexCorrupted():
            code, fix = "store-damaged", "restore it from a backup"
        case _:
            code, fix = "store-unusable", ""
    return refusal(code, location, _said(error), fix)
