"""The one way into a stored graph: authorise, validate, check, then write and log together."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterable
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, cast

from ..checking.facts import MemoryFacts
from ..checking.graphs import located
from ..checking.violations import Refused, Violation, errors
from ..errors import InputError, refusal
from ..search.indexer import Indexer, described, edition
from ..store.interface import Entry, Store
from ..store.opening import open_store
from ..values import iris
from ..values.forms import Json
from ..values.terms import Triple
from ..vocabulary import PACKAGE, vocabulary
from .access import Actor
from .edits import Edit
from .identity import unique
from .removals import settle
from .states import Aliases, Joined, Snapshot, links_in
from .tables import graph_tables
from .turns import Turns
from .verdicts import check_change, check_store
from .views import View, clipped, fault

if TYPE_CHECKING:
    from ..sources.live import Mapped

Result: TypeAlias = dict[str, Json]

AREA = "graph"
_LOGGED = 50
"""How many of a refusal's violations the log keeps in full."""


class Request(NamedTuple):
    """Who asks for a write, and on what terms."""

    actor: Actor
    action: str
    source: str | None = None
    """Where the facts come from."""
    dry_run: bool = False
    token: str | None = None
    """An idempotency key. A second request with it gets the result of the first."""
    digest: str = ""
    """Tells whether that second request is the same one."""
    closed: bool = False
    """Whether terms from outside the ontology are refused."""


@dataclass
class Receipt:
    """What came of a write. It is complete once the transaction has ended."""

    transaction: int | None = None
    """Its number in the log, unless it changed nothing or was a dry run."""
    warnings: list[Violation] = field(default_factory=list[Violation])
    result: Result = field(default_factory=dict[str, Json])
    replayed: bool = False


class Service:
    """An open store. Threads may share it, and take turns."""

    def __init__(
        self,
        location: str | os.PathLike[str],
        *,
        create: bool = True,
        read_only: bool = False,
        base: str | None = None,
    ) -> None:
        if base is not None and not iris.is_iri(base + "x"):
            raise refusal("usage", base, "this is not an IRI", "give one like https://example.org/")
        self.store: Store = open_store(location, create=create, read_only=read_only)
        self.indexer = Indexer(self.store)
        self._turns = Turns()
        self.lock = self._turns.lock
        self.outdated: list[Violation] = []
        """What no longer conforms, if this is the first time that this package opens the store."""
        self.settings: dict[str, str] = {}
        self.mapped: Mapped | None = None
        """The store with the live rows of its databases, if it has any. It then is `store` too."""
        self._mapping = ""
        self._edit: Edit | None = None
        self._aliases = "", Aliases(())
        try:
            self.adopt(base)
        except BaseException:
            self.store.close()
            raise

    def close(self) -> None:
        with self.lock:
            self.store.close()

    @property
    def allowed(self) -> Collection[str]:
        """The kinds of fault that this store takes for warnings."""
        return self.settings.get("allow", "").split()

    def adopt(self, base: str | None = None) -> None:
        """Record the package in a new store, and recheck one that another version wrote."""
        store, tables = self.store, graph_tables()
        own = {
            "ontology": tables["ontology"],
            "package": vocabulary().tables["name"],
            "version": import_module(PACKAGE).__version__,
            "fingerprint": tables["fingerprint"],
            "edition": edition(),
        } | ({"base": base} if base else {})
        with self.reading():
            if self.settings.get("ontology", own["ontology"]) != own["ontology"]:
                cause = f"this store is for the ontology <{self.settings['ontology']}>"
                fix = f"open it with {self.settings['package']}, or export it and load it here"
                raise refusal("other-ontology", store.location, cause, fix)
        store.migrate()
        if own.items() <= self.settings.items():
            return
        with store.reading() if store.read_only else store.writing(), self.reading():
            if any(self.settings.get(key) != own[key] for key in ("version", "fingerprint")):
                own["outdated"] = "yes"
                # The store has to open with a database down, or a mapping that no longer fits.
                with suppress(*[InputError] * bool(self.mapped)):
                    self.outdated = errors(self.check()) if store.last_number() else []
                    own["outdated"] = "yes" if self.outdated else ""
            own.setdefault("base", self.settings.get("base", f"urn:{own['package']}:"))
            for key in () if store.read_only else own:
                self.set(key, own[key])
            if not store.read_only:
                self.indexer.adopt(self.aliases())

    def note_repairs(self) -> None:
        """Record that a store which an upgrade left with violations has none any more."""
        with self.reading():
            is_outdated = self.settings.get("outdated") and self._has_the_store()
            if not is_outdated or self.store.read_only or errors(self.check()):
                return
        with self.lock, self.store.writing():
            self._read_settings()
            if self._has_the_store():
                self.set("outdated", "")

    def _has_the_store(self) -> bool:
        """Whether no process with another version of the ontology has since taken it over."""
        return bool(self.settings["fingerprint"] == graph_tables()["fingerprint"])

    def set(self, key: str, value: str) -> None:
        self.store.set(AREA, key, value)
        self.settings[key] = value

    def aliases(self) -> Aliases:
        stamp = self.settings.get("links", "none")
        if self._aliases[0] != stamp:
            self._aliases = stamp, Aliases.beside_known(self.store.same_as())
        return self._aliases[1]

    def note_links(self) -> None:
        """Have every process read the `owl:sameAs` links again."""
        self.set("links", unique())

    def check(self, advance: Callable[[int], object] = lambda _: None) -> list[Violation]:
        """The violations of the whole store."""
        with self.reading():
            aliases, is_mapped = self.aliases(), bool(self.mapped)
            return check_store(self.store, aliases, self.allowed, advance, is_mapped=is_mapped)

    def faults(self, nodes: Iterable[str]) -> list[Violation]:
        """How the database rows behind some entities break the ontology at this moment."""
        with self.reading():
            return self.mapped.faults(nodes, self.aliases()) if self.mapped else []

    def _read_settings(self) -> None:
        self.settings = self.store.settings(AREA)
        if (mapping := self.settings.get("mapping", "")) != self._mapping:
            from ..sources.live import Mapped

            own = self.mapped.disconnected() if self.mapped else self.store
            self.mapped = Mapped(own) if mapping else None
            self.store, self._mapping = cast("Store", self.mapped or own), mapping

    @contextmanager
    def reading(self) -> Generator[View, None, None]:
        """One state of the graph. Inside a transaction, it shows that one's changes."""
        with self.lock, self.store.reading():
            self._read_settings()
            edit = self._edit
            yield View(edit.facts() if edit else Joined(Snapshot(self.store), self.aliases()))

    @property
    def is_editing(self) -> bool:
        """Whether this thread is inside a transaction."""
        with self.lock:
            return self._edit is not None

    @contextmanager
    def editing(self, request: Request) -> Generator[tuple[Edit, Receipt], None, None]:
        """A transaction, which is checked when it ends and raises `Refused` if it fails.

        Inside another one it is a part of that, and is checked when that ends.
        """
        receipt = Receipt()
        with self.lock:
            if self._edit:
                if request.dry_run or request.source or request.token:
                    raise RuntimeError(
                        "a dry run, a source or a key belongs to a whole transaction"
                    )
                with self._edit.attempt():
                    yield self._edit, receipt
                return
            marks: list[tuple[str | None, int]] = []
            with self.writing(request, marks):
                edit = Edit(
                    self.store, self.aliases(), self.settings["base"], closed=request.closed
                )
                edit.marks, self._edit = marks, edit
                try:
                    receipt.replayed = self._replay(request, receipt)
                    yield edit, receipt
                    if not receipt.replayed:
                        receipt.warnings = self.judge(edit)
                        if not request.dry_run:
                            receipt.transaction = self._commit(request, edit, receipt.result)
                finally:
                    self._edit = None

    @contextmanager
    def writing(
        self, request: Request, marks: list[tuple[str | None, int]]
    ) -> Generator[None, None, None]:
        """The store's transaction for a request that is allowed. A refusal is logged."""
        if self.store.read_only:
            hint = "open it without read-only, as a user who may write to it"
            raise Refused([fault("read-only", "", "this graph is open for reading only", hint)])
        with self.lock:
            try:
                request.actor.require("writer", "write")
                with self._turns.writing(self.store):
                    self._read_settings()
                    if not self._has_the_store():
                        cause = f"version {self.settings['version']} has since taken over the store"
                        raise refusal("outdated", self.store.location, cause, "start again")
                    yield
            except Refused as refused:
                if not request.dry_run:
                    self._log_refusal(request, errors(refused.violations), marks)
                raise

    def judge(self, edit: Edit) -> list[Violation]:
        """The warnings on an edit as it stands. If it has errors, it raises them all."""
        settle(edit)
        draft = edit.draft
        if self.mapped and (foreign := self.mapped.not_ours(draft)):
            raise Refused(foreign)
        changed = [*draft.added.values(), *draft.removed.values()]
        found = check_change(self.store, edit.before, edit.facts(), changed, self.allowed)
        # A value that could not be read is missing too, and one report of it is enough.
        told = {(each.entity, each.path) for each in edit.faults}
        found = [*edit.faults, *(each for each in found if (each.entity, each.path) not in told)]
        if errors(found):
            raise Refused(_as_the_caller_knows(found, edit))
        return found

    def _replay(self, request: Request, receipt: Receipt) -> bool:
        earlier = request.token and self.store.entry_with(request.actor.name, request.token)
        if not earlier:
            return False
        if earlier.details["request"] != request.digest:
            message = f"transaction {earlier.number} used this idempotency key for another call"
            hint = "give each call a key of its own"
            raise Refused([fault("idempotency", "", message, hint, value=request.token)])
        result = earlier.details["result"]
        receipt.transaction, receipt.result = earlier.number, cast("Result", result)
        return True

    def _commit(self, request: Request, edit: Edit, result: Result) -> int | None:
        added, removed = list(edit.draft.added.values()), list(edit.draft.removed.values())
        if not added and not removed and not request.token:
            return None
        details: Result = {
            "subjects": list(dict.fromkeys(triple[0] for triple in (*added, *removed))),
            "added": len(added),
            "removed": len(removed),
            "created": dict(edit.created),
            "marks": [mark for _, mark in edit.marks],
        }
        if request.token:
            details |= {"request": request.digest, "result": result}
        number = self.log(request, details)
        before = self.aliases()
        self.store.change(number, added, removed)
        if links_in(added) or links_in(removed):
            self.note_links()
        self.indexer.follow(described((*added, *removed)), before, self.aliases())
        return number

    def log(self, request: Request, details: Result, *, accepted: bool = True) -> int:
        number = self.store.last_number() + 1
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        what = request.actor.name, request.action, request.source
        token = request.token if accepted else None
        self.store.append(Entry(number, now, *what, accepted, token, details))
        return number

    def _log_refusal(
        self, request: Request, violations: list[Violation], marks: list[tuple[str | None, int]]
    ) -> None:
        at_fault = {each.path for each in violations} - {None}
        details: Result = {
            "violations": [clipped(each) for each in violations[:_LOGGED]],
            "codes": dict(Counter(each.code for each in violations)),
            "marks": [mark for path, mark in marks if path not in at_fault],
        }
        # On a full disk, the caller still needs to hear why the write was refused.
        with suppress(InputError), self._turns.writing(self.store):
            self.log(request, details, accepted=False)


def _as_the_caller_knows(violations: list[Violation], edit: Edit) -> list[Violation]:
    """The nodes of a refused edit never come to be, so each goes by the caller's own label."""
    added: list[Triple] = list(edit.draft.added.values())
    labels = edit.minted | {node: label for label, node in edit.labels.items()}
    labels = {node: label for node, label in labels.items() if not edit.before.outgoing(node)}

    def reworded(text: str) -> str:
        for node in sorted((node for node in labels if node in text), key=len, reverse=True):
            text = text.replace(node, labels[node])
        return text

    return [
        each._replace(
            entity=labels.get(each.entity, each.entity),
            value=each.value and labels.get(each.value, each.value),
            message=reworded(each.message),
            hint=reworded(each.hint),
        )
        for each in located(violations, MemoryFacts(added), vocabulary())
    ]
