"""A store's URL: how to connect, which schema to use, and what may be shown of it."""

import re
from typing import NamedTuple
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict

from ...errors import InputError, refusal

_URL = re.compile(r"[\w+]+://((?:[^@/]*@)?[^@?]*)(?:\?(.*))?").fullmatch
_SCHEMA = re.compile(r"(?!pg_)[A-Za-z0-9_-]{1,63}").fullmatch


class Address(NamedTuple):
    options: dict[str, str]
    """What libpq is given. They may hold a password."""
    schema: str | None
    shown: str


def address_of(url: str) -> Address:
    if not (parts := _URL(url)) or "\0" in url:
        raise _malformed()
    given = parts[2].split("&") if parts[2] else []
    schemas = [unquote(each[7:]) for each in given if each.startswith("schema=")]
    rest = "&".join(each for each in given if not each.startswith("schema="))
    try:
        parsed = conninfo_to_dict(f"postgresql://{parts[1]}?{rest}")
    except (psycopg.Error, UnicodeError):
        raise _malformed() from None
    options = {key: str(value) for key, value in parsed.items()}
    user, host, port, name = (options.get(key, "") for key in ("user", "host", "port", "dbname"))
    if port.strip(",0123456789"):
        raise _malformed()
    shown = f"postgresql://{user}{'@' * bool(user)}{host}{':' * bool(port)}{port}/{name}"
    if len(schemas) > 1 or not all(map(_SCHEMA, schemas)):
        fix = "name one schema, of up to 63 letters, digits, _ and -"
        raise refusal("usage", shown, "its `schema` cannot be used", fix)
    schema = schemas[0] if schemas else None
    return Address(options, schema, f"{shown}?schema={schema}" if schema else shown)


def _malformed() -> InputError:
    """It quotes nothing, for any part of a URL that is misread may be of its password."""
    fix = (
        "write postgresql://USER:PASSWORD@HOST:PORT/NAME, then any of libpq's parameters "
        "or `schema` after a ?; in a password, @ is %40, / is %2F and % is %25"
    )
    return refusal("usage", "the store's URL", "it cannot be read", fix)
