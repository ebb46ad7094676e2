"""`Graph`: a stored graph that refuses invalid writes, with the types of its ontology."""

import io
import os
import warnings
from collections.abc import Collection, Generator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeAlias, TypeVar, cast, overload

from .checking.violations import Refused, Violation, errors
from .errors import refusal, require
from .lazy import unfollowed
from .models.entity import Entity
from .models.properties import Property
from .queries import Query, entity_at, native
from .rules.investigation import DEPTH, SIZE, Investigation, investigate
from .service import (
    audit,
    exporting,
    loading,
    moving,
    outbox,
    reindexing,
    removals,
    searching,
)
from .service.access import ROLES, Actor, Role, local_user
from .service.edits import Edit
from .service.identity import digest
from .service.pipeline import Receipt, Request, Result, Service
from .service.sparql import ROWS, SECONDS, Answer, Sparql
from .service.views import fault, refuse
from .tools.calls import Change
from .values import iris
from .values.forms import Document, Json
from .values.refs import Ref
from .vocabulary import vocabulary

if TYPE_CHECKING:
    from .sources.live import Synced
    from .trees.models import DocumentModel

E = TypeVar("E", bound=Entity)
V = TypeVar("V")
Place: TypeAlias = str | os.PathLike[str]


class Graph:
    """A graph in a SQLite file, at a `postgresql://` URL, or in memory if none is named.

    Each write is checked against the state that it would produce, and raises `Refused` with
    all its violations. One that returns is on the disk. New IRIs begin with `base`.
    """

    def __init__(
        self,
        store: Place = ":memory:",
        *,
        actor: str | None = None,
        role: Role = "admin",
        read_only: bool = False,
        base: str | None = None,
    ) -> None:
        if role not in ROLES:
            raise refusal("usage", role, f"the roles are {', '.join(ROLES)}")
        self.service = Service(store, read_only=read_only, base=base)
        self.actor = Actor(actor or local_user(), role)
        self._sparql = Sparql(self.service)
        if outdated := self.service.outdated:
            message = f"{len(outdated):,} violations under this version of the ontology"
            place = self.service.store.location
            warnings.warn(f"{place} has {message}: see Graph.validate()", stacklevel=2)

    def close(self) -> None:
        self._sparql.close()
        self.service.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Writing

    @contextmanager
    def transaction(
        self, *, source: str | None = None, dry_run: bool = False
    ) -> Generator[Receipt, None, None]:
        """Make the writes in a block one. They are checked together, when it ends."""
        request = Request(self.actor, "transaction", source, dry_run)
        with self.service.editing(request) as (_, receipt):
            yield receipt

    @contextmanager
    def _edit(self, action: str) -> Generator[Edit, None, None]:
        with self.service.editing(Request(self.actor, action)) as (edit, _):
            yield edit

    @overload
    def add(self, entity: E, *, idempotency_key: str | None = None) -> Ref[E]: ...
    @overload
    def add(
        self, entity: "Document | DocumentModel", *, idempotency_key: str | None = None
    ) -> Ref[Entity]: ...
    def add(
        self, entity: "Entity | Document | DocumentModel", *, idempotency_key: str | None = None
    ) -> Ref[Entity]:
        """Create an entity, from a model or a document. Adding it again changes nothing."""
        document = _document(entity)
        same = digest(repr(sorted(document.items()))) if idempotency_key else ""
        request = Request(self.actor, "add", token=idempotency_key, digest=same)
        with self.service.editing(request) as (edit, receipt):
            if not receipt.replayed:
                receipt.result = {"id": edit.create(document).id}
        return Ref(str(receipt.result["id"]))

    def update(self, entity: "Entity | Document | DocumentModel") -> None:
        """Give the entity with this id these types and values, and no others."""
        with self._edit("update") as edit:
            edit.replace(_document(entity))

    def set(self, ref: Ref[Entity], property: Property[V], *values: V) -> None:
        """Replace the values of one property."""
        with self._edit("set") as edit:
            edit.update(ref, property.iri, values)

    def link(self, ref: Ref[Entity], property: Property[V], value: V) -> None:
        """Add a value: a reference or a literal."""
        with self._edit("link") as edit:
            edit.link(ref, property.iri, value)

    def unlink(self, ref: Ref[Entity], property: Property[V], value: V) -> None:
        with self._edit("unlink") as edit:
            edit.unlink(ref, property.iri, value)

    def apply(self, change: Change) -> None:
        """Store what a `link_` or an `update_` tool returned."""
        with self._edit("apply") as edit:
            write = edit.update if change.replaces else edit.link
            write(change.subject, change.property, change.values)

    def add_type(self, ref: Ref[Entity], model: type[E]) -> Ref[E]:
        with self._edit("add_type") as edit:
            return Ref(edit.retype(ref, [model.class_iri], []).id)

    def remove_type(self, ref: Ref[Entity], model: type[Entity]) -> None:
        with self._edit("remove_type") as edit:
            edit.retype(ref, [], [model.class_iri])

    def delete(self, ref: Ref[Entity], *, detach: bool = False) -> None:
        """Remove an entity. The links to it refuse that, unless `detach` removes them too."""
        with self._edit("delete") as edit:
            removals.delete(edit, ref, detach=detach)

    def merge(self, keep: Ref[E], duplicate: Ref[Entity]) -> Ref[E]:
        """Make two entities one, with the facts of both. The duplicate's id goes on resolving."""
        with self._edit("merge") as edit:
            return Ref(removals.merge(edit, keep, duplicate).id)

    def revert(self, transaction: int) -> None:
        """Undo a transaction, by a new one that is checked like any other."""
        with self._edit("revert") as edit:
            removals.revert(edit, transaction, self.actor)

    def load(
        self,
        *files: Place,
        default_class: str | None = None,
        contexts: Mapping[str, Path] | None = None,
        allow: Collection[str] = (),
        mapping: Place | None = None,
        source: str | None = None,
        dry_run: bool = False,
    ) -> loading.Loaded:
        """Add files of RDF, JSON-LD, JSON, JSON Lines or YAML: all of them, or nothing.

        CSV and Excel files are read through a `mapping`.
        """
        paths = [Path(file) for file in files]
        request = Request(self.actor, "load", source or loading.source_of(paths), dry_run)
        return loading.load(
            self.service,
            request,
            paths,
            default_class=default_class,
            contexts=contexts,
            allow=allow,
            mapping=Path(mapping) if mapping else None,
        )

    # Reading

    @overload
    def get(self, ref: Ref[E]) -> E: ...
    @overload
    def get(self, ref: str) -> Entity: ...
    @overload
    def get(self, ref: str, model: type[E]) -> E: ...
    def get(self, ref: str, model: type[Entity] | None = None) -> Entity:
        """An entity with its stated facts. If a model is named, it has to be an instance."""
        with self.service.reading() as view:
            node = view.find(ref)
            if model and not view.inferred.is_a(node, model.class_iri):
                refuse(fault("class", node, f"it is no {model.__name__}", "name its own class"))
            if faults := errors(self.service.faults([node])):
                raise Refused(faults)
            entity = entity_at(view, node)
            return (
                entity_at(view, node, model) if model and not isinstance(entity, model) else entity
            )

    def document(self, ref: str) -> dict[str, Json]:
        """An entity as JSON. This also reads one that no longer conforms."""
        with self.service.reading() as view:
            return view.document(view.find(ref))

    def __contains__(self, ref: str) -> bool:
        with self.service.reading() as view:
            return bool(view.facts.outgoing(view.facts.aliases.resolve(vocabulary().expand(ref))))

    def query(self, model: type[E], *, known: bool = False) -> Query[E]:
        """The entities of a class: with `known`, the ontology's own individuals too."""
        return Query(self.service, model, known=known)

    def values(self, ref: Ref[Entity], property: Property[V]) -> list[V]:
        """The stated values, and those that inverses, sub-properties and chains supply."""
        with self.service.reading() as view:
            found = view.inferred.values(view.find(ref), property.iri)
            return [native(view, property.iri, term) for term in found]

    def traverse(
        self, ref: Ref[Entity], property: Property[Ref[E]], *, depth: int = 1
    ) -> list[Ref[E]]:
        """The entities that a property leads to in up to `depth` steps, nearest first."""
        return cast("list[Ref[E]]", self._walk(ref, [property.iri], depth))

    def referrers(
        self, ref: Ref[Entity], property: Property[V], *, depth: int = 1
    ) -> list[Ref[Entity]]:
        """The same against the direction of the property."""
        return self._walk(ref, [iris.inverse(property.iri)], depth)

    def neighbours(self, ref: Ref[Entity], *, depth: int = 1) -> list[Ref[Entity]]:
        """The same along any link, either way."""
        return self._walk(ref, [], depth)

    def _walk(self, ref: str, paths: Sequence[str], depth: int) -> list[Ref[Entity]]:
        with self.service.reading() as view:
            return [Ref(node) for node, _ in view.walk(view.find(ref), paths, depth)]

    def investigate(
        self, ref: str, *, depth: int = DEPTH, size: int = SIZE, relations: Sequence[str] = ()
    ) -> Investigation:
        """What each rule of an entity's classes says of it, and the evidence around it."""
        return investigate(self.service, ref, depth=depth, size=size, relations=relations)

    def sparql(self, query: str, *, seconds: float = SECONDS, rows: int = ROWS) -> Answer:
        """Ask of the stated facts that are committed. The ontology's prefixes are declared."""
        return self._sparql.query(query, seconds=seconds, rows=rows)

    def search(
        self,
        text: str,
        of: type[Entity] | str | None = None,
        *,
        kinds: Collection[str] = (),
        limit: int = 10,
    ) -> searching.Found:
        """Find entities, classes and rules by id, name, keyword or meaning."""
        return searching.search(self.service, text, of_class=_class(of), kinds=kinds, limit=limit)

    def resolve(self, name: str, of: type[Entity] | str | None = None) -> searching.Found:
        """The entity or the term that has a name is the `match`. If in doubt, there is none."""
        return searching.resolve(self.service, name, of_class=_class(of))

    def duplicates(self, entity: Entity | Document | Ref[Entity]) -> list[searching.Hit]:
        """The entities that one is likely the same as, whether it is stored yet or not."""
        given = entity if isinstance(entity, str) else _document(entity)
        return searching.duplicates_of(self.service, given)

    def faults(self, ref: str) -> list[Violation]:
        """How the database rows behind an entity break the ontology at this moment."""
        with self.service.reading() as view:
            return self.service.faults([view.find(ref)])

    def history(self, ref: str) -> list[audit.Fact]:
        """Each fact that an entity has had: who wrote it, when, and from what source."""
        return audit.history(self.service, ref)

    # Looking after the store

    def validate(self) -> list[Violation]:
        """The violations of all that is stored. Only a new ontology version brings errors."""
        return self.service.check()

    def audit(self, *, since: int = 0, actor: str | None = None) -> Result:
        """Entities created, violations met and repaired, and failures left."""
        self.actor.require("admin", "read the audit")
        return audit.audit(self.service, since=since, actor=actor)

    def health(self, *, quick: bool = False) -> Result:
        return audit.health(self.service, quick=quick)

    @overload
    def export(self, *, syntax: str = "turtle") -> str: ...
    @overload
    def export(self, file: Place, *, syntax: str | None = None) -> None: ...
    def export(self, file: Place | None = None, *, syntax: str | None = None) -> str | None:
        """Write a file, in the syntax that its suffix names, or else return the text."""
        if file is not None:
            exporting.export_file(self.service, Path(file), syntax)
            return None
        exporting.export(self.service, output := io.BytesIO(), syntax or "turtle")
        return output.getvalue().decode()

    def reindex(self, model: Place | None = None, *, vectors: bool = True) -> None:
        """Rebuild the search indexes aside, and switch to them. This may download a model."""
        reindexing.reindex(self.service, self.actor, os.fspath(model or ""), vectors=vectors)

    def backup(self, file: Place) -> None:
        """Copy the store to a new SQLite file, while others go on writing."""
        self.actor.require("admin", "make a backup")
        moving.backup(self.service, Path(file))

    def sync_databases(self, mapping: Place | None = None) -> "Synced":
        """Bring the index of the mapped databases up to date. A `mapping` is remembered."""
        require("sqlalchemy", "sql")
        sync = unfollowed("sources.syncing").sync
        return cast("Synced", sync(self.service, self.actor, Path(mapping) if mapping else None))

    def sync(self, endpoint: str, *, graph: str | None = None) -> int:
        """Send a SPARQL update endpoint what it has not had, and return how many facts that was."""
        self.actor.require("admin", "publish")
        return outbox.sync(self.service, endpoint, graph)


def _class(of: type[Entity] | str | None) -> str | None:
    return of.class_iri if isinstance(of, type) else of


def _document(entity: "Entity | Document | DocumentModel") -> Document:
    return entity if isinstance(entity, Mapping) else entity.to_document()
