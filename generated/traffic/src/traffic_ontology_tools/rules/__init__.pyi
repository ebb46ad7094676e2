# isort: skip_file
# pyright: reportDeprecated=false
# mypy: disable-error-code=deprecated
from ._rules_of_accident import accident_choose_diversions as accident_choose_diversions
from ._rules_of_accident import accident_choose_hospital as accident_choose_hospital
from ._rules_of_accident import accident_choose_rescue as accident_choose_rescue
from ._rules_of_accident import (
    accident_close_both_directions as accident_close_both_directions,
)
from ._rules_of_accident import (
    accident_close_one_direction as accident_close_one_direction,
)
from ._rules_of_accident import accident_control_entrance as accident_control_entrance
from ._rules_of_accident import accident_guide_to_exit as accident_guide_to_exit
from ._rules_of_accident import accident_inform_the_public as accident_inform_the_public
from ._rules_of_accident import accident_lanes_exist as accident_lanes_exist
from ._rules_of_accident import accident_lies_on_segment as accident_lies_on_segment
from ._rules_of_accident import (
    accident_verify_with_cameras as accident_verify_with_cameras,
)
from ._public import check_accident as check_accident
from ._public import check_agency as check_agency
from ._public import check_camera as check_camera
from ._public import check_hospital as check_hospital
from ._public import check_junction as check_junction
from ._public import check_named as check_named
from ._public import check_rescue_station as check_rescue_station
from ._public import check_route as check_route
from ._public import check_segment as check_segment
from ._rules_of_segment import segment_runs_forward as segment_runs_forward
