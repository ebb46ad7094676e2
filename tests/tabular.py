"""Databases and workbooks for tests, and packages that are drafted from them."""

import importlib
import json
import sqlite3
from contextlib import closing

import psycopg
import pytest
import yaml

from tests.support import build_package, ontoc_command

ENGINES = ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)]


class Database:
    """A database as its owner uses it."""

    def __init__(self, url):
        self.url = url
        self.is_sqlite = url.startswith("sqlite")

    @classmethod
    def new(cls, engine, request, folder):
        if engine == "sqlite":
            return cls(f"sqlite:///{folder / 'rows.db'}")
        return cls(request.getfixturevalue("postgres").emptied())

    def connect(self):
        if self.is_sqlite:
            return closing(sqlite3.connect(self.url[len("sqlite:///") :], isolation_level=None))
        return psycopg.connect(self.url, autocommit=True)

    def run(self, script):
        with self.connect() as connection:
            connection.executescript(script) if self.is_sqlite else connection.execute(script)

    def rows(self, query):
        with self.connect() as connection:
            return connection.execute(query).fetchall()


def drafted(folder, *arguments):
    """Draft a project into a folder, and give its mapping."""
    result = ontoc_command("draft", *arguments, "-o", folder)
    assert result.exit_code == 0, result.output
    return yaml.safe_load((folder / "mapping.yaml").read_text())


def built(folder):
    return build_package(folder / "build", folder)


def tool(package, graph, name, role="reader", **arguments):
    """What a tool answers to a caller."""
    toolbox = importlib.import_module(f"{package.name}._runtime.server.toolbox")
    reply = toolbox.Toolbox(graph).call(name, arguments, graph.actor._replace(role=role))
    return json.loads(json.dumps(reply.content, default=float))


def workbook(path, **sheets):
    """Write rows as Excel does. A pair is a value with its number format."""
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for number, row in enumerate(rows, start=1):
            for column, value in enumerate(row, start=1):
                cell = sheet.cell(number, column, value[0] if isinstance(value, tuple) else value)
                if isinstance(value, tuple):
                    cell.number_format = value[1]
    book.save(path)
    return path
