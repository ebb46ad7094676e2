# isort: skip_file
# pyright: reportDeprecated=false
# mypy: disable-error-code=deprecated
from ._properties import alias as alias
from ._properties import available as available
from ._properties import blocked_lanes as blocked_lanes
from ._properties import capacity_per_hour as capacity_per_hour
from ._properties import chinese_name as chinese_name
from ._properties import code as code
from ._properties import direction as direction
from ._properties import diversion as diversion
from ._properties import end_km as end_km
from ._properties import entrance as entrance
from ._properties import eta_minutes as eta_minutes
from ._properties import exit as exit
from ._properties import has_camera as has_camera
from ._properties import has_junction as has_junction
from ._properties import hazardous_leak as hazardous_leak
from ._properties import heavy_towing as heavy_towing
from ._properties import heavy_truck as heavy_truck
from ._properties import injured as injured
from ._properties import km as km
from ._properties import lanes as lanes
from ._properties import managed_by as managed_by
from ._properties import medical_coverage as medical_coverage
from ._properties import name as name
from ._properties import occurred_on as occurred_on
from ._properties import online as online
from ._properties import rescue_coverage as rescue_coverage
from ._properties import spread_to_other_side as spread_to_other_side
from ._properties import start_km as start_km
from ._properties import status as status
from ._properties import trauma_care as trauma_care
