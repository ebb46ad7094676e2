# isort: skip_file
# pyright: reportDeprecated=false
# mypy: disable-error-code=deprecated
from ._catalyst import Catalyst as Catalyst
from ._ligand import Ligand as Ligand
from ._loading import Loading as Loading
from ._mop import MOP as MOP
from ._material import Material as Material
from ._metal_center import MetalCenter as MetalCenter
from ._quantity import Quantity as Quantity
from ._reaction import Reaction as Reaction
from ._step import Step as Step
from ._synthesis import Synthesis as Synthesis
from ._temperature import Temperature as Temperature
from ._time_span import TimeSpan as TimeSpan
from ._unit import Unit as Unit
