"""The model of https://example.org/traffic/Camera."""

from .._runtime.models import xsd
from .._runtime.models.fields import optional, with_fields
from ._named import Named


@with_fields
class Camera(Named, frozen=True):
    """A roadside camera."""

    class_iri = "https://example.org/traffic/Camera"

    km: xsd.Decimal | None = optional(None, description="The kilometre post.")
    online: xsd.Boolean | None = optional(None)
