# isort: skip_file
# pyright: reportDeprecated=false
# mypy: disable-error-code=deprecated
from ._accident import Accident as Accident
from ._agency import Agency as Agency
from ._camera import Camera as Camera
from ._hospital import Hospital as Hospital
from ._junction import Junction as Junction
from ._named import Named as Named
from ._rescue_station import RescueStation as RescueStation
from ._route import Route as Route
from ._segment import Segment as Segment
