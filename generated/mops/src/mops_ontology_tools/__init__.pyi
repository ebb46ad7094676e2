# isort: skip_file
# pyright: reportDeprecated=false
# mypy: disable-error-code=deprecated
from ._runtime.tools.calls import Change as Change
from ._runtime.agents.choice import Choice as Choice
from ._runtime.values.temporal import Duration as Duration
from ._runtime.models.entity import Entity as Entity
from ._runtime.service.searching import Found as Found
from ._runtime.graph import Graph as Graph
from ._runtime.service.searching import Hit as Hit
from ._runtime.errors import InputError as InputError
from ._runtime.rules.investigation import Investigation as Investigation
from ._runtime.values.natives import LangString as LangString
from ._runtime.values.terms import Literal as Literal
from ._runtime.rules.outcomes import Outcome as Outcome
from ._runtime.queries import Query as Query
from ._runtime.values.refs import RdfList as RdfList
from ._runtime.values.refs import Ref as Ref
from ._runtime.checking.violations import Refused as Refused
from ._runtime.server.toolbox import Toolbox as Toolbox
from ._runtime.checking.violations import Violation as Violation
from ._runtime.agents.api import ask as ask
from ._runtime.tools.export import export_tools as export_tools
from ._runtime.agents.api import extract as extract
from ._runtime.models.interop import read_graph as read_graph
from ._runtime.validation import validate_files as validate_files
from ._runtime.models.interop import write_graph as write_graph

__version__: str
