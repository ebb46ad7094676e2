"""Downloads what an ontology imports. No other part of the compiler uses the network."""

import re
import time
from collections.abc import Callable, Sequence
from email.message import Message
from http.client import HTTPException
from pathlib import Path
from typing import NoReturn
from urllib import request
from urllib.error import URLError
from urllib.parse import quote, urljoin

from .. import __version__
from ..runtime.errors import Diagnostic, InputError, refusal
from ..runtime.files.rdf import RdfReader, looks_like_json, looks_like_xml, owl_syntax
from ..runtime.files.text import decode
from ..runtime.files.trees import parse_json
from .catalogs import CATALOG
from .downloads import Downloads
from .imports import Library, MissingContext
from .sources import is_tree
from .syntaxes.documents import read_document
from .trees import is_rdf

MAX_BYTES = 512 * 2**20
MAX_FILES = 1_000
MAX_SECONDS = 600
"""How long one download may take, and 30 seconds of that in silence."""

_ONTOLOGY = (
    "text/turtle, application/rdf+xml;q=0.9, application/n-triples;q=0.8, "
    "application/ld+json;q=0.7, */*;q=0.1"
)
_CONTEXT = "application/ld+json, application/json;q=0.9"
_BY_HAND = f"save a copy in the imports folder, and list it in {CATALOG} if it has another IRI"
_SUFFIXES = {"functional": ".ofn", "Manchester": ".omn", "OBO": ".obo", None: ".ttl"}


def fetch(
    sources: Sequence[Path], folders: Sequence[Path], saved: Callable[[str, Path], None]
) -> None:
    """Download each import and context that no local file holds, into the first of `folders`."""
    for source in sources:
        if is_tree(source) and not is_rdf(source):
            cause = "only the imports of RDF and OWL, and JSON-LD's contexts, are fetched"
            fix = "save what this schema refers to beside it, or in a folder for --imports"
            raise refusal("wrong-kind", source, cause, fix)
    downloads = Downloads(folders[0])
    failed: dict[str, Diagnostic] = {}
    fetched: set[str] = set()
    while True:
        try:
            unresolved = Library(sources, folders).load().unresolved
            wanted = {
                iri: _ONTOLOGY for iri, why in unresolved.items() if why.code == "missing-import"
            }
        except MissingContext as missing:
            unresolved, wanted = {missing.url: missing.diagnostics[0]}, {missing.url: _CONTEXT}
        wanted = {url: accept for url, accept in wanted.items() if url not in fetched}
        if not wanted:
            break
        if len(fetched) + len(wanted) > MAX_FILES:
            raise refusal("too-large", sources[0], f"it imports more than {MAX_FILES:,} files")
        for url, accept in wanted.items():
            fetched.add(url)
            try:
                base, data = _download(url, accept)
                saved(url, downloads.save(url, data, _suffix(url, base, data, accept), base))
            except InputError as error:
                failed[url] = error.diagnostics[0]
    if problems := {**unresolved, **failed}:
        raise InputError(*problems.values())


def _download(url: str, accept: str, hops: int = 1) -> tuple[str, bytes]:
    """The URL that answered, and its content."""
    if not url.lower().startswith(("http://", "https://")):
        raise refusal("fetch", url, "only http and https are downloaded", _BY_HAND)
    # Only these handlers: an import must not be able to name a local file, even by a redirect.
    opener = request.OpenerDirector()
    handlers = (request.HTTPHandler, request.HTTPSHandler, request.HTTPRedirectHandler)
    failures = (request.HTTPDefaultErrorHandler, request.HTTPErrorProcessor, request.UnknownHandler)
    for handler in (request.ProxyHandler, *handlers, *failures):
        opener.add_handler(handler())
    headers = {"Accept": accept, "User-Agent": f"ontoc/{__version__}"}
    address = quote(url.partition("#")[0], safe="%/:=&?~+!$,;'@()*[]")
    chunks, size, deadline = list[bytes](), 0, time.monotonic() + MAX_SECONDS
    try:
        with opener.open(request.Request(address, headers=headers), timeout=30) as response:
            if (
                hops
                and accept == _CONTEXT
                and (other := _alternate(response.headers, response.url))
            ):
                return _download(other, accept, hops - 1)
            expected = int(response.headers.get("Content-Length") or 0)
            while max(size, expected) <= MAX_BYTES and (chunk := response.read1(2**20)):
                chunks.append(chunk)
                size += len(chunk)
                if time.monotonic() > deadline:
                    raise TimeoutError(f"it took more than {MAX_SECONDS} seconds")
    except InputError:
        raise
    except (OSError, HTTPException, ValueError) as error:
        reason = error.reason if type(error) is URLError else error
        cause = f"it could not be downloaded: {' '.join(str(reason).split())}"
        raise refusal("fetch", url, cause, _BY_HAND) from None
    if max(size, expected) > MAX_BYTES:
        raise refusal("too-large", url, f"it is larger than {MAX_BYTES // 2**20} MB")
    if size < expected:
        raise refusal("fetch", url, "the download broke off", "run `ontoc fetch` again")
    return response.url, b"".join(chunks)


def _alternate(headers: Message, base: str) -> str | None:
    """The context that a web page points to, as schema.org's does."""
    if "json" in headers.get_content_type():
        return None
    links = re.findall(r"<([^>]*)>([^<]*)", ", ".join(headers.get_all("Link", [])))
    found = (target for target, about in links if "alternate" in about and "ld+json" in about)
    return next((urljoin(base, target) for target in found), None)


def _suffix(url: str, base: str, data: bytes, accept: str) -> str:
    """The ending for a download's file. It raises if it is no ontology, such as a web page."""
    try:
        if accept == _CONTEXT:
            tree = parse_json(decode(data, url), url)
            if not (isinstance(tree, dict) and "@context" in tree):
                raise refusal("fetch", url, "it has no @context")
            return ".jsonld"
        if not sum(1 for _ in read_document(data, Path("download"), RdfReader(_no_context), base)):
            raise refusal("fetch", url, "it holds no triples")
    except MissingContext:
        pass  # It is fetched next, and then the file is read in full.
    except InputError as error:
        cause = f"what the server sent is unusable: {error.diagnostics[0].cause}"
        raise refusal("fetch", url, cause, _BY_HAND) from None
    if looks_like_json(data):
        return ".jsonld"
    return ".owl" if looks_like_xml(data) else _SUFFIXES[owl_syntax(data)]


def _no_context(url: str) -> NoReturn:
    raise MissingContext(url)
