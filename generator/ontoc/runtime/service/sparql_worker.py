"""A script that holds a copy of a graph and answers queries on it. `sparql.py` runs it.

Each message is a sign, a length and a body: `+` and `-` carry N-Triples, and `?` a query.
"""

import faulthandler
import json
import os
import re
import sys
from collections.abc import Iterable
from itertools import islice
from typing import Any

import pyoxigraph as ox

_MAX_ANSWER = 50_000_000
_FORM = re.compile(r"(?i)(?<![^\s>])(?:(?P<query>SELECT|ASK|CONSTRUCT|DESCRIBE)|INSERT|DELETE)\b")
_ONLY_QUERIES = "only SELECT, ASK, CONSTRUCT and DESCRIBE are run, and this is none: "


def _cell(term: object) -> dict[str, str]:
    if isinstance(term, ox.Literal):
        kind = {"xml:lang": term.language} if term.language else {"datatype": term.datatype.value}
        return {"type": "literal", "value": term.value, **kind}
    if isinstance(term, ox.NamedNode | ox.BlankNode):
        return {"type": "uri" if isinstance(term, ox.NamedNode) else "bnode", "value": term.value}
    return {"type": "triple", "value": str(term)}


def _calls_out(text: str, prefixes: dict[str, str]) -> bool:
    """Whether a query uses SERVICE, as its own parser would have it.

    The word is renamed wherever it stands. That harms no name, IRI or string, but a keyword.
    """
    escape = r"\\(?:u00|U000000)([4-7][0-9A-Fa-f])"
    plain = re.sub(escape, lambda m: c if (c := chr(int(m[1], 16))).isalpha() else m[0], text)
    mark = "x" + os.urandom(3).hex()

    def renamed(words: str) -> str:
        return re.sub("(?i)(s)(ervice)", rf"\1{mark}\2", words)

    try:
        ox.Store().query(renamed(plain), prefixes={renamed(k): v for k, v in prefixes.items()})
    except SyntaxError:
        return renamed(plain) != plain
    return False


def _answer(store: ox.Store, text: str, prefixes: dict[str, str], most: int) -> dict[str, Any]:
    if _calls_out(text, prefixes):
        return {"code": "forbidden", "cause": "it uses SERVICE, or else is not a valid query"}
    result = store.query(text, prefixes=prefixes)
    found: Iterable[Iterable[object]]
    if isinstance(result, ox.QueryBoolean):
        names, found = ["answer"], [[ox.Literal(bool(result))]]
    elif isinstance(result, ox.QuerySolutions):
        names, found = [variable.value for variable in result.variables], result
    else:
        names, found = ["subject", "predicate", "object"], result
    rows: list[dict[str, dict[str, str]]] = []
    size = 0
    for terms in islice(found, most + 1):
        row = {name: _cell(t) for name, t in zip(names, terms, strict=True) if t is not None}
        size += sum(len(cell["value"]) for cell in row.values())
        if len(rows) == most or size > _MAX_ANSWER:
            return {"variables": names, "rows": rows, "truncated": True}
        rows.append(row)
    return {"variables": names, "rows": rows, "truncated": False}


def _reply(store: ox.Store, request: dict[str, Any]) -> dict[str, Any]:
    # The engine never returns to Python in mid-query, and this timer needs it not to.
    faulthandler.dump_traceback_later(request["seconds"], exit=True)
    try:
        return _answer(store, request["text"], request["prefixes"], request["rows"])
    except SyntaxError as error:
        form = _FORM.search(request["text"])
        cause = ("" if form and form["query"] else _ONLY_QUERIES) + str(error)
        return {"code": "syntax", "cause": " ".join(cause.split())[:400]}
    except (OSError, RuntimeError, ValueError) as error:
        return {"code": "query", "cause": str(error)[:400]}
    finally:
        faulthandler.cancel_dump_traceback_later()


def main() -> None:
    store, source = ox.Store(), sys.stdin.buffer
    if sys.platform != "win32":
        import resource

        # With no descriptor left to open, no query could reach a socket or a file.
        resource.setrlimit(resource.RLIMIT_NOFILE, (3, 3))
    while head := source.readline():
        body = source.read(int(head[1:]))
        if head[:1] == b"?":
            print(json.dumps(_reply(store, json.loads(body))), flush=True)
        elif head[:1] == b"+":
            store.extend(ox.parse(body, ox.RdfFormat.TURTLE, lenient=True))
        else:
            for quad in ox.parse(body, ox.RdfFormat.TURTLE, lenient=True):
                store.remove(quad)


if __name__ == "__main__":
    main()
