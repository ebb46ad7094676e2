"""The changes that one transaction can make. None is stored until all have been checked."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple, TypeAlias
from zlib import crc32

from ..checking.facts import MemoryFacts
from ..checking.violations import Refused, Violation
from ..documents.reading import DocumentReader, name_of, named
from ..hierarchy import reachable
from ..store.interface import Description, Store
from ..values import iris
from ..values.forms import Document, is_document
from ..values.terms import Term, Triple, spelling
from ..vocabulary import vocabulary
from .identity import blanks_below, content, key_of, minted, unique
from .states import Aliases, Draft, Joined, Snapshot, triples_about
from .terms import why_unwritable
from .views import fault, is_inlined, not_found, refuse, term_for

Nodes: TypeAlias = dict[str, dict[str, list[Term]]]


class Written(NamedTuple):
    id: str
    changed: bool


class Edit:
    """Faults gather in `faults` and raise nothing, so that one refusal can list them all.

    With `closed`, terms from outside the ontology are faults.
    """

    def __init__(self, store: Store, aliases: Aliases, base: str, *, closed: bool) -> None:
        self.store = store
        self._stem = f"b{unique()}"
        self.before = Joined(Snapshot(store, (f"_:{self._stem}",)), aliases)
        self.draft = Draft(self.before.stated)
        self.aliases = aliases
        self.faults: list[Violation] = []
        self.created: dict[str, str] = {}
        """The digest of the content that each new entity was given."""
        self.labels: dict[str, str] = {}
        """The node for each blank label of the caller's."""
        self.minted: dict[str, str] = {}
        """A label for each IRI that was made here, since it means nothing if the edit fails."""
        self.deleted: list[str] = []
        self.marks: list[tuple[str | None, int]] = []
        """What was asked for, by property, so that an audit can tell a repair from a new call."""
        self.collects = True
        """Whether nested entities go when nothing holds them any more."""
        self._base = base
        self._blanks = (f"_:{self._stem}x{number}" for number in count(1))
        self._reader = DocumentReader(vocabulary(), closed=closed, stem=f"{self._stem}n")

    def facts(self) -> Joined:
        """The state as it is now."""
        return Joined(self.draft, self.aliases)

    @contextmanager
    def attempt(self) -> Generator[None, None, None]:
        """Changes that an exception takes back."""
        length = len(self.draft.journal)
        kept = list(self.faults), dict(self.created), dict(self.labels), list(self.deleted)
        try:
            yield
        except BaseException:
            self.draft.undo(length)
            self.faults, self.created, self.labels, self.deleted = kept
            self.rejoin()
            raise

    def create(self, document: Document) -> Written:
        """Add an entity. One that is there already, as it is given, is left alone."""
        node, nodes = self._read(document)
        facts = nodes.get(node, {})
        if iris.is_blank(node) and not self.before.outgoing(node):
            name = self._mint(node, nodes)
            self.labels.update({label: name for label in self.labels if self.labels[label] == node})
            self.faults = [f._replace(entity=name) if f.entity == node else f for f in self.faults]
            self.redirect(node, name)
            self.minted[name] = f"_:new{len(self.minted) + 1}"
            nodes, node = _renamed(nodes, {node: name}), name
        else:
            self.mark(None, node)
        for path, values in facts.items():
            self.mark(path, *(value for value in values if value not in nodes))
        if iris.TYPE not in facts and not self.faults:
            self.faults.append(fault("no-class", node, "it has no type", "give it a class"))
        written = self._describe(node, nodes)
        self._describe_named(nodes, node, ())
        return Written(node, written)

    def replace(self, document: Document) -> Written:
        """Give an entity these types and values, and no others."""
        return self._rewrite(document, None)

    def update(self, name: str, path: str, given: object, of_class: str | None = None) -> Written:
        """Give one property these values, and no others."""
        node = self.resolve(name)
        if of_class and self.stated(node) and not self.facts().checker().is_a(node, of_class):
            message = f"it is not of class {vocabulary().class_name(of_class)}"
            hint = "use the update tool of its own class"
            self.faults.append(fault("class", node, message, hint, path=iris.TYPE))
        return self._rewrite({"id": name, vocabulary().key(path): given}, path)

    def link(self, name: str, path: str, given: object) -> Written:
        """Add a value."""
        return self._rewrite({"id": name, vocabulary().key(path): given}, path, keeps=True)

    def unlink(self, name: str, path: str, given: object) -> Written:
        """Remove a value, also where it is stated by an inverse or an equivalent property."""
        length, value = len(self.draft.journal), term_for(path, given)
        if (node := self.subject(name, path)) is None:
            return Written(self.resolve(name), False)
        value, paths = self.resolve(value) if isinstance(value, str) else value, vocabulary().paths
        for same in (each for each in paths.subs(path) if each in paths.supers(path)):
            if not iris.is_inverse(same):
                self._drop(node, same, [value])
            elif isinstance(value, str) and value not in vocabulary().known:
                self._drop(value, iris.inverse(same), [node])
        if value in self.facts().checker().values(node, path):
            message = f"this value of {vocabulary().key(path)} follows from other facts"
            hint = "unlink those: a sub-property, or the steps of a chain"
            self.faults.append(fault("inferred", node, message, hint, path=path))
        return Written(node, len(self.draft.journal) > length)

    def retype(self, name: str, add: Sequence[str], remove: Sequence[str]) -> Written:
        length = len(self.draft.journal)
        if (node := self.subject(name, iris.TYPE)) is None:
            return Written(self.resolve(name), False)
        self._drop(node, iris.TYPE, remove)
        self.put(node, iris.TYPE, add)
        if iris.TYPE not in self.facts().outgoing(node):
            hint = "add another type in the same call, or delete the entity"
            self.faults.append(fault("no-class", node, "it would have no type", hint))
        for iri in self.facts().checker().types(node).intersection(remove):
            message = f"that it is of class {vocabulary().class_name(iri)} follows from other facts"
            hint = "remove the subclass that it states, or the values that define it so"
            self.faults.append(fault("inferred", node, message, hint, path=iris.TYPE, value=iri))
        return Written(node, len(self.draft.journal) > length)

    def resolve(self, name: str) -> str:
        node = vocabulary().expand(str.__str__(name))
        return self.aliases.resolve(self.labels.get(node, node))

    def subject(self, name: str, aspect: str | None = None) -> str | None:
        """The entity of which a property or another aspect is to change. None after a fault."""
        node = self.resolve(name)
        self.mark(None, node, aspect or "")
        if node in vocabulary().known:
            hint = "change the ontology, or state the link on the other entity"
            self.faults.append(fault("read-only", node, "it belongs to the ontology", hint))
        elif not self.stated(node):
            self.faults.append(not_found(node))
        else:
            return node
        return None

    def mark(self, path: str | None, *values: Term) -> None:
        text = repr(sorted(map(spelling, values)))
        self.marks.append((path, crc32(f"{path} {text}".encode(errors="surrogatepass"))))

    def stated(self, node: str) -> list[Triple]:
        """The facts of an entity, under any of its names."""
        names = self.aliases.names(node)
        return [t for name in names for t in triples_about(name, self.draft.outgoing(name))]

    def references(self, node: str) -> list[Triple]:
        """The facts that refer to an entity, by any of its names."""
        draft, names = self.draft, self.aliases.names(node)
        return [(s, p, n) for n in names for p in draft.incoming(n) for s in draft.subjects(n, p)]

    def put(self, node: str, path: str, values: Iterable[Term]) -> None:
        """Add those of the values that the entity lacks."""
        present = set(self.facts().outgoing(node).get(path, ()))
        for value in dict.fromkeys(values):
            if self.aliases.term(value) not in present:
                self.draft.add((node, path, value))

    def redirect(self, old: str, new: str) -> None:
        for subject, path, value in self.references(old):
            if path != iris.SAME_AS:
                self.draft.remove((subject, path, value))
                if new not in self.draft.outgoing(subject).get(path, ()):
                    self.draft.add((subject, path, new))

    def rejoin(self) -> None:
        """Take in a change to the `owl:sameAs` links."""
        self.aliases = self.before.aliases.after(self.draft)

    def _drop(self, node: str, path: str, values: Iterable[Term]) -> None:
        unwanted = set(values)
        for name in self.aliases.names(node):
            for value in list(self.draft.outgoing(name).get(path, ())):
                if self.aliases.term(value) in unwanted:
                    self.draft.remove((name, path, value))

    def _read(self, document: Document) -> tuple[str, Nodes]:
        """The nodes that a document describes, by the names that they have in the graph."""
        reader = self._reader
        reader.triples, reader.violations = [], []
        root = reader.read(document)
        terms = dict.fromkeys((root, *(term for triple in reader.triples for term in triple)))
        names = {term: self._node(term) for term in terms if isinstance(term, str)}
        self.faults += [f._replace(entity=names.get(f.entity, f.entity)) for f in reader.violations]
        known = vocabulary().properties
        self.store.expect([n for n in names.values() if n not in known and not iris.is_blank(n)])
        for term in terms:
            if term not in known and (cause := why_unwritable(term)):
                message = f"the value {spelling(term)[1][:80]!a} cannot be stored: {cause}"
                raise Refused([fault("shape", "", message, "correct it")])
        if any(path == iris.SAME_AS for _, path, _ in reader.triples):
            message = "only a merge or a load can say that two entities are the same"
            self.faults.append(fault("unknown-field", names[root], message, "use merge"))
        return names[root], _renamed(MemoryFacts(reader.triples).nodes, names)

    def _node(self, node: str) -> str:
        foreign = iris.is_blank(node) and not node.startswith(f"_:{self._stem}")
        if foreign and node not in self.labels and not self.before.outgoing(node):
            self.labels[node] = next(self._blanks)
        return self.aliases.resolve(self.labels.get(node, node))

    def _mint(self, node: str, nodes: Nodes) -> str:
        facts = nodes.get(node, {})
        key = key_of(facts)
        for name in map(self.aliases.resolve, minted(self._base, facts)):
            present = self.facts().outgoing(name)
            # An entity keeps its IRI when its key changes, so the IRI may be another's by now.
            if (
                not present
                or (key and all(v in present.get(p, ()) for p, v in zip(*key[1:], strict=True)))
                or self._is_as_given(name, content(lambda each: nodes.get(each, {}), node))
            ):
                return name
        raise AssertionError("the last name is unique")

    def _is_as_given(self, node: str, given: str) -> bool:
        """Whether an entity has this content now, or was created with it."""
        if given in (self.created.get(node), content(self.facts().outgoing, node)):
            return True
        born = {each.added for each in self.store.records(node) if each.triple[1] == iris.TYPE}
        for entry in (e for number in born for e in self.store.entries(number - 1, 1)):
            created = entry.details.get("created")
            if is_document(created) and created.get(node) == given:
                return True
        return False

    def _describe(self, node: str, nodes: Nodes) -> bool:
        def outgoing(each: str) -> Description:
            return nodes.get(each, {})

        given = content(outgoing, node)
        if not self.stated(node):
            self._add_below(node, nodes)
            self.created[node] = given
            return True
        if node in vocabulary().known:
            present = self.before.outgoing(node)
            if any(v not in present.get(p, ()) for _, p, v in triples_about(node, outgoing(node))):
                self.subject(node)
        elif not self._is_as_given(node, given):
            key, terms = key_of(outgoing(node)), vocabulary()
            present = self.facts().outgoing(node)
            hint = "update that entity if it is the same one, or else correct the "
            if key and all(v in present.get(p, ()) for p, v in zip(*key[1:], strict=True)):
                names = " and ".join(map(terms.key, key[1]))
                message = f"{node} has the same {names}, and other content"
                found = fault("key", node, message, hint + names, path=key[1][0], value=node)
            else:
                found = fault("exists", node, "it exists, with other content", hint + "id")
            self.faults.append(found)
        return False

    def _add_below(self, node: str, nodes: Nodes) -> None:
        for each in blanks_below(lambda name: nodes.get(name, {}), node):
            # A stored blank node that is described again takes the new description.
            if each in nodes:
                self._set(each, nodes[each], {*nodes[each], *self.draft.outgoing(each)})

    def _set(self, node: str, facts: Description, paths: Iterable[str]) -> None:
        present = self.facts().outgoing(node)
        if not present:
            for triple in triples_about(node, facts):
                self.draft.add(triple)
            return
        for path in sorted(paths):
            wanted = facts.get(path, ())
            self._drop(node, path, set(self.facts().outgoing(node).get(path, ())) - set(wanted))
            self.put(node, path, wanted)

    def _describe_named(self, nodes: Nodes, root: str, held: Iterable[Term]) -> None:
        """Nested entities with ids are created, or changed if their owner has them already."""
        for node in nodes:
            if node != root and not iris.is_blank(node):
                if node in held and node not in vocabulary().known:
                    self._add_below(node, nodes)
                else:
                    self._describe(node, nodes)

    def _rewrite(self, document: Document, path: str | None, *, keeps: bool = False) -> Written:
        if path and vocabulary().has_documents:
            hint = "replace the document with `update`"
            refuse(fault("shape", "", "a document is written whole", hint, path=path))
        length, name = len(self.draft.journal), name_of(document, vocabulary())
        if (node := self.subject(name, path)) is None:
            return Written(self.resolve(name), False)
        nodes, now = self._read(named(document, node, vocabulary()))[1], self.facts()
        facts, present = nodes.get(node, {}), dict(now.outgoing(node))
        paths = {path} if path else {*facts, *present} - {iris.SAME_AS}
        if not path and iris.TYPE not in facts:
            self.faults.append(fault("no-class", node, "it would have no type", "give it a class"))
        held = {v for each in paths for v in present.get(each, ())}
        for each in paths:
            old = present.get(each, ())
            # A nested entity that is given again as it is stays the node that it was.
            alike = {
                content(now.outgoing, v): v for v in old if isinstance(v, str) and v[:2] == "_:"
            }
            values = facts[each] = [
                alike.pop(content(lambda n: nodes.get(n, {}), v), v)
                if isinstance(v, str) and v in nodes and iris.is_blank(v) and v not in old
                else v
                for v in facts.get(each, ())
            ]
            for value in values:
                if isinstance(value, str) and iris.is_blank(value) and value != node:
                    self._add_below(value, nodes)
            if keeps:
                self.put(node, each, values)
        if not keeps:
            self._set(node, facts, paths)
        if len(nodes) > 1:
            self._describe_named(nodes, node, reachable(held, self._inlined_in))
        return Written(node, len(self.draft.journal) > length)

    def _inlined_in(self, term: Term) -> list[Term]:
        facts: Description = self.before.outgoing(term) if isinstance(term, str) else {}
        return [value for path in filter(is_inlined, facts) for value in facts[path]]


def _renamed(nodes: Nodes, names: dict[str, str]) -> Nodes:
    renamed: Nodes = {}
    for node, facts in nodes.items():
        for path, values in facts.items():
            own = renamed.setdefault(names.get(node, node), {})
            new = (names.get(value, value) if isinstance(value, str) else value for value in values)
            own[path] = list(dict.fromkeys((*own.get(path, ()), *new)))
    return renamed
