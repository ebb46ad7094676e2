"""`shapes.ttl` for a schema of documents: what SHACL can say of a document's graph."""

from functools import cache

from ...model.documents import DocumentClass, DocumentSchema, Stated
from ...runtime.trees.values import from_text
from ...runtime.values import iris
from ...schema import assertions as a
from ...schema.terms import digest
from ..languages import turtle
from ..schemas.values import LISTED_IN_PLACE

_LIMITS = {
    "minimum": "minInclusive",
    "exclusiveMinimum": "minExclusive",
    "maximum": "maxInclusive",
    "exclusiveMaximum": "maxExclusive",
}
_DATATYPES = {"string": "xsd:string", "boolean": "xsd:boolean"}


class DocumentShapes:
    """No `rdfs:subClassOf` is stated, since a subclass may replace what it inherits."""

    def __init__(self, schema: DocumentSchema) -> None:
        self._schema = schema
        self._terms = turtle.Terms(schema.model.curies)
        self.of: dict[str, list[str]] = {}
        """The statements of each axiom's property shape."""
        self._lists: dict[str, str] = {}
        self._among = cache(self._listing)
        self._classes = {iri: self._class(of) for iri, of in schema.models.items()}

    def file(self) -> bytes:
        source = self._schema.model.schema
        prefixes = {**source.prefixes, "sh": iris.SH, "shape": f"urn:ontoc:{source.name}:shape:"}
        sections = [
            "\n".join(f"@prefix {p}: {turtle.full(iri)} ." for p, iri in sorted(prefixes.items()))
        ]
        for iri, axioms in sorted(self._classes.items()):
            listed = [f"sh:property shape:a{axiom}" for axiom in axioms]
            target = f"sh:targetClass {self._terms.iri(iri)}"
            name = source.classes[iri].names.portable
            sections += [
                turtle.described(f"shape:of_{name}", ["a sh:NodeShape", target, *listed])
            ] * bool(listed)
        for axiom, statements in sorted(self.of.items()):
            about = turtle.comment(source.axioms[axiom].text)
            shape = turtle.described(f"shape:a{axiom}", ["a sh:PropertyShape", *statements])
            sections += [f"{about}\n{shape}"] * bool(statements)
        sections += sorted(self._lists.values())
        return "\n\n".join(sections).encode() + b"\n"

    def _class(self, of: DocumentClass) -> list[str]:
        axioms: list[str] = []
        for stated in of.stated if of.layout.kind == "object" else ():
            if isinstance(stated.assertion, a.Has) and not self._is_counted(
                stated.assertion.key, of
            ):
                continue
            if stated.axiom not in self.of:
                self.of[stated.axiom] = self._shape(stated)
            axioms += [stated.axiom] * bool(self.of[stated.axiom])
        return axioms

    def _is_counted(self, key: str, of: DocumentClass) -> bool:
        """An empty array leaves no triple, and a node's name and class may stand for two keys."""
        implied = key in (of.layout.identifier, of.layout.designator)
        return key in of.fields and not implied and "array" not in of.fields[key].type.kinds

    def _shape(self, stated: Stated) -> list[str]:
        assertion, said = stated.assertion, list[str]()
        if isinstance(assertion, a.Has):
            said = ["sh:minCount 1"]
        elif isinstance(assertion, a.Member):
            typed, parts = self._schema.typing.of(assertion.of), self._parts(assertion.of)
            if "array" not in typed.kinds:
                said = ["sh:maxCount 1", *self._values(assertion.of)]
            elif typed.kinds <= {"array", "null"}:
                items = a.every(p.of for p in parts if isinstance(p, a.Items) and not p.start)
                said = self._values(items, or_null="null" in typed.kinds)
                sizes = (p.count for p in parts if isinstance(p, a.Count) and p.name == "maxItems")
                said += [f"sh:maxCount {max(count, 1)}" for count in sorted(sizes)[:1]]
        return said and stated.path and [f"sh:path {self._terms.iri(stated.path)}", *said] or []

    def _parts(self, assertion: a.Assertion) -> list[a.Assertion]:
        """What must hold of a value that is not null, through named datatypes."""
        parts = list(a.conjuncts(assertion))
        for part in parts:
            if isinstance(part, a.Some) and part.parts[:-1] == (a.Typed(("null",)),):
                parts += a.conjuncts(part.parts[1])
            elif (
                isinstance(part, a.Instance)
                and self._schema.classes[part.iri].layout.kind != "object"
            ):
                parts += a.conjuncts(self._schema.whole(part.iri))
        return parts

    def _values(self, assertion: a.Assertion, *, or_null: bool = False) -> list[str]:
        typed = self._schema.typing.of(assertion)
        kinds, said = typed.kinds - {"null"}, dict[str, str]()
        if typed.links or not kinds:
            return []
        if kinds == {"object"} and not typed.models:
            said["nodeKind"] = "sh:BlankNodeOrIRI"
        if len(kinds) == 1 and (datatype := _DATATYPES.get(min(kinds))):
            said["datatype"] = datatype
        for part in self._parts(assertion):
            match part:
                case a.Among() if kinds == {"string"}:
                    said |= self._among(part)
                case a.Count("minLength" | "maxLength" as name, count) if kinds == {"string"}:
                    said[name] = str(count)
                case a.Matches(regex) if kinds == {"string"} and not any(
                    m in regex for m in ("(?", "\\p", "\\u", "\\c")
                ):
                    said["pattern"] = turtle.string(regex)
                case a.Limit(limit, number) if kinds <= {"integer", "number"} and limit in _LIMITS:
                    said |= {_LIMITS[limit]: number} if number.lstrip("-").isdigit() else {}
                case _:
                    pass
        statements = [f"sh:{name} {value}" for name, value in said.items()]
        if statements and (or_null or "null" in typed.kinds):
            options = [turtle.node(statements), turtle.node(["sh:datatype rdf:JSON"])]
            return [f"sh:or {turtle.collection(options)}"]
        return statements

    def _listing(self, among: a.Among) -> dict[str, str]:
        """The constraint for a list of texts. A long one is a shape that its properties share."""
        texts = [value for value in map(from_text, among.texts) if isinstance(value, str)]
        listed = turtle.collection(map(turtle.string, texts))
        if len(texts) <= LISTED_IN_PLACE:
            return {"in": listed}
        name = f"shape:in_{digest(listed)}"
        self._lists[name] = turtle.described(name, ["a sh:NodeShape", f"sh:in {listed}"])
        return {"node": name}
