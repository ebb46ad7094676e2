"""Motorway accidents"""

from ._runtime.lazy import exports as _exports

__version__ = "1.0.0"

_MODULES = """
Change _runtime.tools.calls
Choice _runtime.agents.choice
Duration _runtime.values.temporal
Entity _runtime.models.entity
Found _runtime.service.searching
Graph _runtime.graph
Hit _runtime.service.searching
InputError _runtime.errors
Investigation _runtime.rules.investigation
LangString _runtime.values.natives
Literal _runtime.values.terms
Outcome _runtime.rules.outcomes
Query _runtime.queries
RdfList _runtime.values.refs
Ref _runtime.values.refs
Refused _runtime.checking.violations
Toolbox _runtime.server.toolbox
Violation _runtime.checking.violations
ask _runtime.agents.api
export_tools _runtime.tools.export
extract _runtime.agents.api
read_graph _runtime.models.interop
validate_files _runtime.validation
write_graph _runtime.models.interop
"""

__getattr__, __dir__ = _exports(__name__, _MODULES)
