"""Any text in PostgreSQL, whose own cannot hold a NUL.

U+0000 is kept as U+0001 twice, and U+0001 as itself and U+0002. That leaves the order of texts.
"""

from typing import Any

from psycopg import postgres
from psycopg.abc import Buffer
from psycopg.adapt import AdaptersMap, Dumper, Loader
from psycopg.types.numeric import Int8Dumper


def _encoded(text: str) -> bytes:
    return text.encode().replace(b"\1", b"\1\2").replace(b"\0", b"\1\1")


def _element(value: str | int | bytes | None) -> str:
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    if isinstance(value, int):
        return f"{value:d}"
    return "NULL" if value is None else _element("\\x" + value.hex())


class _TextDumper(Dumper):
    oid = postgres.types["text"].oid

    def dump(self, obj: str) -> bytes:
        return _encoded(obj)


class _ListDumper(Dumper):
    """An array of one type, which the query tells. psycopg's own takes ten times as long."""

    def dump(self, obj: list[Any]) -> bytes:
        return _encoded("{" + ",".join(map(_element, obj)) + "}")


class _TextLoader(Loader):
    def load(self, data: Buffer) -> str:
        text = str(data, "utf-8")
        return text.replace("\1\1", "\0").replace("\1\2", "\1") if "\1" in text else text


ADAPTERS = AdaptersMap(postgres.adapters)
ADAPTERS.register_dumper(str, _TextDumper)
ADAPTERS.register_dumper(list, _ListDumper)
ADAPTERS.register_loader("text", _TextLoader)
# By default a number's size sets its type, and a statement is prepared again for each.
ADAPTERS.register_dumper(int, Int8Dumper)
