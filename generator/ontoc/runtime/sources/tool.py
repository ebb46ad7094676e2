"""Mapped databases in the graph's tools: query plans, and the faults of what was read."""

from ..checking.violations import Refused, Violation
from ..lazy import unfollowed
from ..server.builtins import BUILTINS, misfits
from ..service.access import Actor
from ..service.audit import reported
from ..service.pipeline import Result, Service
from ..service.views import fault, refuse
from ..tools.arguments import free_form
from ..tools.definitions import as_object
from ..values.forms import is_document, listed
from ..vocabulary import vocabulary

_FAULTS = 20


def query_tables(service: Service, actor: Actor, given: object) -> Result:
    """The rows that a plan asks for, with the faults in those of their values that it shows."""
    plan = free_form("plan", given)
    if faults := misfits(plan, as_object(BUILTINS["query_tables"]["inputSchema"])):
        raise Refused(faults)
    with service.reading():
        if not (mapped := service.mapped):
            hint = "use list, which reads the graph itself"
            refuse(fault("no-mapping", "", "no database is mapped", hint))
        sources = mapped.catalogue.sources
        result: Result = unfollowed("sources.plans").run(sources, actor, plan)
        rows = {str(row["id"]): row for row in listed(result.get("rows")) if is_document(row)}
        key, found = vocabulary().key, service.faults(rows)
        faults = [f for f in found if not f.path or key(f.path) in rows.get(f.entity, ())]
    return _beside(result, faults)


def with_faults(service: Service, result: Result) -> Result:
    """A tool's result, with the faults of the rows behind the entities whose facts it gives."""
    if not service.mapped:
        return result
    entities = filter(is_document, (result.get("entity"), *listed(result.get("entities"))))
    return _beside(result, service.faults(str(each.get("id")) for each in entities))


def _beside(result: Result, faults: list[Violation]) -> Result:
    return {**result, "faults": reported(faults[:_FAULTS])} if faults else result
