# isort: skip_file
# pyright: reportDeprecated=false
# mypy: disable-error-code=deprecated
from ._properties import action as action
from ._properties import catalyses as catalyses
from ._properties import duration as duration
from ._properties import formula_notation as formula_notation
from ._properties import has_step as has_step
from ._properties import ligands as ligands
from ._properties import metal_center as metal_center
from ._properties import metal_loading as metal_loading
from ._properties import name as name
from ._properties import order as order
from ._properties import produces as produces
from ._properties import smiles as smiles
from ._properties import solvent_system as solvent_system
from ._properties import support as support
from ._properties import temperature as temperature
from ._properties import unit as unit
from ._properties import value as value
from ._properties import yield_percent as yield_percent
