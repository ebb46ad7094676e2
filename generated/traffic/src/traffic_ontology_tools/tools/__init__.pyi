# isort: skip_file
# pyright: reportDeprecated=false
# mypy: disable-error-code=deprecated
from ._tools import create_Accident as create_Accident
from ._tools import create_Agency as create_Agency
from ._tools import create_Camera as create_Camera
from ._tools import create_Hospital as create_Hospital
from ._tools import create_Junction as create_Junction
from ._tools import create_Named as create_Named
from ._tools import create_RescueStation as create_RescueStation
from ._tools import create_Route as create_Route
from ._tools import create_Segment as create_Segment
from ._tools import link_diversion as link_diversion
from ._tools import link_hasCamera as link_hasCamera
from ._tools import link_hasJunction as link_hasJunction
from ._tools import link_managedBy as link_managedBy
from ._tools import link_medicalCoverage as link_medicalCoverage
from ._tools import link_occurredOn as link_occurredOn
from ._tools import link_rescueCoverage as link_rescueCoverage
from ._tools import update_Accident_blockedLanes as update_Accident_blockedLanes
from ._tools import update_Accident_code as update_Accident_code
from ._tools import update_Accident_direction as update_Accident_direction
from ._tools import update_Accident_hazardousLeak as update_Accident_hazardousLeak
from ._tools import update_Accident_heavyTruck as update_Accident_heavyTruck
from ._tools import update_Accident_injured as update_Accident_injured
from ._tools import update_Accident_km as update_Accident_km
from ._tools import update_Accident_occurredOn as update_Accident_occurredOn
from ._tools import (
    update_Accident_spreadToOtherSide as update_Accident_spreadToOtherSide,
)
from ._tools import update_Camera_km as update_Camera_km
from ._tools import update_Camera_online as update_Camera_online
from ._tools import update_Hospital_etaMinutes as update_Hospital_etaMinutes
from ._tools import update_Hospital_traumaCare as update_Hospital_traumaCare
from ._tools import update_Junction_entrance as update_Junction_entrance
from ._tools import update_Junction_exit as update_Junction_exit
from ._tools import update_Junction_km as update_Junction_km
from ._tools import update_Named_alias as update_Named_alias
from ._tools import update_Named_chineseName as update_Named_chineseName
from ._tools import update_Named_name as update_Named_name
from ._tools import update_RescueStation_available as update_RescueStation_available
from ._tools import update_RescueStation_etaMinutes as update_RescueStation_etaMinutes
from ._tools import update_RescueStation_heavyTowing as update_RescueStation_heavyTowing
from ._tools import update_Route_capacityPerHour as update_Route_capacityPerHour
from ._tools import update_Route_status as update_Route_status
from ._tools import update_Segment_diversion as update_Segment_diversion
from ._tools import update_Segment_endKm as update_Segment_endKm
from ._tools import update_Segment_hasCamera as update_Segment_hasCamera
from ._tools import update_Segment_hasJunction as update_Segment_hasJunction
from ._tools import update_Segment_lanes as update_Segment_lanes
from ._tools import update_Segment_managedBy as update_Segment_managedBy
from ._tools import update_Segment_medicalCoverage as update_Segment_medicalCoverage
from ._tools import update_Segment_rescueCoverage as update_Segment_rescueCoverage
from ._tools import update_Segment_startKm as update_Segment_startKm
from ._tools import validate_instance as validate_instance
