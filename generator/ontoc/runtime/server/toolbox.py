"""All the tools of a stored graph, apart from any transport."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..agents.library import cited, read_passage
from ..checking.violations import Refused, Violation, errors
from ..errors import InputError, suggestion
from ..rules.reporting import as_tool_result
from ..service import audit
from ..service.access import Actor
from ..service.identity import digest
from ..service.pipeline import Request, Result
from ..service.views import clipped, fault, refuse
from ..sources.tool import query_tables, with_faults
from ..tools.arguments import bad_argument, call_arguments, free_form, texts
from ..tools.calls import check_instance
from ..tools.definitions import VALIDATE, Schema, as_array, as_object
from ..values.forms import Document, Json
from ..vocabulary import vocabulary
from . import finding, reading
from .builtins import BUILTINS, control_schemas, controls, misfits
from .catalogue import Catalogue
from .classes import describe_class
from .pages import fitting, page
from .writing import Guard, Writer, is_write

if TYPE_CHECKING:
    from ..graph import Graph

_OF_VIEW = {
    "get": reading.get,
    "list": reading.list_entities,
    "traverse": reading.traverse,
    "describe_class": describe_class,
}
_ROWS = 1_000
_WARNINGS = 20


class Reply(NamedTuple):
    """What a tool answers. After a refusal, `content` is `{"violations": [...]}`."""

    content: Result
    is_error: bool


class Toolbox:
    """Gives any agent framework the tools that `serve` offers over MCP."""

    def __init__(self, graph: "Graph", toolsets: Sequence[str] = ()) -> None:
        self.graph = graph
        self.catalogue = Catalogue(texts(toolsets), read_only=graph.service.store.read_only)

    def definitions(self) -> list[Schema]:
        """The MCP definitions of the tools that are listed."""
        return [self.catalogue.definition(name) for name in self.catalogue.listed]

    def call(
        self,
        name: str,
        arguments: Document | str,
        actor: Actor | None = None,
        guard: Guard | None = None,
    ) -> Reply:
        """Run a tool, as the graph's own actor unless another is named."""
        try:
            arguments = call_arguments(arguments)
            return Reply(self._run(name, arguments, actor or self.graph.actor, guard), False)
        except Refused as refused:
            violations = sorted(refused.violations, key=lambda each: each.severity != "error")
            shown = errors(violations) + violations[len(errors(violations)) :][:_WARNINGS]
            return Reply(_listed("violations", list(map(_advised, shown)), len(violations)), True)
        except InputError as error:
            violations = [fault(d.code, "", d.cause, d.fix) for d in error.diagnostics]
            return Reply(_listed("violations", violations), True)

    def _run(self, name: str, arguments: Document, actor: Actor, guard: Guard | None) -> Result:
        if name not in self.catalogue:
            hint = suggestion(name, self.catalogue.names()) or "see find_tools"
            hint = "this server is read-only" if is_write(name) else hint
            refuse(bad_argument("unknown-tool", "name", f"there is no tool {name[:200]}", hint))
        if is_write(name):
            return self._write(name, dict(arguments), actor, guard)
        if name == VALIDATE:
            found = check_instance(arguments)
            return {"conforms": not errors(found), **_listed("violations", found)}
        if faults := misfits(arguments, as_object(BUILTINS[name]["inputSchema"])):
            raise Refused(faults)
        if name == "call_tool":
            if arguments["name"] == name:
                refuse(bad_argument("shape", "name", "it cannot run itself", "name another"))
            inner = free_form("arguments", arguments.get("arguments") or {})
            return self._run(str(arguments["name"]), inner, actor, guard)
        if name in _OF_VIEW:
            with self.graph.service.reading() as view:
                result = _OF_VIEW[name](view, arguments)
                has_facts = name == "get" or arguments.get("full")
                return with_faults(self.graph.service, result) if has_facts else result
        return self._other(name, arguments, actor)

    def _other(self, name: str, arguments: Document, actor: Actor) -> Result:
        graph = self.graph
        match name:
            case "search":
                return finding.search(graph.service, arguments)
            case "resolve":
                return finding.resolve(graph.service, arguments)
            case "find_tools":
                names = finding.tools(graph.service, self.catalogue, str(arguments["query"]))
                return page("tools", names, self._found, arguments, 5)
            case "investigate":
                return as_tool_result(graph.service, arguments)
            case "query_tables":
                return query_tables(graph.service, actor, arguments)
            case "history":
                return page(
                    "facts", graph.history(str(arguments["id"])), audit.Fact.to_json, arguments
                )
            case "citations":
                found = cited(graph.service, str(arguments["id"]))
                return page("citations", found, lambda each: each, arguments)
            case "read_passage":
                return read_passage(graph.service, str(arguments["id"]))
            case "sparql":
                return reading.table(graph.sparql(str(arguments["query"]), rows=_ROWS))
            case "audit":
                since = int(str(arguments.get("since") or 0))
                whose = None if actor.role == "admin" else actor.name
                report = audit.audit(graph.service, since=since, actor=whose)
                return report | page(
                    "failures", as_array(report["failures"]), lambda f: f, arguments
                )
            case _:
                state = graph.health(quick=True)
                private = () if actor.role == "admin" else ("store", "endpoints")
                return {key: value for key, value in state.items() if key not in private}

    def _found(self, name: str) -> Json:
        tool = self.catalogue.definition(name, short=True)
        return {key: tool[key] for key in ("name", "description", "inputSchema")}

    def _write(
        self, name: str, arguments: dict[str, object], actor: Actor, guard: Guard | None
    ) -> Result:
        given = {key: arguments.pop(key, None) for key in controls().values()}
        if faults := misfits(given, {"properties": control_schemas()}):
            raise Refused(faults)
        dry_run, token, source = given.values()
        stated = {key: value for key, value in arguments.items() if value is not None}
        same = digest(json.dumps([name, stated], sort_keys=True, default=repr)) if token else ""
        texts = (str(each) if each else None for each in (source, token))
        request = Request(actor, name, next(texts), bool(dry_run), next(texts), same, closed=True)
        service = self.graph.service
        with service.editing(request) as (edit, receipt):
            if not receipt.replayed:
                writer = Writer(service, edit, actor, guard)
                receipt.result = writer.run(name, arguments)
                if writer.has_handlers and not dry_run:
                    service.judge(edit)
                    writer.hand_over()
        result = _as_resent(receipt.result) if receipt.replayed else dict(receipt.result)
        if receipt.transaction:
            result["transaction"] = receipt.transaction
        if receipt.warnings:
            result |= _listed("warnings", receipt.warnings[:_WARNINGS], len(receipt.warnings))
        return result | ({"dry_run": True} if dry_run else {})


def _advised(violation: Violation) -> Violation:
    """Where a link is missing, the hint also says how tools can supply it."""
    terms = vocabulary()
    entry = terms.properties.get(violation.path or "")
    if violation.code != "min-count" or not entry or "datatypes" in entry or "inlined" in entry:
        return violation
    kinds = " or ".join(map(terms.class_name, entry.get("targets", ())[:5]))
    which = f"of class {kinds} " if kinds and " that is " not in violation.message else ""
    advice = f"the id of an entity {which}that exists, or that the same apply_batch creates"
    return violation._replace(hint=f"{violation.hint}: {advice}")


def _as_resent(result: Result) -> Result:
    """The first call's result, except that this one has done nothing."""
    resent = result | {key: False for key in ("created", "changed") if key in result}
    if "results" in result:
        resent["results"] = [_as_resent(as_object(each)) for each in as_array(result["results"])]
    return resent


def _listed(key: str, violations: list[Violation], total: int = 0) -> Result:
    shown, _ = fitting(violations, clipped, len(violations))
    omitted = max(total, len(violations)) - len(shown)
    return {key: shown, **({f"{key}_omitted": omitted} if omitted else {})}
