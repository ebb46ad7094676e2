"""A model for each class of the ontology."""

from .._runtime.lazy import exports as _exports

_MODULES = """
Accident _accident
Agency _agency
Camera _camera
Hospital _hospital
Junction _junction
Named _named
RescueStation _rescue_station
Route _route
Segment _segment
"""

__getattr__, __dir__ = _exports(__name__, _MODULES)
