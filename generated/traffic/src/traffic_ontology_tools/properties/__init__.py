"""Typed access to each property, on any entity."""

from .._runtime.lazy import exports as _exports

_MODULES = """
alias _properties
available _properties
blocked_lanes _properties
capacity_per_hour _properties
chinese_name _properties
code _properties
direction _properties
diversion _properties
end_km _properties
entrance _properties
eta_minutes _properties
exit _properties
has_camera _properties
has_junction _properties
hazardous_leak _properties
heavy_towing _properties
heavy_truck _properties
injured _properties
km _properties
lanes _properties
managed_by _properties
medical_coverage _properties
name _properties
occurred_on _properties
online _properties
rescue_coverage _properties
spread_to_other_side _properties
start_km _properties
status _properties
trauma_care _properties
"""

__getattr__, __dir__ = _exports(__name__, _MODULES)
