"""The checkers. `check_<class>` gives the violations of an entity of that class."""

from .._runtime.lazy import exports as _exports

_MODULES = """
accident_choose_diversions _rules_of_accident
accident_choose_hospital _rules_of_accident
accident_choose_rescue _rules_of_accident
accident_close_both_directions _rules_of_accident
accident_close_one_direction _rules_of_accident
accident_control_entrance _rules_of_accident
accident_guide_to_exit _rules_of_accident
accident_inform_the_public _rules_of_accident
accident_lanes_exist _rules_of_accident
accident_lies_on_segment _rules_of_accident
accident_verify_with_cameras _rules_of_accident
check_accident _public
check_agency _public
check_camera _public
check_hospital _public
check_junction _public
check_named _public
check_rescue_station _public
check_route _public
check_segment _public
segment_runs_forward _rules_of_segment
"""

__getattr__, __dir__ = _exports(__name__, _MODULES)
