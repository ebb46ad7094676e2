"""Where the outputs of a built package disagree with the naive evaluator, or with one another."""

from tests.support import PREFIXES, classes_of, local

from .evaluator import Literal, World, individuals, value_of
from .trips import changes, parsed
from .turtle import data_text


def checkers_verdict(package, facts):
    """`valid`, `invalid`, or `warned` where only a requirement that regresses is not met."""
    found = [each for each in package.violations(data_text(facts)) if each["code"] != "deprecated"]
    severities = {each["severity"] for each in found}
    return "invalid" if "error" in severities else "warned" if severities else "valid"


def literals_in(expression):
    if isinstance(expression, Literal):
        return {expression}
    parts = () if isinstance(expression, str | int) else expression
    return {literal for part in parts for literal in literals_in(part)}


def is_plain(axioms, facts):
    """Whether outputs that compare by term can judge it: no `sameAs`, and one spelling a value."""
    literals = literals_in([axioms, facts])
    spelt_once = len(set(map(value_of, literals))) == len(literals)
    if any(each.text.endswith("\n") for each in literals):
        return False  # The engines here use Python's `re`, whose `$` also matches before that.
    if any(value_of(each).space == "ill-formed" for each in literals):
        return False
    merged = World(axioms, facts).merged
    return spelt_once and not any(term in merged for fact in facts for term in fact)


def adds_to_known(axioms, facts):
    """Whether a graph describes an individual of the ontology, whose document is then a part."""
    return not individuals(tuple(axioms)).isdisjoint(subject for subject, _, _ in facts)


def refusals(package, axioms, facts):
    """The outputs that refuse a graph, or one of its entities."""
    if not package.shacl_conforms(data_text(facts)):
        yield "shapes"
    for document in () if adds_to_known(axioms, facts) else package.documents(data_text(facts)):
        # Nothing points at a new entity, so its tool may ask for what an inverse gives this one.
        new = not any(
            value in (local(document.get("id")), document.get("id")) for *_, value in facts
        )
        for name in classes_of(document):
            if not package.model_accepts(name, document):
                yield f"model {name}: {document}"
            if not package.schema_accepts(name, document):
                yield f"schema {name}: {document}"
            if (
                new
                and fits_a_tool(package, name, document)
                and not package.tool_schema_accepts(name, document)
            ):
                yield f"tool {name}: {document}"


def oversights(package, axioms, facts):
    """The outputs that accept a fault, though the ledger says that they enforce its axiom in full."""
    text = data_text(facts)
    extents = {each["axiom"]: each.get("outputs", {}) for each in package.ledger["axioms"]}
    errors = [each for each in package.violations(text) if each["severity"] == "error"]
    claims = {
        (output, each["entity"])
        for each in errors
        for output, extent in extents.get(each["source"], {}).items()
        if extent == "full"
    }
    if any(output == "shacl" for output, _ in claims) and package.shacl_conforms(text):
        yield "shapes"
    for document in () if adds_to_known(axioms, facts) else package.documents(text):
        names = classes_of(document)
        accepting = {"model": package.model_accepts, "json_schema": package.schema_accepts}
        for output, accepts in accepting.items():
            claimed = names and (output, document.get("id")) in claims
            if claimed and all(accepts(name, document) for name in names):
                yield f"{output}: {document}"


def fits_a_tool(package, name, document):
    """A create tool takes one class and that class's own fields, and refers to entities by id."""
    tool = package.tool_definitions.get(f"create_{name}")
    keys = tool["inputSchema"]["properties"].keys() if tool else ()
    nests = "'type':" in repr([*document.values()])
    return not nests and document["type"] == name and document.keys() - {"type"} <= keys


def losses(package, axioms, facts):
    """The trips through the models that change a graph."""
    if not adds_to_known(axioms, facts):
        yield from changes(package, parsed(PREFIXES + data_text(facts)))
