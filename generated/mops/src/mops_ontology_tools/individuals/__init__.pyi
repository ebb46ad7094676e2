# isort: skip_file
# pyright: reportDeprecated=false
# mypy: disable-error-code=deprecated
from ._individuals import day as day
from ._individuals import degree_celsius as degree_celsius
from ._individuals import hour as hour
from ._individuals import kelvin as kelvin
from ._individuals import minute as minute
from ._individuals import mole_percent as mole_percent
from ._individuals import second as second
from ._individuals import weight_percent as weight_percent
