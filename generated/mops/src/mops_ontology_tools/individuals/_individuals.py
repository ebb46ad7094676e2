"""References to the ontology's own individuals."""

from typing import TYPE_CHECKING

from .._runtime.values.refs import Ref

if TYPE_CHECKING:
    from ..models import Unit

day: Ref["Unit"] = Ref("https://example.org/mops/day")
"""day"""

degree_celsius: Ref["Unit"] = Ref("https://example.org/mops/degreeCelsius")
"""degree Celsius"""

hour: Ref["Unit"] = Ref("https://example.org/mops/hour")
"""hour"""

kelvin: Ref["Unit"] = Ref("https://example.org/mops/kelvin")
"""kelvin"""

minute: Ref["Unit"] = Ref("https://example.org/mops/minute")
"""minute"""

mole_percent: Ref["Unit"] = Ref("https://example.org/mops/molePercent")
"""mole percent"""

second: Ref["Unit"] = Ref("https://example.org/mops/second")
"""second"""

weight_percent: Ref["Unit"] = Ref("https://example.org/mops/weightPercent")
"""weight percent"""
