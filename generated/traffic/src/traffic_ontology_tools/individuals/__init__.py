"""References to the ontology's own individuals."""

from .._runtime.lazy import exports as _exports

_MODULES: dict[str, str] = {
}

__getattr__, __dir__, __all__ = _exports(__name__, _MODULES)
