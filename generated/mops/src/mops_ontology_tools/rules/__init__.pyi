# isort: skip_file
# pyright: reportDeprecated=false
# mypy: disable-error-code=deprecated
from ._public import check_catalyst as check_catalyst
from ._public import check_ligand as check_ligand
from ._public import check_loading as check_loading
from ._public import check_material as check_material
from ._public import check_metal_center as check_metal_center
from ._public import check_mop as check_mop
from ._public import check_quantity as check_quantity
from ._public import check_reaction as check_reaction
from ._public import check_step as check_step
from ._public import check_synthesis as check_synthesis
from ._public import check_temperature as check_temperature
from ._public import check_time_span as check_time_span
from ._public import check_unit as check_unit
from ._rules_of_synthesis import synthesis_steps_numbered as synthesis_steps_numbered
from ._rules_of_temperature import (
    temperature_above_absolute_zero as temperature_above_absolute_zero,
)
from ._rules_of_time_span import time_span_not_negative as time_span_not_negative
