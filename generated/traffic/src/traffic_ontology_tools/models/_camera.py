"""The model of https://example.org/traffic/Camera."""

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Types
from ._named import Named


class Camera(Named, frozen=True):
    """A roadside camera."""

    class_iri = "https://example.org/traffic/Camera"

    type: Types = "Camera"
    km: xsd.Decimal | None = Field(default=None, description="The kilometre post.")
    online: xsd.Boolean | None = None
